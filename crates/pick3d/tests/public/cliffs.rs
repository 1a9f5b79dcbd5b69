//! Scenes in which a query could do far more work than its answer needs. Work is counted, not timed.

use std::cell::Cell;

use fastrand::Rng;
use glam::{DMat4, DQuat, DVec3};
use pick3d::{Area, Filter, Object, ObjectId, Role, Scene, SnapKind, Viewport};

use crate::support::*;

/// What a query answers, and how often it came to an object.
fn counting<T>(query: impl FnOnce(Filter) -> T) -> (T, usize) {
    let visits = Cell::new(0);
    let roles = |_: ObjectId, _: &Object| {
        visits.update(|count| count + 1);
        Role::Target
    };
    (query(Filter::new().with_roles(&roles)), visits.get())
}

fn placed(object: &Object, scale: f64, at: [f64; 3]) -> Object {
    let turn = DQuat::from_scaled_axis(DVec3::new(0.3, 0.5, 0.1));
    let matrix = DMat4::from_scale_rotation_translation(DVec3::splat(scale), turn, at.into());
    object.clone().with_transform(matrix.to_cols_array())
}

/// Small cubes in the depth of [`orthographic`], behind z = 0.
fn crowd(count: usize) -> impl Iterator<Item = Object> {
    let (cube, mut rng) = (cube(), Rng::with_seed(1));
    (0..count).map(move |_| {
        let [x, y, z] = [(); 3].map(|()| 4.0 * rng.f64() - 2.0);
        placed(&cube, 0.01, [x, y, z - 3.0])
    })
}

fn seen(scene: &Scene, area: Area) -> Vec<u64> {
    let selection = scene.select(&area.visible());
    let mut tags: Vec<_> = selection.objects().map(|id| scene.get(id).unwrap().tag()).collect();
    tags.dedup();
    tags
}

#[test]
fn a_snap_comes_to_few_of_the_objects_in_its_reach() {
    let view = orthographic();
    let open = scene(crowd(20_000));
    let walled = scene(crowd(20_000).chain([square(0.0).with_transform(scaled([4.0; 3]))]));
    for (scene, kind) in [(open, SnapKind::Vertex), (walled, SnapKind::Face)] {
        scene.build_index();
        assert!(scene.select(&view.circle([62, 47], 10.0).unwrap()).len() > 2_000);
        let (snap, visits) = counting(|it| scene.snap(&view.snap_at([62, 47]).with_filter(it)));
        assert_eq!(snap.unwrap().kind, kind);
        assert!(visits < 400, "{visits} visits for {kind:?}");
    }
}

#[test]
fn the_index_is_finished_in_slices_while_objects_move() {
    let (mut scene, mut rng) = (scene(crowd(40_000)), Rng::with_seed(2));
    let movers: Vec<_> = scene.iter().map(|(id, _)| id).step_by(130).collect();
    let frames = (1..100).find(|_| {
        for &id in &movers {
            scene.set_transform(id, moved([(); 3].map(|()| rng.f64()))).unwrap();
        }
        let mut steps = 0..3;
        scene.build_index_while(|| steps.next().is_some())
    });
    assert!(frames.is_some_and(|frames| frames > 1));
    assert!(scene.iter().all(|(_, object)| object.geometry().index_bytes() > 0));
}

#[test]
fn objects_that_move_for_each_pick_get_no_tree_until_they_rest() {
    let mut scene = scene((0..200).map(|at| placed(&cube(), 0.1, [f64::from(at), 0.0, 0.0])));
    let (ids, bytes) = (scene.iter().map(|it| it.0).collect::<Vec<_>>(), scene.index_bytes());
    for frame in 0..100 {
        for (at, &id) in (0..).zip(&ids) {
            scene.set_transform(id, moved([f64::from(3 * at), f64::from(frame), 0.0])).unwrap();
        }
        assert_eq!(scene.pick(&down(30.0, frame.into())).map(|hit| hit.object), Some(ids[10]));
    }
    let moving = scene.index_bytes();
    (0..100).for_each(|_| assert!(scene.pick(&down(30.0, 99.0)).is_some()));
    assert!(moving - bytes < 2000 && scene.index_bytes() - moving > 5000);
}

#[test]
fn a_scene_that_is_cut_down_gives_its_index_back() {
    let mut scene = scene(crowd(40_000));
    scene.build_index();
    let (before, ids) = (scene.index_bytes(), scene.iter().map(|(id, _)| id).collect::<Vec<_>>());
    ids[10..].iter().for_each(|&id| _ = scene.remove(id).unwrap());
    assert!(scene.index_bytes() < before / 500);
    // The slots are still handed out again, the last one freed first.
    assert_eq!(scene.insert(cube()).unwrap().index(), 39_999);
}

#[test]
fn large_meshes_are_seen_just_as_their_small_parts_are() {
    let (view, mut rng, faces) = (perspective(), Rng::with_seed(3), ball(4));
    let mut counts = [0; 2];
    for round in 0..12 {
        // In some rounds the balls have holes, through which those behind them show.
        let faces = &faces[[0, 0, 40][round % 3]..];
        let whole = [triangles(faces.concat())];
        let parts: Vec<_> = faces.chunks(400).map(|some| triangles(some.concat())).collect();
        let places: Vec<_> = (0..10)
            .map(|step| {
                let at = [rng.f64() - 0.5, rng.f64() - 0.5, -3.0 - 1.5 * f64::from(step)];
                (0.3 + rng.f64() * -at[2] / 8.0, at)
            })
            .collect();
        let [found, wanted] = [&whole[..], &parts].map(|objects| {
            let mut scene = Scene::new();
            for (tag, &(scale, at)) in (0..).zip(&places) {
                for object in objects {
                    scene.insert(placed(object, scale, at).with_tag(tag)).unwrap();
                }
            }
            scene.build_index();
            seen(&scene, view.rectangle([20, 20], [80, 80]).unwrap())
        });
        assert_eq!(found, wanted, "round {round}");
        counts = [counts[0] + found.len(), counts[1] + places.len() - found.len()];
    }
    assert!(counts[0] > 15 && counts[1] > 15, "{counts:?} were seen and hidden");
}

#[test]
fn a_visible_area_in_a_huge_viewport_follows_the_edges() {
    let view = perspective_in(Viewport::new(40_000, 40_000));
    let places = [(1.0, [0.0, 0.0, -5.0]), (0.3, [0.0, 0.0, -9.0]), (1.0, [2.0, 0.0, -9.0])];
    let scene = scene(places.map(|(scale, at)| placed(&cube(), scale, at)));
    let area = view.rectangle([0, 0], [40_000, 40_000]).unwrap();
    let (tags, visits) = counting(|filter| seen(&scene, area.with_filter(filter)));
    assert_eq!(tags, [0, 2]);
    // There are 98,000 tiles.
    assert!(visits < 3_000, "{visits} visits");
}

#[test]
fn a_tile_with_too_many_triangles_is_divided() {
    let (view, faces) = (perspective(), ball(7));
    let scene = scene([placed(&triangles(faces.concat()), 0.1, [0.3, 0.2, -5.0])]);
    let selection = scene.select_primitives(&view.rectangle([0, 0], [100, 100]).unwrap().visible());
    let (id, object) = scene.iter().next().unwrap();
    assert!(selection.part_count(id) < faces.len() / 2);
    let shown = (0..).zip(&faces).step_by(37).filter(|(triangle, corners)| {
        let centroid =
            corners.iter().map(|&it| DVec3::from(it.map(f64::from))).sum::<DVec3>() / 3.0;
        let at = DMat4::from_cols_array_2d(&object.transform()).transform_point3(centroid);
        let [x, y, _] = view.project(at.to_array()).unwrap();
        scene.pick(&view.at([x, y])).unwrap().primitive == Some(*triangle)
    });
    let taken: Vec<_> = shown.map(|(triangle, _)| selection.contains_part(id, triangle)).collect();
    assert!(taken.len() > 1_000 && !taken.contains(&false));
}
