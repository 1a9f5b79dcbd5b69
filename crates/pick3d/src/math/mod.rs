//! The little maths that glam lacks, and the way in from callers' arrays.

mod arrays;
mod bounds;
mod order;
mod placement;
mod plane;

pub use arrays::Matrix;
pub(crate) use arrays::{affine, matrix, vec2, vec3};
pub(crate) use bounds::Bounds;
pub(crate) use order::{select_nth_by, sort_by, sort_by_key};
pub(crate) use placement::Placement;
pub(crate) use plane::Plane;

/// Bounds the relative error of the few dozen f64 operations between a vertex and a verdict.
pub(crate) const ROUNDING: f64 = 32.0 * f64::EPSILON;

const NOISE_BITS: u32 = 12;

/// The most that [`denoise`] moves a value, relative to it, with room to spare.
pub(crate) const NOISE: f64 = (2 << NOISE_BITS) as f64 * f64::EPSILON;

/// Rounds off the last bits, so that values which differ only by rounding compare equal.
///
/// Unlike a tolerance this is transitive, so the winner does not depend on the order of the search.
#[inline]
pub(crate) fn denoise(value: f64) -> f64 {
    let half = 1 << (NOISE_BITS - 1);
    let rounded = f64::from_bits(value.to_bits().saturating_add(half) >> NOISE_BITS << NOISE_BITS);
    // Turns -0 into +0.
    rounded + 0.0
}
