//! NaN, infinity, singular matrices, stale or foreign handles and empty scenes: an error or a miss.

use pick3d::{
    AlphaMask, Clip, ClipSpace, Error, Geometry, IdRegion, Indices, Object, Query, Ray, Scene,
    Selection, View, Viewport,
};

use crate::support::*;

const NOT_FINITE: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

/// The array with each element in turn made NaN or infinite.
fn spoiled<const N: usize>(good: [f64; N]) -> impl Iterator<Item = [f64; N]> {
    (0..N).flat_map(move |at| {
        NOT_FINITE
            .map(|bad| std::array::from_fn(|index| if index == at { bad } else { good[index] }))
    })
}

fn lens() -> [f64; 16] {
    projection(0.1, 100.0, ClipSpace::OPENGL).as_flattened().try_into().unwrap()
}

#[test]
fn a_view_refuses_matrices_and_viewports_that_are_no_good() {
    let (gl, viewport) = (ClipSpace::OPENGL, Viewport::new(100, 100));
    let singular = [[0.0; 16], [1.0; 16], scaled([1.0, 0.0, 1.0]), scaled([1.0, 1.0, 0.0])];
    for bad in spoiled(lens()).chain(spoiled(IDENTITY)).chain(singular) {
        assert!(View::new(bad, lens(), gl, viewport).is_err(), "{bad:?}");
        assert!(View::new(IDENTITY, bad, gl, viewport).is_err(), "{bad:?}");
        assert!(View::from_combined(bad, gl, viewport).is_err(), "{bad:?}");
    }
    for [x, y, width, height] in
        spoiled([1.0; 4]).chain([[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, -1.0], [0.0, 0.0, 1.0, 2e6]])
    {
        let viewports = [
            Viewport::new(width, height).with_origin([x, y]),
            Viewport::from_gl([x, y, width, height], 9),
        ];
        assert!(
            viewports
                .into_iter()
                .all(|viewport| View::new(IDENTITY, lens(), gl, viewport).is_err())
        );
    }
}

#[test]
fn a_pixel_or_a_point_that_is_not_finite_is_a_miss() {
    let scene = scene([square(-1.0), point([0.0, 0.0, -0.5])]);
    for view in [perspective(), orthographic()] {
        for pixel in spoiled([50.0; 2]) {
            assert_eq!((view.ray(pixel), view.unproject(pixel, 0.5)), (None, None));
            assert_eq!(tags(&scene, view.at(pixel).with_radius(f64::INFINITY)), []);
            assert_eq!(
                (scene.pick(&view.at(pixel)), scene.snap(&view.snap_at(pixel))),
                (None, None)
            );
            assert_eq!(view.point_on_plane(pixel, [0, 0, -1], [0, 0, 1]), None);
            assert_eq!(view.point_on_axis(pixel, [0, 0, -1], [1, 0, 0]), None);
            assert!(IdRegion::around(&view, pixel, 1.0).is_empty());
            let areas = [
                view.circle([50, 50], 1e9),
                view.rectangle([0, 0], [99, 99]),
                view.lasso(&[[0, 0], [99, 0], [50, 99]]),
            ];
            assert!(areas.into_iter().all(|area| !area.unwrap().contains(pixel)), "{pixel:?}");
        }
        for bad in spoiled([1.0, 1.0, -1.0]) {
            assert_eq!(view.project(bad), None);
            for (point, direction) in [(bad, [1.0; 3]), ([0.0, 0.0, -1.0], bad)] {
                assert_eq!(view.point_on_plane([50, 50], point, direction), None);
                assert_eq!(view.point_on_axis([50, 50], point, direction), None);
            }
        }
        assert!(NOT_FINITE.into_iter().all(|depth| view.unproject([50, 50], depth).is_none()));
    }
}

#[test]
fn a_radius_or_an_angle_that_is_negative_or_nan_is_a_miss() {
    let (scene, view) = (scene([square(0.0)]), orthographic());
    let ray = view.ray([50, 50]).unwrap();
    for bad in [f64::NAN, -1.0, f64::NEG_INFINITY] {
        for query in [
            view.at([50, 50]).with_radius(bad),
            Query::along(ray).with_radius(bad),
            Query::cone(ray, bad),
        ] {
            assert_eq!((tag(&scene, query), tags(&scene, query)), (None, vec![]));
        }
        assert_eq!(scene.snap(&view.snap_at([50, 50]).with_radius(bad)), None);
        assert_eq!(scene.snap(&view.snap_at([50, 50]).with_crease_angle(bad)), None);
    }
    assert_eq!(tag(&scene, Query::cone(ray, f64::INFINITY)), None);
    assert_eq!(tag(&scene, view.at([0, 0]).with_radius(f64::INFINITY)), Some(0));
}

#[test]
fn a_ray_refuses_or_misses_what_is_not_finite() {
    let ray = Ray::new([0, 0, 0], [1, 1, 1]).unwrap();
    for bad in spoiled([1.0; 3]) {
        assert!(Ray::new(bad, [1, 1, 1]).is_err() && Ray::new([0, 0, 0], bad).is_err());
        assert_eq!(ray.pick_by_centre([(bad, 1.0), (bad, f64::INFINITY)]), None);
    }
    assert!(Ray::new([0, 0, 0], [0, 0, 0]).is_err());
    assert_eq!(ray.pick_by_centre(NOT_FINITE.map(|radius| ([1.0; 3], radius))), None);
    for (near, far) in [(f64::NAN, 1.0), (0.0, f64::NAN), (f64::NEG_INFINITY, 1.0), (2.0, 1.0)] {
        assert!(ray.with_range(near, far).is_err());
    }
}

#[test]
fn a_scene_refuses_bad_settings_and_stays_as_it_was() {
    let mut scene = scene([square(0.0)]);
    let id = scene.iter().next().unwrap().0;
    let mask = AlphaMask::new(1, 1, [255]).unwrap();
    let mut bad = vec![triangle(0.0).with_alpha_mask(mask.clone()), square(0.0).with_width(-1.0)];
    bad.push(square(0.0).with_alpha_mask(mask.clone().with_cutoff(f64::NAN)));
    for value in NOT_FINITE {
        bad.push(square(0.0).with_width(value));
        bad.push(square(0.0).with_alpha_mask(mask.clone().with_uv_transform([[value; 2]; 3])));
    }
    for matrix in spoiled(IDENTITY).chain([lens(), [0.0; 16]]) {
        assert!(scene.set_transform(id, matrix).is_err(), "{matrix:?}");
        bad.push(square(0.0).with_transform(matrix));
    }
    for object in bad {
        assert!(scene.insert(object.clone()).is_err() && scene.update(id, |_| object).is_err());
    }
    assert!(scene.set_positions(id, corners(5.0)).is_err());
    assert_eq!((scene.len(), scene.pick(&down(0.0, 0.0)).unwrap().distance), (1, 10.0));
}

#[test]
fn clips_and_masks_refuse_what_is_no_good() {
    for plane in spoiled([1.0; 4]).chain([[0.0, 0.0, 0.0, 1.0]]) {
        assert!(Clip::intersection([plane]).is_err() && Clip::union([plane]).is_err());
    }
    assert!(Clip::union(std::iter::repeat([1.0; 4])).is_err());
    assert!(AlphaMask::new(0, 0, []).is_err() && AlphaMask::new(u32::MAX, u32::MAX, [0]).is_err());
}

#[test]
fn a_stale_or_foreign_handle_names_nothing() {
    let (mut ours, theirs) = (scene([triangle(0.0)]), scene(vec![triangle(0.0); 9]));
    let stale = ours.iter().next().unwrap().0;
    let object = ours.remove(stale).unwrap();
    ours.insert(object).unwrap();
    let selection = ours.select(&orthographic().circle([50, 50], 9.0).unwrap());
    for id in theirs.iter().map(|(id, _)| id).chain([stale]) {
        assert!(
            ours.get(id).is_none()
                && !selection.contains(id)
                && selection.parts(id).next().is_none()
        );
        let results = [
            ours.remove(id).map(drop),
            ours.set_transform(id, moved([9.0; 3])),
            ours.set_visible(id, false),
            ours.set_positions(id, corners(99.0)),
            ours.update(id, |object| object.with_tag(9)),
        ];
        assert!(results.into_iter().all(|result| result == Err(Error::UnknownObject)));
    }
    assert_eq!(tags(&ours, down(0.0, 0.0)), [0]);
}

#[test]
fn a_number_past_the_end_names_nothing() {
    let geometry = square(0.0).geometry().clone();
    for number in [4, u32::MAX] {
        assert_eq!(
            (geometry.position(number), geometry.uv(number), geometry.radius(number)),
            (None, None, None)
        );
        assert_eq!(geometry.vertices_of(number).count(), 0);
    }
}

#[test]
fn a_scene_with_nothing_to_draw_is_a_miss() {
    let blank = |positions: Vec<[f32; 3]>| {
        let radii = vec![1.0; positions.len()];
        let geometries = [
            Geometry::triangles(positions.clone(), Indices::SEQUENTIAL),
            Geometry::segments(positions.clone(), Indices::SEQUENTIAL),
            Geometry::triangles(corners(0.0), Vec::<u32>::new()),
            Geometry::points(positions.clone()),
            Geometry::spheres(positions, radii),
        ];
        scene(geometries.map(|geometry| Object::new(geometry.unwrap())))
    };
    let mut emptied = scene(vec![cube(); 20]);
    emptied.build_index();
    emptied
        .iter()
        .map(|(id, _)| id)
        .collect::<Vec<_>>()
        .into_iter()
        .for_each(|id| _ = emptied.remove(id));
    let not_finite = [f32::NAN, f32::INFINITY].map(|bad| blank(vec![[0.0, bad, 0.0]; 60]));
    for scene in [Scene::new(), emptied, blank(Vec::new())].into_iter().chain(not_finite) {
        for view in [perspective(), orthographic(), perspective()] {
            let query = view.at([50, 50]).with_radius(99.0);
            assert_eq!((tag(&scene, query), tags(&scene, query)), (None, vec![]));
            assert_eq!((scene.snap(&view.snap_at([50, 50])), scene.bounds()), (None, None));
            assert_eq!(
                scene.candidates(&IdRegion::whole(&view), &pick3d::Filter::new()).iter().len(),
                0
            );
            let area = view.circle([50, 50], 99.0).unwrap();
            for area in [area.clone().visible(), area.clone().enclosed().by_tag(), area] {
                let all = [
                    scene.select(&area),
                    scene.select_primitives(&area),
                    scene.select_vertices(&area),
                ];
                assert!(all.iter().all(Selection::is_empty));
            }
            scene.build_index();
            assert!(scene.build_index_while(|| false));
        }
    }
}
