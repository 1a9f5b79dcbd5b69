//! The two passes that new geometry cannot avoid. Both count towards the first answer.

use fearless_simd::{dispatch, f32x16, prelude::*};
use glam::Vec3A;

use super::buffers::IndexSlice;
use super::primitives::Primitives;
use crate::math::Bounds;
use crate::simd::{self, LANES, RUN};

/// The number of indices and the largest, or `None` if there is no index buffer.
pub(super) fn measure(indices: IndexSlice) -> Option<(usize, u32)> {
    match indices {
        IndexSlice::Sequential => None,
        IndexSlice::U16(indices) => Some((indices.len(), largest(indices).into())),
        IndexSlice::U32(indices) => Some((indices.len(), largest(indices))),
    }
}

fn largest<T: Copy + Ord + Default>(indices: &[T]) -> T {
    indices.chunks(RUN).map(largest_in_run).max().unwrap_or_default()
}

#[inline(never)]
fn largest_in_run<T: Copy + Ord + Default>(indices: &[T]) -> T {
    dispatch!(simd::level(), _ => indices.iter().fold(T::default(), |most, &index| most.max(index)))
}

/// A box around every finite primitive.
pub(super) fn bounds(primitives: &Primitives) -> Bounds {
    if !primitives.favours_vertices() {
        let each = (0..primitives.count as u32).filter_map(|id| primitives.bounds(id));
        return each.fold(Bounds::EMPTY, Bounds::union);
    }
    let (bulk, done) = match primitives.stride {
        3 => {
            let runs = primitives.floats.chunks(3 * RUN).map(bounds_of_run);
            (runs.fold(Bounds::EMPTY, Bounds::union), primitives.floats.len() / (3 * LANES) * LANES)
        }
        _ => (Bounds::EMPTY, 0),
    };
    let rest = (done..primitives.vertex_count).map(|vertex| primitives.position(vertex as u32));
    let all = rest.filter(|point| point.is_finite()).map(Bounds::point).fold(bulk, Bounds::union);
    if all.min.cmple(all.max).all() { all } else { Bounds::EMPTY }
}

#[inline(never)]
fn bounds_of_run(floats: &[f32]) -> Bounds {
    dispatch!(simd::level(), simd => packed_bounds(simd, floats))
}

/// The bounds of the finite coordinates in whole blocks of vertices.
#[inline(always)]
fn packed_bounds<S: Simd>(simd: S, floats: &[f32]) -> Bounds {
    // Three vectors hold a whole number of vertices, so each lane always sees the same axis.
    let mut lows = [f32x16::splat(simd, f32::INFINITY); 3];
    let mut highs = [f32x16::splat(simd, f32::NEG_INFINITY); 3];
    let (blocks, _) = floats.as_chunks::<{ 3 * LANES }>();
    for block in blocks {
        for part in 0..3 {
            let values = f32x16::from_slice(simd, &block[part * LANES..][..LANES]);
            let finite = values.is_finite();
            lows[part] = finite.select(simd::min(lows[part], values), lows[part]);
            highs[part] = finite.select(simd::max(highs[part], values), highs[part]);
        }
    }
    let (lows, highs) = (lows.map(|part| part.to_array()), highs.map(|part| part.to_array()));
    let corners = lows.as_flattened().chunks(3).zip(highs.as_flattened().chunks(3));
    let boxes = corners
        .map(|(min, max)| Bounds { min: Vec3A::from_slice(min), max: Vec3A::from_slice(max) });
    boxes.fold(Bounds::EMPTY, Bounds::union)
}
