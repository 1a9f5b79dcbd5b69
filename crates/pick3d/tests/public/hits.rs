//! What a hit says.

use pick3d::{Cull, Kind, Side};

use crate::support::*;

#[test]
fn a_hit_on_a_triangle_has_every_field_in_world_space() {
    let scene = scene([triangle(9.0), square(0.0).with_transform(moved([0.0, 0.0, -2.0]))]);
    let hit = scene.pick(&perspective().at([75, 50])).unwrap();
    assert_eq!((hit.tag, hit.kind, hit.primitive), (1, Kind::Triangle, Some(0)));
    assert_eq!(
        (hit.side, hit.normal, hit.pixel_distance),
        (Some(Side::Front), Some([0.0, 0.0, 1.0]), 0.0)
    );
    assert_eq!(scene.get(hit.object).unwrap().tag(), 1);
    assert_near(hit.position, [1.0, 0.0, -2.0]);
    assert_near([hit.distance], [5.0_f64.sqrt()]);
    assert_near(hit.barycentric.unwrap(), [0.25, 0.25, 0.5]);
    assert_near(hit.uv.unwrap(), [0.75, 0.5]);
}

#[test]
fn orthographic_distance_is_from_the_eyes_plane() {
    assert_near([scene([square(1.0)]).pick(&orthographic().at([65, 40])).unwrap().distance], [9.0]);
}

#[test]
fn only_a_negative_determinant_swaps_the_winding() {
    let seen = |scale| {
        let hit =
            scene([triangle(0.0).with_transform(scaled(scale))]).pick(&down(0.0, 0.0)).unwrap();
        (hit.side.unwrap(), hit.normal.unwrap()[2])
    };
    assert_eq!(seen([-1.0, 1.0, 1.0]), (Side::Front, 1.0));
    assert_eq!(seen([-1.0, -1.0, 1.0]), (Side::Front, 1.0));
    assert_eq!(seen([1.0, 1.0, -1.0]), (Side::Back, -1.0));
    assert_eq!(seen([-1.0, 1.0, -1.0]), (Side::Back, -1.0));
    assert_eq!(seen([1.0, 1.0, 0.0]), (Side::Front, 1.0));
    assert_eq!(seen([-1.0, 1.0, 0.0]), (Side::Back, -1.0));
}

#[test]
fn a_flattened_solid_is_still_picked() {
    for solid in [cube(), sphere([0.0; 3], 1.0)] {
        let scene = scene([solid.with_transform(scaled([1.0, 1.0, 0.0])).with_cull(Cull::Back)]);
        let hit = scene.pick(&down(0.5, 0.25)).unwrap();
        assert_near(hit.position, [0.5, 0.25, 0.0]);
        assert_eq!(hit.normal, Some([0.0, 0.0, 1.0]));
    }
}

#[test]
fn a_sphere_stretches_with_its_object_and_has_an_inside() {
    let egg = sphere([0.0; 3], 1.0).with_transform(scaled([2.0, 1.0, 1.0]));
    let hits = scene([egg]).pick_all(&down(1.2, 0.0));
    assert_eq!(
        hits.iter().map(|hit| hit.side.unwrap()).collect::<Vec<_>>(),
        [Side::Front, Side::Back]
    );
    assert_near(hits[0].position, [1.2, 0.0, 0.8]);
    assert_near(hits[0].normal.unwrap(), [0.3, 0.0, 0.8].map(|at| at / 0.73_f64.sqrt()));
    let around = scene([sphere([0.0; 3], 3.0)]).pick(&perspective().at([50, 50])).unwrap();
    assert_eq!((around.side, around.distance), (Some(Side::Back), 3.0));
}

#[test]
fn a_culled_side_shows_what_is_behind() {
    let front_z = |cull| scene([cube().with_cull(cull)]).pick(&down(0.5, 0.2)).unwrap().position[2];
    assert_eq!([Cull::None, Cull::Back, Cull::Front].map(front_z), [1.0, 1.0, -1.0]);
    assert_eq!(tags(&scene([cube().with_cull(Cull::Back)]), down(0.5, 0.2)), [0]);
}
