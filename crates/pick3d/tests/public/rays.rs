//! The picking ray with no scene.

use pick3d::Ray;

use crate::support::*;

#[test]
fn distance_is_to_the_ray_and_not_to_the_endless_line() {
    let ray = Ray::new([0, 0, 0], [0, 0, -7]).unwrap().with_range(1.0, 10.0).unwrap();
    assert_eq!(ray.distance_to([3, 4, -5]), 5.0);
    assert_eq!(ray.distance_squared_to([3, 4, -5]), 25.0);
    assert_eq!(ray.distance_to([0, 0, 2]), 3.0);
    assert_eq!(ray.distance_to([3, 0, -14]), 5.0);
}

#[test]
fn the_pick_by_centre_takes_what_is_entered_first_and_nothing_behind() {
    let ray = perspective().ray([50, 50]).unwrap();
    let behind = ([0.0, 0.0, 3.0], 1.0);
    let aside = ([1.1, 0.0, -2.0], 1.0);
    let (small, large) = (([0.0, 0.0, -5.0], 0.5), ([0.0, 0.0, -8.0], 4.0));
    assert_eq!(ray.pick_by_centre([behind, aside, small, large]), Some((3, 4.0)));
    assert_eq!(ray.pick_by_centre([behind, aside]), None);
}

#[test]
fn a_direction_may_have_any_length() {
    for length in [1e-300, 1.0, 1e300] {
        let ray = Ray::new([0, 0, 0], [3.0 * length, 0.0, 4.0 * length]).unwrap();
        assert_near(ray.direction(), [0.6, 0.0, 0.8]);
    }
}
