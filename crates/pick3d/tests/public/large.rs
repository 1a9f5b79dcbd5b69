//! Scenes large enough for the index's real grids and buckets.

use fastrand::Rng;
use pick3d::{Geometry, Hit, Object, Scene};

use crate::support::*;

fn answers(scene: &Scene) -> Vec<Vec<(u64, Option<u32>, f64)>> {
    let (view, mut rng) = (orthographic(), Rng::with_seed(1));
    let ask = |radius: f64| {
        let query = view.at([(); 2].map(|()| 38.0 + 24.0 * rng.f64())).with_radius(radius);
        let hits = scene.pick(&query).into_iter().chain(scene.pick_all(&query));
        hits.map(|hit: Hit| (hit.tag, hit.primitive, hit.distance)).collect()
    };
    [0.0, 0.3].repeat(20).into_iter().map(ask).collect()
}

/// `make` must give a new geometry each time, since clones share an index.
fn assert_the_index_changes_nothing(make: impl Fn() -> Geometry) {
    let wanted = answers(&scene([Object::new(make().without_index())]));
    assert!(wanted.iter().filter(|hits| !hits.is_empty()).count() >= 10);
    let [lazy, sliced, shared] = [(); 3].map(|()| scene([Object::new(make())]));

    let before = lazy.index_bytes();
    assert_eq!(answers(&lazy), wanted);
    assert!(lazy.index_bytes() > before, "picks alone should build the index");

    let mut steps = 0..2;
    assert!(!sliced.build_index_while(|| steps.next().is_some()));
    assert_eq!(answers(&sliced), wanted);

    std::thread::scope(|threads| {
        threads.spawn(|| assert_eq!(answers(&shared), wanted));
        shared.build_index();
    });
    assert!(shared.build_index_while(|| false));
    assert_eq!(answers(&shared), wanted);
}

fn cloud(count: usize) -> Vec<[f32; 3]> {
    let mut rng = Rng::with_seed(2);
    (0..count).map(|_| [(); 3].map(|()| 2.0 * rng.f32() - 1.0)).collect()
}

#[test]
fn a_large_mesh_answers_alike_in_every_state() {
    let corners = ball(7).concat();
    assert_the_index_changes_nothing(|| triangles(corners.clone()).geometry().clone());
}

#[test]
fn a_large_cloud_with_strays_answers_alike_in_every_state() {
    let mut points = cloud(80_000);
    points.extend([[1e30, 0.0, 0.0], [0.0, f32::NAN, 0.0], [f32::MIN, f32::MAX, 0.0]]);
    assert_the_index_changes_nothing(|| Geometry::points(points.clone()).unwrap());
}

#[test]
fn many_spheres_answer_alike_in_every_state() {
    assert_the_index_changes_nothing(|| {
        Geometry::spheres(cloud(40_000), vec![0.004; 40_000]).unwrap()
    });
}

#[test]
fn many_objects_are_each_found_before_and_after_a_third_of_them_move() {
    let (shape, place) =
        (triangle(0.0), |at: u32| [at % 200, at / 200].map(|at| 3.0 * f64::from(at)));
    let at_height = |at, z| moved([place(at)[0], place(at)[1], z]);
    let mut scene = scene((0..40_000).map(|at| shape.clone().with_transform(at_height(at, 0.0))));
    let check = |scene: &Scene, moved_to: f64| {
        for at in (0..40_000).step_by(97) {
            let hit = scene.pick(&down(place(at)[0], place(at)[1])).unwrap();
            let height = if at % 3 == 0 { moved_to } else { 0.0 };
            assert_eq!((hit.tag, hit.position[2]), (at.into(), height));
        }
    };
    check(&scene, 0.0);
    for id in scene.iter().map(|(id, _)| id).step_by(3).collect::<Vec<_>>() {
        scene.set_transform(id, at_height(id.index(), 5.0)).unwrap();
    }
    check(&scene, 5.0);
}

#[test]
fn seventy_thousand_copies_of_a_triangle_are_all_hit_on_a_small_stack() {
    let run = || {
        let scene = scene([triangles(corners(0.0).repeat(70_000))]);
        assert!(scene.build_index_while(|| true));
        assert!(primitives(&scene.pick_all(&down(0.0, 0.0))).into_iter().eq(0..70_000));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
fn the_many_searches_of_a_snap_pay_for_the_index_as_one() {
    let [cold, warm] = [(); 2].map(|()| scene([triangles(ball(7).concat())]));
    warm.build_index();
    let (view, unindexed) = (orthographic(), cold.index_bytes());
    let query = view.snap_at([53.0, 48.0]).with_radius(1.0);
    let [first, wanted] = [&cold, &warm].map(|scene| scene.snap(&query).unwrap().position);
    assert_eq!((first, cold.index_bytes()), (wanted, unindexed));
}
