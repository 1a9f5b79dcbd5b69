//! What Bevy's own back end gets wrong, or lacks. The answers are worked out by hand.

use bevy_asset::{Assets, RenderAssetUsages};
use bevy_camera::ScalingMode;
use bevy_camera::prelude::*;
use bevy_camera::visibility::NoFrustumCulling;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use bevy_math::{Mat4, Quat, Vec3, uvec2, vec2, vec3};
use bevy_mesh::morph::{MeshMorphWeights, MorphAttributes, MorphWeights};
use bevy_mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy_mesh::{Indices, Mesh, Mesh3d, PrimitiveTopology, VertexAttributeValues};
use bevy_picking::Pickable;
use bevy_shape::Rectangle;
use bevy_transform::components::Transform;
use pick3d_bevy::pick3d::{Hit, Kind, Scene, SnapKind};
use pick3d_bevy::{Pick3dPlugin, Pick3dSettings, Picker};

use crate::app::Headless;

/// From z = 10, with ten logical pixels to the unit and the origin at (50, 50).
fn start() -> (Headless, Entity) {
    let mut it = Headless::new(Pick3dPlugin);
    let scaling_mode = ScalingMode::FixedVertical { viewport_height: 10.0 };
    let lens = Projection::Orthographic(OrthographicProjection {
        scaling_mode,
        ..OrthographicProjection::default_3d()
    });
    let camera =
        it.camera(Camera::default(), lens, Transform::from_xyz(0.0, 0.0, 10.0), uvec2(100, 100), 2);
    (it, camera)
}

fn show(it: &mut Headless, mesh: impl Into<Mesh>, z: f32) -> Entity {
    let mesh = Mesh3d(it.mesh(mesh));
    it.spawn((mesh, Transform::from_xyz(0.0, 0.0, z), NoFrustumCulling))
}

fn mesh(topology: PrimitiveTopology, positions: &[[f32; 3]]) -> Mesh {
    Mesh::new(topology, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions.to_vec())
}

fn set(it: &mut Headless, entity: Entity, bundle: impl Bundle) {
    it.app.world_mut().entity_mut(entity).insert(bundle);
}

/// After a frame in which changes are drawn.
fn under(it: &mut Headless, pixel: [f32; 2]) -> Option<(Entity, Hit)> {
    it.app.update();
    it.hover(pixel).first().map(|(entity, hit)| (*entity, *hit.extra_as::<Hit>().unwrap()))
}

fn entity_under(it: &mut Headless, pixel: [f32; 2]) -> Option<Entity> {
    under(it, pixel).map(|it| it.0)
}

/// A bar along x from 0 to 4, with a pair of vertices at 0, 2 and 4.
fn bar() -> Mesh {
    let corners = [0.0, 2.0, 4.0].map(|x| [[x, 0.5, 0.0], [x, -0.5, 0.0]]);
    mesh(PrimitiveTopology::TriangleStrip, corners.as_flattened())
}

#[test]
fn a_skin_is_picked_as_posed_and_morphed() {
    let (mut it, camera) = start();
    let longer = [0.0, 0.0, 0.0, 0.0, 1.0, 1.0]
        .map(|x| MorphAttributes::new(Vec3::X * x, Vec3::ZERO, Vec3::ZERO));
    let weights = [1.0, 1.0, 0.5, 0.5, 0.0, 0.0].map(|first: f32| [first, 1.0 - first, 0.0, 0.0]);
    let arm = bar()
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(vec![[0, 1, 0, 0]; 6]),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights.to_vec())
        .with_morph_targets(longer.into());
    let arm = show(&mut it, arm, -3.0);
    let joints = [0.0, 2.0].map(|x| it.spawn(Transform::from_xyz(x, 0.0, 0.0)));
    let binds = vec![Mat4::IDENTITY, Mat4::from_translation(Vec3::X * -2.0)];
    let inverse_bindposes =
        it.app.world_mut().resource_mut::<Assets<SkinnedMeshInverseBindposes>>().add(binds);
    set(&mut it, arm, SkinnedMesh { inverse_bindposes, joints: joints.into() });
    assert_eq!(under(&mut it, [87.0, 50.0]).unwrap().1.distance, 10.0);

    let bent = Transform::from_xyz(2.0, 0.0, 0.0)
        .with_rotation(Quat::from_rotation_z(90_f32.to_radians()));
    set(&mut it, joints[1], bent);
    assert_eq!(
        [[87.0, 50.0], [70.0, 32.0], [70.0, 12.0]].map(|at| entity_under(&mut it, at)),
        [None, Some(arm), None]
    );
    set(&mut it, arm, MeshMorphWeights::Value { weights: vec![2.0] });
    assert_eq!(entity_under(&mut it, [70.0, 12.0]), Some(arm));

    // The pointer stays where the arm was, far from where it goes.
    for joint in joints {
        it.app.world_mut().get_mut::<Transform>(joint).unwrap().translation -= vec3(5.0, 4.5, 0.0);
    }
    assert_eq!(entity_under(&mut it, [70.0, 12.0]), None);
    let select = move |mut picker: Picker| {
        let view = picker.view(camera).unwrap();
        picker.select_parts(camera, view.circle([20.0, 55.0], 7.0).unwrap(), Scene::select_vertices)
    };
    assert_eq!(it.app.world_mut().run_system_once(select).unwrap(), [(arm, vec![4, 5])]);
}

#[test]
fn what_keeps_moving_is_picked_where_it_was_last_drawn() {
    let (mut it, _) = start();
    let floor = show(&mut it, Rectangle::new(9.0, 9.0), 0.0);
    let mut tiles = [(); 2].map(|()| show(&mut it, Rectangle::new(1.0, 1.0), 1.0));
    let mut drawn = [0.0; 2];
    it.app.update();
    // Each tile comes and goes, rests out of reach, and is replaced while it moves.
    for frame in 0..60_u8 {
        let before = (drawn, tiles);
        for at in (0..2).filter(|&at| usize::from(frame) % (5 + at) < 3) {
            drawn[at] = f32::from((frame + at as u8) % 4) * 1.2;
            set(&mut it, tiles[at], Transform::from_xyz(drawn[at], 0.0, 1.0 + at as f32));
        }
        let x = f32::from(frame / 7 % 4) * 1.2;
        let expected = (0..2).rev().find(|&at| before.0[at] == x).map_or(floor, |at| before.1[at]);
        let hovered = it.hover([50.0 + 10.0 * x, 50.0])[0].0;
        assert!(frame == 0 || hovered == expected, "in frame {frame}");
        if frame % 11 == 10 {
            let transform = *it.app.world().get::<Transform>(tiles[0]).unwrap();
            it.app.world_mut().despawn(tiles[0]);
            tiles[0] = show(&mut it, Rectangle::new(1.0, 1.0), 1.0);
            set(&mut it, tiles[0], transform);
            it.app.update();
        }
    }
}

#[test]
fn morph_weights_may_be_another_entitys() {
    let (mut it, _) = start();
    let target = |way| [MorphAttributes::new(way, Vec3::ZERO, Vec3::ZERO); 6];
    let bar =
        show(&mut it, bar().with_morph_targets([target(Vec3::X), target(Vec3::Y)].concat()), 0.0);
    let owner = it.spawn(MorphWeights::new(vec![0.0, 0.0], None).unwrap());
    set(&mut it, bar, MeshMorphWeights::Reference(owner));
    assert_eq!(entity_under(&mut it, [60.0, 50.0]), Some(bar));
    it.app.world_mut().get_mut::<MorphWeights>(owner).unwrap().weights_mut()[1] = -4.0;
    assert_eq!([[60.0, 50.0], [60.0, 90.0]].map(|at| entity_under(&mut it, at)), [None, Some(bar)]);
}

#[test]
fn lines_and_points_are_reached_in_logical_pixels_and_surfaces_are_not() {
    let (mut it, _) = start();
    let corners =
        [[-4.0, 0.0, 0.0], [4.0, 0.0, 0.0], [-4.0, 3.0, 0.0], [4.0, 3.0, 0.0], [0.0, -3.0, 0.0]];
    let strips = Indices::U16(vec![0, 1, u16::MAX, 2, 3]);
    let line = show(
        &mut it,
        mesh(PrimitiveTopology::LineStrip, &corners).with_inserted_indices(strips),
        0.0,
    );
    let dots = show(
        &mut it,
        mesh(PrimitiveTopology::PointList, &corners).with_inserted_indices(Indices::U32(vec![1])),
        0.0,
    );
    let lid = show(&mut it, Rectangle::new(2.0, 2.0), 1.0);
    let found = |it: &mut Headless, at| {
        under(it, at).map(|(entity, hit)| (entity, hit.kind, hit.primitive.unwrap()))
    };
    assert_eq!(found(&mut it, [30.0, 24.0]), Some((line, Kind::Segment, 1)));
    assert_eq!(found(&mut it, [88.0, 52.0]), Some((dots, Kind::Point, 1)));
    assert_eq!(entity_under(&mut it, [50.0, 50.0]), Some(lid));
    for beside in [[30.0, 25.0], [50.0, 35.0], [50.0, 61.0], [50.0, 80.0]] {
        assert_eq!(entity_under(&mut it, beside), None, "{beside:?}");
    }
    it.app.world_mut().resource_mut::<Pick3dSettings>().radius = 6.0;
    assert_eq!(entity_under(&mut it, [30.0, 25.0]), Some(line));
}

#[test]
fn areas_and_snaps_follow_pickable() {
    let (mut it, camera) = start();
    let (floor, lid) = (
        show(&mut it, Rectangle::new(2.0, 2.0), 0.0),
        show(&mut it, Rectangle::new(6.0, 6.0), 1.0),
    );
    let ask = |it: &mut Headless| {
        let hovered = entity_under(it, [58.0, 42.0]);
        let system = move |mut picker: Picker| {
            let view = picker.view(camera).unwrap();
            let seen = picker.select(camera, view.rectangle([45, 45], [55, 55]).unwrap().visible());
            assert_eq!(picker.pick(camera, vec2(58.0, 42.0)).map(|it| it.0), hovered);
            (
                hovered,
                seen,
                picker
                    .snap(camera, view.snap_at([58, 42]))
                    .map(|(entity, snap)| (entity, snap.kind)),
            )
        };
        it.app.world_mut().run_system_once(system).unwrap()
    };
    assert_eq!(ask(&mut it), (Some(lid), vec![lid], Some((lid, SnapKind::Face))));
    set(&mut it, lid, Pickable { should_block_lower: true, is_hoverable: false });
    assert_eq!(ask(&mut it), (None, vec![], None));
    set(&mut it, lid, Pickable::IGNORE);
    assert_eq!(ask(&mut it), (Some(floor), vec![floor], Some((floor, SnapKind::Vertex))));
}

#[test]
fn a_bad_mesh_or_transform_leaves_the_rest_pickable() {
    let (mut it, _) = start();
    let mut compressed = Mesh::from(Rectangle::new(2.0, 2.0)).translated_by(Vec3::X);
    compressed.compress_positions().unwrap();
    let floor = show(&mut it, compressed, 0.0);
    show(&mut it, bar().with_inserted_indices(Indices::U16(vec![0, 1, 9])), 1.0);
    show(&mut it, Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default()), 1.0);
    let lid = show(&mut it, bar(), f32::NAN);
    assert_eq!(
        [[68.0, 50.0], [45.0, 50.0]].map(|at| entity_under(&mut it, at)),
        [Some(floor), None]
    );
    set(&mut it, lid, Transform::from_xyz(0.0, 0.0, 2.0));
    assert_eq!(entity_under(&mut it, [68.0, 50.0]), Some(lid));
}
