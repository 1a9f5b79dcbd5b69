//! The same app on both back ends, through many changes.

use bevy_app::PreUpdate;
use bevy_asset::{Assets, Handle};
use bevy_camera::prelude::*;
use bevy_camera::visibility::RenderLayers;
use bevy_camera::{ScalingMode, Viewport};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{Dir3, Quat, Vec2, Vec3, uvec2, vec2, vec3};
use bevy_mesh::{Mesh, Mesh2d, Mesh3d};
use bevy_picking::PickingSystems;
use bevy_picking::backend::ray::RayMap;
use bevy_picking::mesh_picking::ray_cast::SimplifiedMesh;
use bevy_picking::pointer::{PointerAction, PointerButton};
use bevy_picking::prelude::*;
use bevy_shape::{Cuboid, Ray3d, Rectangle, Sphere, Torus};
use bevy_transform::components::Transform;
use pick3d_bevy::Pick3dPlugin;

use crate::app::Headless;

struct Stage {
    it: Headless,
    cameras: [Entity; 2],
    parts: Vec<Entity>,
    meshes: [Handle<Mesh>; 3],
}

impl Stage {
    /// A perspective camera, and an orthographic one in a corner of it, at twice the pixel ratio.
    fn new(mut it: Headless) -> Self {
        let place = |eye: Vec3| Transform::from_translation(eye).looking_at(Vec3::ZERO, Vec3::Y);
        let viewport = Viewport {
            physical_position: uvec2(110, 20),
            physical_size: uvec2(80, 80),
            depth: 0.0..1.0,
        };
        let inset = Camera { order: 1, viewport: Some(viewport), ..Default::default() };
        let scaling_mode = ScalingMode::FixedVertical { viewport_height: 8.0 };
        let flat = Projection::Orthographic(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_3d()
        });
        let cameras = [
            it.camera(
                Camera::default(),
                Projection::default(),
                place(vec3(1.0, 2.0, 9.0)),
                uvec2(100, 80),
                2,
            ),
            it.camera(inset, flat, place(vec3(-3.0, 1.0, 9.0)), uvec2(100, 80), 2),
        ];
        let meshes = [
            it.mesh(Cuboid::new(1.9, 1.7, 1.5)),
            it.mesh(Sphere::new(1.1)),
            it.mesh(Torus::new(0.5, 1.3)),
        ];
        let part = |at: usize| {
            let (column, row, turn) = ((at % 4) as f32, (at / 4) as f32, at as f32);
            let place =
                Transform::from_xyz(2.0 * column - 3.0, 2.0 * row - 2.0, (at % 3) as f32 - 1.0)
                    .with_rotation(Quat::from_scaled_axis(vec3(turn, 0.3, 0.7 * turn)))
                    .with_scale(vec3(if at == 5 { -1.0 } else { 1.0 }, 1.2, 0.9));
            it.spawn((Mesh3d(meshes[at % 3].clone()), place))
        };
        let parts = (0..12).map(part).collect();
        // Changes are found in runs of entities, so there must be enough for some runs.
        (0..40).for_each(|_| {
            _ = it.spawn((Mesh3d(meshes[0].clone()), Transform::from_xyz(0.0, 99.0, 0.0)))
        });
        Self { it, cameras, parts, meshes }
    }

    fn part(&mut self, at: usize) -> EntityWorldMut<'_> {
        self.it.app.world_mut().entity_mut(self.parts[at])
    }

    fn camera(&mut self, at: usize) -> EntityWorldMut<'_> {
        self.it.app.world_mut().entity_mut(self.cameras[at])
    }

    fn set_mesh(&mut self, at: usize, mesh: impl Into<Mesh>) {
        let mut assets = self.it.app.world_mut().resource_mut::<Assets<Mesh>>();
        assets.insert(&self.meshes[at], mesh.into()).unwrap();
    }

    /// For each pixel of a grid: the parts that are hovered, their cameras, depths and positions.
    fn picture(&mut self) -> Vec<Vec<(usize, bool, f32, Vec3)>> {
        (0..2).for_each(|_| self.it.app.update());
        let pixel = |at: u16| vec2(f32::from(at % 14) * 6.9 + 4.3, f32::from(at / 14) * 6.9 + 5.6);
        let hits = |pixel: Vec2| {
            let describe = |(entity, hit): (Entity, bevy_picking::backend::HitData)| {
                let part = self.parts.iter().position(|&it| it == entity).unwrap();
                (part, hit.camera == self.cameras[1], hit.depth, hit.position.unwrap())
            };
            self.it.hover(pixel).into_iter().map(describe).collect()
        };
        (0..14 * 11).map(pixel).map(hits).collect()
    }
}

const SEE_THROUGH: Pickable = Pickable { should_block_lower: false, is_hoverable: true };

type Change = (&'static str, fn(&mut Stage));
const CHANGES: &[Change] = &[
    ("the start", |_| {}),
    ("a move", |it| it.part(6).get_mut::<Transform>().unwrap().translation = vec3(0.0, 0.0, 3.0)),
    ("a parent", |it| {
        let parent = it.parts[6];
        it.part(0).insert(ChildOf(parent));
    }),
    ("seeing through", |it| _ = it.part(6).insert(SEE_THROUGH)),
    ("hiding", |it| _ = it.part(6).insert(Visibility::Hidden)),
    ("ignoring", |it| _ = it.part(5).insert(Pickable::IGNORE)),
    ("another mesh", |it| {
        let mesh = Mesh3d(it.meshes[0].clone());
        it.part(2).insert(mesh);
    }),
    ("an edited asset", |it| it.set_mesh(1, Rectangle::new(2.6, 2.6))),
    ("back faces", |it| (0..12).for_each(|at| _ = it.part(at).insert(RayCastBackfaces))),
    ("no back faces", |it| (0..12).for_each(|at| _ = it.part(at).remove::<RayCastBackfaces>())),
    ("a simplified mesh", |it| {
        let mesh = SimplifiedMesh(it.it.mesh(Sphere::new(0.7)));
        it.part(9).insert(mesh);
    }),
    ("a layer", |it| _ = it.part(2).insert(RenderLayers::none().with(70))),
    ("a camera on that layer", |it| _ = it.camera(1).insert(RenderLayers::default().with(70))),
    ("a 2D mesh", |it| {
        let mesh = Mesh2d(it.meshes[0].clone());
        let aabb = bevy_camera::primitives::Aabb::from_min_max(Vec3::NEG_ONE, Vec3::ONE);
        it.part(8).remove::<Mesh3d>().insert((mesh, aabb));
    }),
    ("disabling", |it| _ = it.part(3).insert(Disabled)),
    ("enabling", |it| _ = it.part(3).remove::<Disabled>()),
    ("a despawn", |it| it.part(2).despawn()),
    ("a removed asset", |it| {
        _ = it.it.app.world_mut().resource_mut::<Assets<Mesh>>().remove(&it.meshes[0])
    }),
    ("an asset that arrives", |it| it.set_mesh(0, Cuboid::new(1.9, 1.7, 1.5))),
    ("an inactive camera", |it| it.camera(1).get_mut::<Camera>().unwrap().is_active = false),
    ("markers", |it| {
        it.it.app.insert_resource(MeshPickingSettings {
            require_markers: true,
            ray_cast_visibility: RayCastVisibility::Any,
        });
        it.camera(0).insert(MeshPickingCamera);
    }),
    ("the app's own ray", |it| {
        let aim = |mut rays: ResMut<RayMap>| {
            rays.map
                .values_mut()
                .for_each(|ray| *ray = Ray3d::new(vec3(0.1, 0.2, 9.0), Dir3::NEG_Z));
        };
        it.it.app.add_systems(
            PreUpdate,
            aim.after(PickingSystems::ProcessInput).before(PickingSystems::Backend),
        );
    }),
];

#[test]
fn hovers_equal_bevys_through_every_change() {
    let mut stages =
        [Headless::new(Pick3dPlugin), Headless::new(MeshPickingPlugin)].map(Stage::new);
    let mut last = Vec::new();
    for (name, change) in CHANGES {
        let [ours, theirs] = stages.each_mut().map(|stage| {
            change(stage);
            stage.picture()
        });
        for (ours, theirs) in ours.iter().zip(&theirs) {
            let is_same = ours.iter().zip(theirs).all(|(a, b)| {
                (a.0, a.1) == (b.0, b.1) && (a.2 - b.2).abs() < 1e-3 && a.3.distance(b.3) < 1e-3
            });
            assert!(
                ours.len() == theirs.len() && is_same,
                "after {name}: {ours:?}, not {theirs:?}"
            );
        }
        assert!(
            theirs != last && theirs.iter().any(|hits| !hits.is_empty()),
            "{name} shows nothing"
        );
        last = theirs;
    }
}

#[test]
fn observers_get_the_same_events() {
    #[derive(Resource, Default)]
    struct Log(Vec<&'static str>);
    for it in [Headless::new(Pick3dPlugin), Headless::new(MeshPickingPlugin)] {
        let mut stage = Stage::new(it);
        stage.it.app.init_resource::<Log>();
        let mut part = stage.part(0);
        part.insert(Transform::from_xyz(0.5, 1.0, 4.5));
        part.observe(|_: On<PointerOver>, mut log: ResMut<Log>| log.0.push("over"));
        part.observe(|_: On<PointerClick>, mut log: ResMut<Log>| log.0.push("click"));
        part.observe(|_: On<PointerOut>, mut log: ResMut<Log>| log.0.push("out"));
        stage.it.app.update();
        stage.it.hover([50.0, 40.0]);
        stage.it.input(vec2(50.0, 40.0), PointerAction::Press(PointerButton::Primary));
        stage.it.input(vec2(50.0, 40.0), PointerAction::Release(PointerButton::Primary));
        stage.it.hover([1.0, 1.0]);
        assert_eq!(stage.it.app.world().resource::<Log>().0, ["over", "click", "out"]);
    }
}
