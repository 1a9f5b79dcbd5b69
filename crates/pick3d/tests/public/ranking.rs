//! Which hit wins, and what hides what.

use glam::{DMat4, DVec3};
use pick3d::Object;

use crate::support::*;

fn winner(objects: impl IntoIterator<Item = Object>) -> Option<u64> {
    tag(&scene(objects), orthographic().at([50, 50]).with_radius(8.0))
}

fn wire(x: f32, z: f32) -> Object {
    segment([x, -1.0, z], [x, 1.0, z])
}

#[test]
fn a_higher_priority_wins_whatever_is_in_front() {
    assert_eq!(
        winner([square(5.0), point([0.0, 0.0, 6.0]), square(0.0).with_priority(1)]),
        Some(2)
    );
    assert_eq!(winner([square(5.0), wire(0.5, 0.0).with_priority(1)]), Some(1));
    assert_eq!(winner([square(5.0).with_priority(-1), square(0.0)]), Some(1));
}

#[test]
fn a_point_beats_a_segment_and_a_segment_a_surface() {
    assert_eq!(winner([square(0.0), wire(0.3, 2.0), point([0.7, 0.0, 1.0])]), Some(2));
    assert_eq!(winner([sphere([0.0; 3], 1.0), wire(0.3, 2.0)]), Some(1));
}

#[test]
fn a_mark_is_hidden_at_its_own_spot_and_only_by_surfaces() {
    let aside = square(1.0).with_transform(moved([2.3, 0.0, 0.0]));
    assert_eq!(winner([aside.clone(), point([0.5, 0.0, 0.0])]), Some(0));
    assert_eq!(winner([aside, point([-0.5, 0.0, 0.0])]), Some(1));
    assert_eq!(winner([wire(0.0, 1.0).with_width(30.0), point([0.0; 3])]), Some(1));
}

#[test]
fn then_come_pixel_distance_depth_object_and_primitive() {
    assert_eq!(winner([wire(0.4, 5.0), wire(-0.3, 0.0)]), Some(1));
    assert_eq!(winner([wire(0.3, 0.0), wire(-0.3, 5.0)]), Some(1));
    assert_eq!(winner([wire(0.3, 0.0), wire(-0.3, 0.0)]), Some(0));
    assert_eq!(winner([square(5.0).with_transform(moved([2.1, 0.0, 0.0])), square(0.0)]), Some(1));
    let twice = scene([triangles(corners(0.0).repeat(2))]);
    assert_eq!(twice.pick(&down(0.0, 0.0)).unwrap().primitive, Some(0));
}

#[test]
fn all_hits_lists_the_hidden_too_from_front_to_back() {
    let scene = scene([point([0.2, 0.0, 0.0]).with_priority(3), triangle(2.0), wire(0.4, 1.0)]);
    assert_eq!(tags(&scene, orthographic().at([50, 50]).with_radius(8.0)), [1, 2, 0]);
}

#[test]
fn what_lies_on_a_surface_to_within_rounding_is_not_hidden_by_it() {
    for (offset, tilt) in [(0.0, 0.3), (0.0, 1.5), (500.0, 0.3), (500.0, 1.5)] {
        let place = DMat4::from_translation(DVec3::X * offset) * DMat4::from_rotation_y(tilt);
        let rounded = |at: DVec3| place.transform_point3(at).as_vec3().to_array();
        let surface =
            triangles(corners(0.0).iter().map(|at| rounded(at.map(f64::from).into())).collect());
        let with_point = |at| {
            let objects = [surface.clone(), point(rounded(at))];
            winner(objects.map(|object| object.with_transform(moved([-offset, 0.0, 0.0]))))
        };
        for step in 0..50 {
            let x = f64::from(step) * 0.007;
            assert_eq!(with_point(DVec3::new(x, 0.1, 0.0)), Some(1));
            assert_eq!(with_point(DVec3::new(x - 0.1, 0.1, -2e-3)), Some(0));
        }
    }
}
