//! Radii and widths.

use pick3d::{Query, Ray};

use crate::support::*;

#[test]
fn pixel_distance_is_the_gap_to_what_is_drawn() {
    let view = orthographic();
    let cases = [
        (point([0.0; 3]), 4.5),
        (point([0.0; 3]).with_width(6.0), 2.0),
        (segment([-1.0, 0.0, 0.0], [0.0; 3]).with_width(4.0), 3.0),
        (segment([0.0, -1.0, 0.0], [0.0, 1.0, 0.0]), 2.5),
        (square(0.0).with_width(50.0).with_transform(moved([-2.0, 0.0, 0.0])), 3.0),
    ];
    for (object, gap) in cases {
        let scene = scene([object]);
        let within = |radius: f64| scene.pick(&view.at([53, 54]).with_radius(radius));
        assert_near([within(gap).unwrap().pixel_distance], [gap]);
        assert_eq!(within(gap - 0.01), None);
    }
}

#[test]
fn with_no_radius_a_mark_is_hit_within_its_round_width() {
    let (scene, view) = (scene([point([0.0; 3]).with_width(10.0)]), orthographic());
    assert_eq!([[53, 53], [54, 54]].map(|pixel| tag(&scene, view.at(pixel))), [Some(0), None]);
}

#[test]
fn the_spot_on_a_receding_segment_is_the_nearest_on_screen() {
    let through_the_eyes_plane = segment([1.0, 0.0, 5.0], [1.0, 0.0, -45.0]);
    let hit =
        scene([through_the_eyes_plane]).pick(&perspective().at([60, 52]).with_radius(2.0)).unwrap();
    assert_near(hit.position, [1.0, 0.0, -5.0]);
    assert_near(hit.barycentric.unwrap(), [0.8, 0.2, 0.0]);
}

#[test]
fn a_free_ray_takes_a_world_radius_or_an_angle() {
    let scene = scene([point([0.3, 0.0, 9.0]).with_width(99.0), point([0.6, 0.0, 0.0])]);
    assert_eq!(
        [0.0, 0.4, 0.7].map(|radius| tags(&scene, down(0.0, 0.0).with_radius(radius)).len()),
        [0, 1, 2]
    );
    let ray = Ray::new([0, 0, 10], [0, 0, -1]).unwrap();
    let hit = scene.pick(&Query::cone(ray, 0.5)).unwrap();
    assert_eq!(hit.tag, 1);
    assert!((hit.pixel_distance - 0.06_f64.atan()).abs() < 1e-7);
}
