//! Conservative tests in f32, many boxes or vertices at a time. They may admit too much, never too little.

mod ball;
mod frustum;
mod ray;
mod region;

pub(crate) use frustum::Frustum;
pub(crate) use region::{Region, Shape, Space, Volume};

use crate::simd::LANES;

/// Boxes as rows: for each axis, the least coordinates and the greatest.
pub(crate) type BoxRows = [[[f32; LANES]; 2]; 3];

/// Outcodes are worked out for this many vertices at once.
pub(crate) const OUTCODE_LANES: usize = 2 * LANES;

/// One coordinate of that many vertices.
pub(crate) type VertexRow = [f32; OUTCODE_LANES];

/// As an index it needs no bounds check.
#[derive(Clone, Copy)]
pub(crate) enum Axis {
    X,
    Y,
    Z,
}

/// Triangles are tested against a ray this many at once.
pub(crate) const TRIANGLE_LANES: usize = 8;

/// For each corner of that many triangles, its three coordinates.
pub(crate) type Corners<S> = [[fearless_simd::f32x8<S>; 3]; 3];
