//! What a programmer writes without a library: every triangle in turn, with no index.

use bench_harness::Mesh;
use glam::Vec3;

use super::picker::{Contender, Picker};

pub fn picker() -> Contender<dyn Picker> {
    Contender::<dyn Picker>::new("brute force", |mesh| Ok(Box::new(mesh)))
}

impl Picker for Mesh {
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let test = |&triangle: &[u32; 3]| intersect(origin, direction, self.corners(triangle));
        self.triangles.iter().filter_map(test).reduce(f32::min)
    }
}

/// Möller and Trumbore's test. A ray in the triangle's plane gives no finite `u`, and so misses.
#[inline]
fn intersect(origin: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    let (ab, ac, from_a) = (b - a, c - a, origin - a);
    let p = direction.cross(ac);
    let inverse_determinant = ab.dot(p).recip();
    let u = from_a.dot(p) * inverse_determinant;
    if !(0.0..=1.0).contains(&u) {
        return None;
    }
    let q = from_a.cross(ab);
    let (v, t) = (direction.dot(q) * inverse_determinant, ac.dot(q) * inverse_determinant);
    (v >= 0.0 && u + v <= 1.0 && t >= 0.0).then_some(t)
}
