//! Visible selections and snaps among walls, where whole objects are settled without a look at their triangles.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use glam::{DMat4, DQuat, DVec3};
use pick3d::{
    AlphaMask, Area, Cancel, Clip, Cull, Curves, Edges, Filter, Object, PartRoles, Role, Scene,
    Selection,
};

use crate::seeds::seeds;
use crate::support::*;

fn placed(object: &Object, scale: [f64; 3], turn: DVec3, at: DVec3) -> Object {
    let turn = DQuat::from_scaled_axis(turn);
    let matrix = DMat4::from_scale_rotation_translation(scale.into(), turn, at);
    object.clone().with_transform(matrix.to_cols_array())
}

fn offset(rng: &mut Rng) -> DVec3 {
    DVec3::from([(); 3].map(|()| 2.0 * rng.f64() - 1.0))
}

/// Each object's tag and parts, for each kind of selection.
fn everything(scene: &Scene, area: &Area) -> [Vec<(u64, Vec<u32>)>; 5] {
    let listed = |taken: Selection| {
        let each = |id| (scene.get(id).unwrap().tag(), taken.parts(id).collect());
        taken.objects().map(each).collect()
    };
    [
        scene.select(area),
        scene.select_primitives(area),
        scene.select_vertices(area),
        scene.select_edges(area, Edges::Creases(0.5)),
        scene.select_curves(area, Curves::DEFAULT_ANGLE),
    ]
    .map(listed)
}

/// What a query answers, and how many objects, leaves or primitives it came to.
fn counting<T>(query: impl FnOnce(Filter) -> T) -> (T, usize) {
    // At each of those, it asks whether it is cancelled.
    let steps = Arc::new(AtomicUsize::new(0));
    let counter = steps.clone();
    let cancel = Cancel::when(move || counter.fetch_add(1, Ordering::Relaxed) == usize::MAX);
    (query(Filter::new().with_cancel(&cancel)), steps.load(Ordering::Relaxed))
}

/// A sheet or a slab, perhaps cut, open or one-sided. Many reach behind the eye.
fn wall(rng: &mut Rng) -> Object {
    let shape = if rng.bool() { square(0.0) } else { cube() };
    let uvs = vec![[0.5; 2]; shape.geometry().vertex_count()];
    let shape = Object::new(shape.geometry().with_uvs(uvs).unwrap());
    let (size, at) = (0.5 + 8.0 * rng.f64().powi(2), 1.5 * offset(rng) - 2.5 * DVec3::Z);
    let planes: Vec<_> = (0..rng.u8(1..3))
        .map(|_| {
            let normal = offset(rng);
            normal.extend(rng.f64() - normal.dot(at)).to_array()
        })
        .collect();
    let clips = [None, None, Clip::union(planes.clone()).ok(), Clip::intersection(planes).ok()];
    let role = [Role::Target, Role::Target, Role::Blocker, Role::Absent][rng.usize(..4)];
    placed(&shape, [size, size, 0.05], offset(rng), at)
        .with_clip(clips[rng.usize(..4)].clone())
        .with_cull([Cull::None, Cull::Back, Cull::Front][rng.usize(..3)])
        .with_part_roles(rng.bool().then(|| PartRoles::new().with_primitives([0], role)))
}

#[test]
fn walls_hide_just_what_they_would_with_a_mask_that_cuts_nothing_out() {
    // A masked surface never covers a box, so rays decide all that is behind it.
    let opaque = AlphaMask::new(1, 1, [255]).unwrap();
    let parts = [cube(), cylinder(12), triangles(ball(3).concat()), point([0.0; 3])];
    let (mut seen, mut hidden) = (0, 0);
    for seed in seeds(40) {
        let rng = &mut Rng::with_seed(seed);
        let view = if seed % 4 == 0 { orthographic() } else { perspective() };
        let walls: Vec<_> = (0..rng.u8(1..4)).map(|_| wall(rng)).collect();
        let crowd: Vec<_> = (0..30)
            .map(|_| {
                let (part, at) =
                    (&parts[rng.usize(..parts.len())], offset(rng) * 3.0 - 6.0 * DVec3::Z);
                placed(part, [0.1 + 0.2 * rng.f64(); 3], offset(rng), at)
            })
            .collect();
        let area = view.rectangle([25, 25], [75, 75]).unwrap();
        let pixels: Vec<_> = (0..10).map(|_| [(); 2].map(|()| rng.i32(25..75))).collect();
        let [found, wanted] = [None, Some(&opaque)].map(|mask| {
            let walls = walls.iter().map(|wall| wall.clone().with_alpha_mask(mask.cloned()));
            let scene = scene(crowd.iter().cloned().chain(walls));
            scene.build_index();
            hidden += scene.select(&area).len() - scene.select(&area.clone().visible()).len();
            let mut taken = everything(&scene, &area.clone().visible());
            taken.iter_mut().for_each(|it| it.retain(|(tag, _)| *tag < crowd.len() as u64));
            let snap =
                |&pixel| scene.snap(&view.snap_at(pixel)).filter(|it| it.tag < crowd.len() as u64);
            (
                taken,
                pixels
                    .iter()
                    .map(|it| snap(it).map(|it| (it.kind, it.position)))
                    .collect::<Vec<_>>(),
            )
        });
        assert_eq!(found, wanted, "seed {seed}");
        seen += 2 * found.0[0].len();
    }
    assert!(seen > 200 && hidden > 200, "{seen} were seen and {hidden} hidden");
}

#[test]
fn what_is_behind_a_wall_costs_little_however_the_wall_is_cut() {
    let (view, part) = (perspective(), triangles(ball(5).concat()));
    let floor = placed(&cube(), [50.0, 50.0, 0.05], DVec3::X * 0.3, DVec3::Z * -3.0);
    let section = Clip::intersection([[1.0, 0.0, 0.0, 20.0]]).unwrap();
    for wall in [floor.clone(), floor.with_clip(section)] {
        let mut rng = Rng::with_seed(1);
        let mut behind =
            || placed(&part, [0.3; 3], DVec3::ZERO, 2.0 * offset(&mut rng) - 8.0 * DVec3::Z);
        let scene = scene([wall].into_iter().chain((0..100).map(|_| behind())));
        scene.build_index();
        let area = view.rectangle([20, 20], [80, 80]).unwrap().visible();
        let (taken, steps) = counting(|filter| everything(&scene, &area.with_filter(filter)));
        assert!(taken.iter().flatten().all(|(tag, _)| *tag == 0) && taken[0].len() == 1);
        // The parts have 30,000 leaves and 400,000 vertices.
        assert!(steps < 15_000, "{steps} steps");
    }
}

#[test]
fn a_snap_passes_over_the_parts_behind_a_pipe() {
    // No triangle of it is as wide as the snap's reach, and it cannot be snapped to.
    let wall = placed(&cylinder(2000), [2.0, 2.0, 5.0], DVec3::X * 1.5, DVec3::Z * -4.0);
    let wall = wall.with_part_roles(PartRoles::new().with_other_features(Role::Blocker));
    let (part, mut rng) = (triangles(ball(5).concat()), Rng::with_seed(1));
    let mut behind =
        || placed(&part, [0.2; 3], DVec3::ZERO, 0.3 * offset(&mut rng) - 8.0 * DVec3::Z);
    let scene = scene([wall].into_iter().chain((0..20).map(|_| behind())));
    scene.build_index();
    for view in [perspective(), orthographic()] {
        let query = view.snap_at([52, 47]).with_radius(8.0);
        let (snap, steps) = counting(|filter| scene.snap(&query.with_filter(filter)));
        // The parts have 160,000 triangles.
        assert!(snap.is_none() && steps < 20_000, "{snap:?} in {steps} steps");
    }
}

#[test]
fn a_line_within_its_depth_tolerance_of_a_wall_is_seen() {
    let part = segment([-0.2, 0.0, -0.5], [0.2, 0.1, -0.5]);
    let view = orthographic();
    let area = view.rectangle([40, 40], [60, 60]).unwrap().visible();
    for (tolerance, seen) in [(0.0, 1), (1.0, 2)] {
        let scene = scene([square(0.0), part.clone().with_depth_tolerance(tolerance)]);
        scene.build_index();
        assert_eq!(scene.select(&area).len(), seen);
    }
}

#[test]
fn a_part_that_only_blocks_hides_though_the_targets_beside_it_are_covered() {
    // One object has a ball behind the wall, and a triangle beside the wall that only blocks.
    let shift = |corners: Vec<[f32; 3]>, by: [f32; 2]| {
        corners.into_iter().map(move |[x, y, z]| [x + by[0], y, z + by[1]])
    };
    let corners = shift(corners(0.0), [3.5, -1.0]).chain(shift(ball(4).concat(), [0.0, -4.0]));
    let both = triangles(corners.collect())
        .with_part_roles(PartRoles::new().with_primitives([0], Role::Blocker));
    let speck = placed(&triangle(0.0), [0.1; 3], DVec3::ZERO, DVec3::new(3.5, -0.3, -2.0));
    let (scene, view) = (scene([square(0.0), both, speck]), orthographic());
    scene.build_index();
    let taken = scene.select_primitives(&view.rectangle([0, 0], [100, 100]).unwrap().visible());
    assert_eq!(taken.objects().collect::<Vec<_>>(), [first(&scene)]);
}

#[test]
fn a_lasso_that_crosses_itself_takes_no_hidden_triangle() {
    // The loops wind opposite ways, which puts the centroid of their parts left of x = 1.4 at 2.6.
    let view = orthographic();
    let area = view.lasso(&[[40, 51], [100, 45], [100, 55], [40, 49]]).unwrap();
    let wall = square(5.0).with_transform(moved([-0.2, 0.0, 0.0]));
    let ends_there = vec![[-4.0, 0.0, 0.0], [1.4, -1.0, 0.0], [1.4, 1.0, 0.0]];
    let passes_the_far_plane = vec![[-4.0, 0.0, -16.6], [4.0, -2.0, -24.6], [4.0, 2.0, -24.6]];
    for corners in [ends_there, passes_the_far_plane] {
        let scene = scene([wall.clone(), triangles(corners)]);
        assert_eq!(scene.select(&area).objects().count(), 2);
        let [objects, primitives, ..] = everything(&scene, &area.clone().visible());
        assert_eq!((objects, primitives), (vec![(0, vec![])], vec![(0, vec![0, 1])]));
    }
}

/// The speck holds no pixel centre. The wall ends just left of its centroid, at x = 0.012.
fn speck_by_a_wall(clip: Option<Clip>) -> Scene {
    let speck = triangles(vec![[0.0, 0.0, 0.0], [0.04, 0.0, 0.0], [0.0, 0.04, 0.0]]);
    scene([square(5.0).with_transform(moved([-1.988, 0.0, 0.0])), speck.with_clip(clip)])
}

#[test]
fn a_triangle_wholly_in_a_lasso_is_seen_at_its_own_centroid() {
    // The second loop goes round only what is hidden of it.
    let loops =
        [70.0, 50.1].map(|right| [[30.0, 30.0], [right, 30.0], [right, 70.0], [30.0, 70.0]]);
    let (scene, view) = (speck_by_a_wall(None), orthographic());
    let area = view.lasso(loops.as_flattened()).unwrap().visible();
    assert_eq!(scene.select(&area).objects().count(), 2);
}

#[test]
fn a_triangle_that_two_planes_of_a_union_keep_is_seen_at_its_own_centroid() {
    // The first plane keeps only what is hidden of it, and the second the rest and more.
    let clip = Clip::union([[-1.0, 0.0, 0.0, 0.01], [1.0, 0.0, 0.0, -0.001]]).unwrap();
    let (scene, view) = (speck_by_a_wall(Some(clip)), orthographic());
    let area = view.rectangle([30, 30], [70, 70]).unwrap().visible();
    assert_eq!(scene.select(&area).objects().count(), 2);
}
