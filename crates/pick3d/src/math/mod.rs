//! The little maths that glam lacks, and the way in from callers' arrays.

mod aabb;
mod arrays;
mod eigen;
mod plane;
mod polygon;
mod rect;
mod sort;
mod transform;

pub(crate) use aabb::{Aabb, DAabb};
pub use arrays::Matrix;
pub(crate) use arrays::{affine, matrix, vec2, vec3};
pub(crate) use eigen::symmetric_eigen;
pub(crate) use plane::Plane;
pub(crate) use polygon::{clip, sides};
pub(crate) use rect::Rect;
pub(crate) use sort::{sort_by, sort_numbers};
pub(crate) use transform::Transform;

/// Whether a search goes on.
pub(crate) type Flow = std::ops::ControlFlow<()>;

pub(crate) fn stop_if(condition: bool) -> Flow {
    if condition { Flow::Break(()) } else { Flow::Continue(()) }
}

/// Bounds the relative error of a chain of 64 operations in f64, each of which rounds by half an
/// epsilon (Higham 2002, lemma 3.1). No chain from a vertex to a verdict is longer.
pub(crate) const ROUNDING: f64 = 32.0 * f64::EPSILON;

/// The same for a chain of 8 operations in f32.
pub(crate) const ROUNDING_F32: f32 = 4.0 * f32::EPSILON;

/// The relative error of an f32 vertex. Two ulps allow for the exporter's own arithmetic as well as
/// its last rounding.
pub(crate) const VERTEX_ERROR: f64 = 2.0 * f32::EPSILON as f64;

/// Adding this to a small f32 that is not negative leaves the nearest integer in the low bits.
pub(crate) const ROUNDER: f32 = (1 << 23) as f32;

const NOISE_BITS: u32 = 12;

/// [`denoise`] moves a value by at most 2^11 ulps. This relative bound is four times that.
pub(crate) const NOISE: f64 = (2 << NOISE_BITS) as f64 * f64::EPSILON;

/// Rounds off the last bits, so that values which differ only by rounding compare equal.
///
/// Unlike a tolerance this is transitive, so the winner does not depend on the order of the search.
pub(crate) fn denoise(value: f64) -> f64 {
    let half = 1 << (NOISE_BITS - 1);
    let rounded = f64::from_bits(value.to_bits().saturating_add(half) >> NOISE_BITS << NOISE_BITS);
    // Adding zero turns -0 into 0.
    rounded + 0.0
}
