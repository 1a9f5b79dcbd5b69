//! Buffers, numbering and primitives that are no good.

use std::sync::Arc;

use pick3d::{Error, Geometry, Indices, Object, Positions};

use crate::support::*;

#[test]
fn a_hosts_buffer_is_shared_and_may_be_strided() {
    let floats: Arc<[f32]> =
        corners(0.0).iter().flat_map(|&[x, y, z]| [7.0, x, y, z, 7.0]).collect();
    let indices: Arc<[u16]> = [0, 1, 2].into();
    let geometry = Geometry::triangles(Positions::strided(floats.clone(), 1, 5), indices.clone());
    let scene = scene([Object::new(geometry.unwrap()), triangle(0.0)]);
    assert_eq!((Arc::strong_count(&floats), Arc::strong_count(&indices)), (2, 2));
    let hits = scene.pick_all(&down(0.2, 0.1));
    assert_eq!(hits[0].barycentric, hits[1].barycentric);
}

#[test]
fn bad_primitives_are_never_hit_and_keep_their_numbers() {
    let mut all = vec![[0.0, 0.0, 1.0]; 3];
    all.extend([[-1.0, 0.0, 1.0], [0.0, 0.0, 1.0], [1.0, 0.0, 1.0]]);
    for bad in [f32::NAN, f32::INFINITY] {
        all.extend([[-1.0, -1.0, 1.0], [1.0, -1.0, 1.0], [0.0, bad, 1.0]]);
    }
    all.extend(corners(0.0));
    let others = [segment([0.0; 3], [0.0; 3]), point([0.0, 0.0, f32::NAN]), sphere([0.0; 3], 0.0)];
    let scene = scene(others.into_iter().chain([triangles(all)]));
    for _ in 0..2 {
        assert_eq!(primitives(&scene.pick_all(&orthographic().at([50, 50]).with_radius(5.0))), [4]);
        scene.build_index();
    }
    assert_eq!(scene.pick(&down(0.0, 0.0)).unwrap().primitive, Some(4));
}

#[test]
fn arrays_that_do_not_fit_are_errors_that_say_why() {
    let message = |result: Result<Geometry, Error>| result.unwrap_err().to_string();
    let good = triangle(0.0).geometry().clone();
    let cases = [
        (
            Geometry::triangles(corners(0.0), vec![0_u32, 1, 3]),
            "index 3 is out of range for 3 vertices",
        ),
        (
            Geometry::triangles(corners(0.0), vec![0_u16, 1]),
            "2 values, which is not a multiple of 3",
        ),
        (Geometry::segments(corners(0.0), Indices::SEQUENTIAL), "not a multiple of 2"),
        (Geometry::points(vec![0.0_f32; 4]), "4 values"),
        (Geometry::points(Positions::strided([0.0; 6], 0, 2)), "stride"),
        (Geometry::points(Positions::strided([0.0; 6], usize::MAX, 3)), "offset"),
        (Geometry::spheres(corners(0.0), vec![1.0]), "expected 3 radii, found 1"),
        (good.with_uvs(Vec::new()), "expected 3 UVs"),
        (good.with_positions(vec![[0.0; 3]]), "expected 3 positions"),
    ];
    for (result, wanted) in cases {
        let message = message(result);
        assert!(message.contains(wanted), "{message}");
    }
}
