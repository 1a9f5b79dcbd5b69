//! Rectangles, circles and lassos.

use pick3d::{Area, Clip, Cull, Error, Filter, Geometry, Object, Scene};

use crate::clipping::section;
use crate::cut_outs::half_clear;
use crate::support::*;

fn taken(scene: &Scene, area: &Area) -> Vec<u64> {
    scene.select(area).objects().map(|id| scene.get(id).unwrap().tag()).collect()
}

#[test]
fn the_exact_geometry_counts_and_not_its_box_or_its_corners() {
    let (scene, view) = (scene([triangle(0.0)]), orthographic());
    assert_eq!(taken(&scene, &view.rectangle([40, 40], [43, 43]).unwrap()), []);
    assert_eq!(taken(&scene, &view.rectangle([51, 51], [49, 49]).unwrap()), [0]);
    assert_eq!(taken(&scene, &view.circle([50, 64], 3.9).unwrap()), []);
    assert_eq!(taken(&scene, &view.circle([50, 64], 4.1).unwrap()), [0]);
    assert_eq!(
        taken(&scene, &view.lasso(&[[38, 61], [62, 61], [50, 37]]).unwrap().enclosed()),
        [0]
    );
}

#[test]
fn a_lasso_that_holds_every_corner_need_not_enclose() {
    let (scene, view) = (scene([square(0.0)]), orthographic());
    let outer = [[20, 20], [80, 20], [80, 80], [20, 80], [20, 20]];
    let hole = [[45, 52], [45, 58], [48, 58], [48, 52], [45, 52]];
    let again = [[45, 52], [48, 52], [48, 58], [45, 58], [45, 52]];
    let notch = [[20, 20], [50, 40], [80, 20], [80, 80], [20, 80]];
    let encloses =
        |path: &[[i32; 2]]| !scene.select(&view.lasso(path).unwrap().enclosed()).is_empty();
    assert!(encloses(&outer) && encloses(&[outer, again].concat()));
    assert!(!encloses(&notch) && !encloses(&[outer, hole].concat()));
}

#[test]
fn enclosed_looks_only_at_what_survives() {
    let view = orthographic();
    let right_half = view.rectangle([49, 20], [80, 80]).unwrap().enclosed();
    let clipped = square(0.0).with_clip(Clip::intersection([[1.0, 0.0, 0.0, 0.0]]).unwrap());
    let masked = square(0.0).with_alpha_mask(half_clear());
    let past_far = segment([1.0, 0.0, -20.0], [-9.0, 0.0, -60.0]);
    let gone = [point([1.0, 0.0, 11.0]), point([1.0, 0.0, 1.0]).with_clip(section())];
    let scene = scene([square(0.0), clipped, masked, past_far].into_iter().chain(gone));
    assert_eq!(taken(&scene, &right_half), [1, 2, 3]);
}

#[test]
fn visible_keeps_what_is_smaller_than_a_pixel() {
    let speck = |z| {
        triangle(0.0).with_transform([
            [1e-4, 0.0, 0.0, 0.0],
            [0.0, 1e-4, 0.0, 0.0],
            [0.0, 0.0, 1.0, 0.0],
            [0.0, 0.0, z, 1.0],
        ])
    };
    let (scene, view) = (scene([square(0.0), speck(1.0), speck(-1.0)]), orthographic());
    let area = view.circle([50, 50], 9.0).unwrap();
    assert_eq!((taken(&scene, &area), taken(&scene, &area.visible())), (vec![0, 1, 2], vec![0, 1]));
}

#[test]
fn the_visible_pipes_are_taken_but_neither_the_wall_nor_what_is_behind_it() {
    let pipe = |z| segment([-1.0, 0.0, z], [1.0, 0.0, z]);
    let (scene, view) =
        (scene([pipe(1.0), square(0.0).with_layers(2), pipe(-1.0)]), orthographic());
    let area = view.circle([50, 50], 30.0).unwrap().with_filter(Filter::new().with_layers(1, 2));
    assert_eq!((taken(&scene, &area), taken(&scene, &area.visible())), (vec![0, 2], vec![0]));
}

#[test]
fn a_hole_is_not_touched_and_hides_nothing() {
    let (scene, view) =
        (scene([square(1.0).with_alpha_mask(half_clear()), square(0.0)]), orthographic());
    assert_eq!(taken(&scene, &view.circle([40, 50], 5.0).unwrap()), [1]);
    assert_eq!(taken(&scene, &view.circle([40, 50], 5.0).unwrap().visible()), [1]);
    assert_eq!(taken(&scene, &view.circle([60, 50], 5.0).unwrap().visible()), [0]);
}

#[test]
fn a_cap_is_touched_and_hides() {
    let view = orthographic();
    let area = view.circle([52, 53], 1.0).unwrap();
    for solid in [cube(), sphere([0.0; 3], 1.0)] {
        let open = solid.with_clip(section()).with_cull(Cull::Back);
        let [open, capped] =
            [false, true].map(|cap| scene([open.clone().with_cap(cap), square(0.0)]));
        assert_eq!((taken(&open, &area), taken(&capped, &area)), (vec![1], vec![0, 1]));
        assert_eq!(taken(&capped, &area.clone().visible()), [0]);
        assert_eq!(taken(&capped, &area.clone().enclosed()), []);
        assert_eq!(taken(&capped, &view.circle([50, 50], 15.0).unwrap().enclosed()), [0]);
    }
}

#[test]
fn a_cap_smaller_than_a_pixel_is_visible() {
    let (mut place, view) = (scaled([1e-3, 1e-3, 1.0]), perspective());
    place[14] = -5.0;
    let clip = Clip::intersection([[0.0, 0.0, -1.0, -5.0]]).unwrap();
    let solid = cube().with_transform(place).with_clip(clip).with_cap(true).with_cull(Cull::Back);
    let area = view.circle([50, 50], 5.0).unwrap().visible();
    assert_eq!(taken(&scene([solid.clone()]), &area), [0]);
    assert_eq!(taken(&scene([solid, square(-2.0)]), &area), [1]);
}

#[test]
fn the_objects_of_one_tag_can_be_one_thing() {
    let (mut scene, view) = (Scene::new(), orthographic());
    for (x, tag) in [(0.0, 7), (3.0, 7), (0.5, 8)] {
        scene.insert(point([x, 0.0, 0.0]).with_tag(tag)).unwrap();
    }
    let area = view.circle([50, 50], 10.0).unwrap();
    assert_eq!(taken(&scene, &area.clone().enclosed()), [7, 8]);
    assert_eq!(taken(&scene, &area.clone().by_tag()), [7, 7, 8]);
    assert_eq!(taken(&scene, &area.by_tag().enclosed()), [8]);
}

#[test]
fn primitives_and_vertices_keep_the_callers_numbers() {
    let (scene, view) = (scene([cube()]), orthographic());
    let id = scene.iter().next().unwrap().0;
    let corner = view.circle([60, 60], 2.0).unwrap();
    let vertices = |area: &Area| scene.select_vertices(area).parts(id).collect::<Vec<_>>();
    assert_eq!((vertices(&corner), vertices(&corner.clone().visible())), (vec![1, 5], vec![5]));
    let face = view.circle([55, 55], 2.0).unwrap();
    let faces = |area: &Area| scene.select_primitives(area).parts(id).collect::<Vec<_>>();
    assert_eq!((faces(&face), faces(&face.clone().visible())), (vec![0, 3], vec![0]));
}

#[test]
fn a_lasso_of_the_most_points_selects_from_a_large_cloud() {
    let grid = (0..40_000).map(|at| [at % 200, at / 200, 100].map(|at| (at as f32 - 100.0) / 32.0));
    let points: Vec<[f32; 3]> = grid.collect();
    let within = points.iter().filter(|[x, y, _]| x.hypot(*y) < 2.01).count();
    let scene = scene([Object::new(Geometry::points(points).unwrap())]);
    let step = std::f64::consts::TAU / Area::MAX_OUTLINE_POINTS as f64;
    let ring =
        (0..Area::MAX_OUTLINE_POINTS).map(|at| <[f64; 2]>::from((at as f64 * step).sin_cos()));
    let ring: Vec<_> = ring.map(|unit| unit.map(|at| 50.0 + 20.1 * at)).collect();
    let selection = scene.select_primitives(&orthographic().lasso(&ring).unwrap());
    assert_eq!(selection.objects().map(|id| selection.part_count(id)).sum::<usize>(), within);
}

#[test]
fn an_outline_with_no_area_takes_what_it_passes_over() {
    let (scene, view) = (scene([triangle(0.0)]), orthographic());
    let dots =
        [view.lasso(&[[50, 50]]), view.rectangle([50, 50], [50, 50]), view.circle([50, 50], 0.0)];
    for area in dots.into_iter().chain([view.lasso(&[[0, 50], [99, 50]])]).map(Result::unwrap) {
        assert_eq!(
            (taken(&scene, &area), taken(&scene, &area.clone().visible())),
            (vec![0], vec![0])
        );
        assert_eq!(taken(&scene, &area.enclosed()), []);
    }
}

#[test]
fn a_bad_outline_is_an_error_that_says_why() {
    let view = orthographic();
    let message = |area: Result<Area, Error>| area.unwrap_err().to_string();
    assert!(message(view.lasso::<f64>(&[])).contains("at least one point"));
    assert!(
        message(view.lasso(&vec![[0, 0]; Area::MAX_OUTLINE_POINTS + 1]))
            .contains("limit is 100000")
    );
    assert!(message(view.circle([0, 0], -1.0)).contains("negative"));
    for (bad, why) in [(f64::NAN, "NaN"), (f64::NEG_INFINITY, "infinity"), (2e9, "limit")] {
        let areas = [
            view.lasso(&[[0.0, 0.0], [1.0, bad]]),
            view.rectangle([bad, 0.0], [1.0, 1.0]),
            view.circle([0.0, bad], 1.0),
            view.circle([0, 0], bad),
        ];
        assert!(areas.into_iter().all(|area| message(area).contains(why)));
    }
}
