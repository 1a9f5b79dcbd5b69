//! Pixels, viewports and projections.

use glam::{DMat4, DVec3};
use pick3d::{ClipSpace, View, Viewport, pixel_from_logical};

use crate::support::*;

fn view(projection: impl pick3d::Matrix, clip_space: ClipSpace) -> View {
    View::new(IDENTITY, projection, clip_space, Viewport::new(100, 100)).unwrap()
}

#[test]
fn pixels_run_from_the_top_left_and_end_at_the_viewport() {
    let viewport = Viewport::new(100, 50).with_origin([10, 20]);
    assert_eq!(viewport.ndc_from_pixel([10, 20]), [-1.0, 1.0]);
    assert_eq!(viewport.pixel_from_ndc([1, -1]), [110.0, 70.0]);
    let wall = scene([square(-1.0)]);
    for (pixel, hits) in
        [([0.0, 0.0], true), ([99.9, 99.9], true), ([100.0, 50.0], false), ([50.0, -0.1], false)]
    {
        assert_eq!(
            tag(&wall, perspective().at(pixel).with_radius(5.0)).is_some(),
            hits,
            "{pixel:?}"
        );
    }
    let corner = wall.pick(&perspective().at([0.5, 0.5])).unwrap();
    assert_near(corner.position, [-0.99, 0.99, -1.0]);
}

#[test]
fn a_far_plane_at_infinity_or_lost_to_f32_still_picks() {
    let scene = scene([triangle(-5.0)]);
    for clip_space in CLIP_SPACES {
        let narrowed = projection(0.1, 1e7, clip_space).map(|column| column.map(|at| at as f32));
        let endless = view(projection(0.1, f64::INFINITY, clip_space), clip_space);
        assert_eq!(endless.ray([50, 50]).unwrap().far(), f64::INFINITY);
        assert_eq!(endless.unproject([50, 50], clip_space.far()), None);
        for view in [endless, view(narrowed, clip_space)] {
            assert_near(scene.pick(&view.at([50, 50])).unwrap().position, [0.0, 0.0, -5.0]);
        }
    }
}

#[test]
fn only_what_lies_between_near_and_far_is_picked() {
    let scene = scene([5.0, -0.9, -1.1, -9.9, -10.1].map(triangle));
    for clip_space in CLIP_SPACES {
        assert_eq!(
            tags(&scene, view(projection(1.0, 10.0, clip_space), clip_space).at([50, 50])),
            [2, 3]
        );
    }
}

#[test]
fn an_orthographic_near_plane_may_be_behind_the_eye() {
    let view = view(scaled([0.2, 0.2, -0.1]), ClipSpace::OPENGL);
    let hit =
        scene([triangle(-3.0), triangle(4.0), triangle(11.0)]).pick(&view.at([50, 50])).unwrap();
    assert_eq!((hit.tag, hit.distance), (1, -4.0));
}

#[test]
fn a_combined_matrix_answers_in_its_input_space() {
    let (viewport, gl) = (Viewport::new(100, 100), ClipSpace::OPENGL);
    let view_from_model =
        DMat4::from_translation(DVec3::NEG_Z * 6.0) * DMat4::from_scale(DVec3::splat(2.0));
    let distance = |projection: DMat4| {
        let view =
            View::from_combined((projection * view_from_model).to_cols_array(), gl, viewport);
        let hit = scene([triangle(1.0)]).pick(&view.unwrap().at([50, 50])).unwrap();
        assert_near(hit.position, [0.0, 0.0, 1.0]);
        [hit.distance]
    };
    assert_near(distance(DMat4::from_cols_array_2d(&projection(0.1, 100.0, gl))), [2.0]);
    // The near plane is 10 behind the eye, which is 5 in the model.
    assert_near(distance(DMat4::from_cols_array(&scaled([0.2, 0.2, -0.1]))), [7.0]);
}

#[test]
fn a_gl_viewport_counts_from_the_bottom() {
    let view = perspective_in(Viewport::from_gl([0, 20, 100, 100], 200));
    assert_near(
        scene([triangle(-5.0)]).pick(&view.at([50, 130])).unwrap().position,
        [0.0, 0.0, -5.0],
    );
}

#[test]
fn the_viewport_offset_is_taken_once() {
    let view = perspective_in(Viewport::new(100, 100).with_origin([100, 0]));
    let scene = scene([triangle(-5.0)]);
    assert_eq!([150, 50].map(|x| tag(&scene, view.at([x, 50]))), [Some(0), None]);
}

#[test]
fn logical_pixels_scale_by_the_buffer_and_not_by_the_device() {
    for (buffer, wanted) in [(125, [100.0, 50.0]), (80, [64.0, 32.0]), (150, [120.0, 60.0])] {
        assert_eq!(
            pixel_from_logical([80.4, 40.4], [100, 100], [buffer; 2]).map(f64::floor),
            wanted
        );
    }
}

#[test]
fn projecting_unprojecting_and_the_ray_agree_with_the_matrices() {
    let camera = DMat4::from_rotation_y(0.4) * DMat4::from_translation(DVec3::new(1.0, 2.0, -7.0));
    let viewport = Viewport::new(120, 80).with_origin([5, 9]);
    for clip_space in CLIP_SPACES {
        let mut off_axis = projection(0.5, 50.0, clip_space);
        off_axis[2][0] = -0.3;
        let mut flat = scaled([0.1, 0.1, (clip_space.near() - clip_space.far()) / 50.0]);
        (flat[12], flat[14]) = (0.2, clip_space.near());
        for lens in [DMat4::from_cols_array_2d(&off_axis), DMat4::from_cols_array(&flat)] {
            let view =
                View::new(camera.to_cols_array(), lens.to_cols_array(), clip_space, viewport)
                    .unwrap();
            let point = DVec3::new(0.3, -0.2, 0.1);
            let ndc = (lens * camera).project_point3(point);
            let pixel = viewport.pixel_from_ndc([ndc.x, ndc.y]);
            assert_near(view.project(point.to_array()).unwrap(), [pixel[0], pixel[1], ndc.z]);
            assert_near(view.unproject(pixel, ndc.z).unwrap(), point.into());
            let [forth, back] = [view.clip_from_world(), view.world_from_clip()]
                .map(|m| DMat4::from_cols_array_2d(&m));
            assert_near(forth.to_cols_array(), (lens * camera).to_cols_array());
            assert_near(back.project_point3(ndc).into(), point.into());
            let ray = view.ray(pixel).unwrap();
            assert_near(
                ray.point_at(ray.near()),
                view.unproject(pixel, clip_space.near()).unwrap(),
            );
            assert_near(ray.point_at(ray.far()), view.unproject(pixel, clip_space.far()).unwrap());
        }
    }
    assert_eq!(perspective().project([0, 0, 1]), None);
}

#[test]
fn a_millimetre_is_resolved_six_thousand_kilometres_out() {
    let site = DVec3::splat(6e6);
    let chip = |x: f64| {
        let place =
            DMat4::from_translation(site + DVec3::X * x) * DMat4::from_scale(DVec3::splat(4e-4));
        triangle(0.0).with_transform(place.to_cols_array())
    };
    let scene = scene((0..9).map(|at| chip(f64::from(at) * 1e-3)));
    let (camera, gl) = (moved((-site - DVec3::Z * 0.01).into()), ClipSpace::OPENGL);
    let view = View::new(camera, projection(1e-3, 1.0, gl), gl, Viewport::new(100, 100)).unwrap();
    let found = [50.0, 52.5, 55.0, 90.0].map(|x| tag(&scene, view.at([x, 50.0])));
    assert_eq!(found, [Some(0), None, Some(1), Some(8)]);
}
