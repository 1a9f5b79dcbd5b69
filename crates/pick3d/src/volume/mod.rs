//! Conservative tests in f32, many boxes or vertices at a time. They may admit too much, never too little.

mod frustum;
mod ray;
mod region;

pub(crate) use region::{Region, Shape, Space, Volume};

use crate::simd::LANES;

/// Boxes as six rows: the least x, y and z, and then the greatest.
pub(crate) type BoxRows = [[f32; LANES]; 6];

/// Outcodes are worked out for this many vertices at once.
pub(crate) const OUTCODE_LANES: usize = 2 * LANES;

/// Vertices as three rows: x, y and z.
pub(crate) type VertexRows<'a> = [&'a [f32; OUTCODE_LANES]; 3];

/// Triangles are tested against a ray this many at once.
pub(crate) const TRIANGLE_LANES: usize = 8;
