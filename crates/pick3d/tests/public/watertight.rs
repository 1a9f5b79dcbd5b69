//! Rays through edges and vertices, where pickers leak or count twice.

use glam::{DMat4, DVec3, Vec3};
use pick3d::{Query, Ray};

use crate::support::*;

#[test]
fn a_shared_edge_does_not_leak() {
    let halves = [[3, 0, 0], [3, 3, 0], [0, 0, 0], [0, 3, 0], [0, 0, 0], [3, 3, 0]];
    let scene = scene([triangles(halves.map(|at| at.map(|value| value as f32)).to_vec())]);
    let hits = scene.pick_all(&Query::along(Ray::new([3, 1, 7], [-0.25, 1.75, -7.0]).unwrap()));
    assert_eq!(primitives(&hits), [0]);
    assert_near(hits[0].position, [2.75, 2.75, 0.0]);
}

#[test]
fn a_closed_ball_is_crossed_once_at_every_vertex_and_edge_midpoint() {
    let faces = ball(3);
    let skew = DMat4::from_rotation_x(0.7) * DMat4::from_scale(DVec3::new(3.0, -1.0, 0.7));
    let far_out = DMat4::from_translation(DVec3::splat(6e6)) * skew;
    for transform in [DMat4::IDENTITY, skew, far_out] {
        let scene = scene([triangles(faces.concat()).with_transform(transform.to_cols_array())]);
        scene.build_index();
        let inside = DVec3::new(0.125, -0.25, 0.0625);
        for (number, face) in (0..).zip(&faces) {
            let [a, b, c] = face.map(|corner| Vec3::from(corner).as_dvec3());
            for target in [a, b, c, a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
                let (from, along) = (
                    transform.transform_point3(inside),
                    transform.transform_vector3(target - inside),
                );
                let query = Query::along(Ray::new(from.to_array(), along.to_array()).unwrap());
                let hits = scene.pick_all(&query);
                assert_eq!(hits.len(), 1, "face {number}: {hits:?}");
                assert_eq!(scene.pick(&query), Some(hits[0]));
                // Far out, the rounded origin takes the ray off the edge.
                assert!(transform == far_out || hits[0].primitive <= Some(number));
            }
        }
    }
}

#[test]
fn a_ray_in_the_plane_of_a_triangle_makes_no_phantom_hit() {
    let scene = scene([triangles(vec![[-0.9, -0.4, -1.3], [0.1, 0.2, 0.3], [-0.3, -0.5, -0.8]])]);
    assert_eq!(tag(&scene, Query::along(Ray::new([5.9, -0.5, 5.4], [0, 1, 1]).unwrap())), None);
}

#[test]
fn the_sign_of_a_zero_changes_nothing() {
    let scene = scene([triangles((0..32).flat_map(|at| corners(-at as f32)).collect())]);
    for is_indexed in [false, true] {
        for [x, y] in [[0.0, 0.0], [0.0, -0.0], [-0.0, 0.0], [-0.0, -0.0]] {
            if is_indexed {
                scene.build_index();
            }
            let hit = scene.pick(&Query::along(Ray::new([0.1, 0.1, 10.0], [x, y, -1.0]).unwrap()));
            assert_eq!(hit.unwrap().primitive, Some(0));
        }
    }
}

#[test]
fn all_hits_counts_an_edge_or_a_vertex_once_for_each_object() {
    let scene = scene([cube(), cube()]);
    let hits = scene.pick_all(&down(0.5, 0.5));
    assert_eq!(
        (tags(&scene, down(0.5, 0.5)), primitives(&hits)),
        (vec![0, 1, 0, 1], vec![0, 0, 2, 2])
    );
    let diagonal = Query::along(Ray::new([3, 3, 3], [-1, -1, -1]).unwrap());
    assert_eq!(primitives(&scene.pick_all(&diagonal)), [0, 0, 2, 2]);
}

#[test]
fn triangles_that_coincide_stay_separate_even_on_an_edge() {
    let scene = scene([triangles(corners(0.0).repeat(3))]);
    for y in [0.0, -1.0, 1.0] {
        assert_eq!(primitives(&scene.pick_all(&down(0.0, y))), [0, 1, 2]);
    }
}
