//! The two passes that a new mesh cannot avoid. Both count towards the first answer.

use fearless_simd::{dispatch, f32x16, prelude::*, u32x16};
use glam::Vec3A;

use super::view::MeshView;
use crate::math::Aabb;
use crate::simd::{self, LANES, RUN};

/// The largest index, or 0.
pub(super) fn largest(indices: &[u32]) -> u32 {
    indices.chunks(RUN).map(largest_in_run).max().unwrap_or(0)
}

#[inline(never)]
fn largest_in_run(indices: &[u32]) -> u32 {
    let (blocks, rest) = indices.as_chunks::<LANES>();
    dispatch!(simd::level(), simd => {
        let mut most = u32x16::splat(simd, 0);
        for block in blocks {
            most = most.max(u32x16::from_slice(simd, block));
        }
        most.iter().chain(rest).fold(0, |most, &index| most.max(index))
    })
}

/// A box around every finite primitive, and one around each run of vertices if a scan can use those.
pub(super) fn measure(mesh: &MeshView) -> (Aabb, Vec<Aabb>) {
    if !mesh.favours_vertices() {
        return (Aabb::union_of((0..mesh.count as u32).filter_map(|id| mesh.aabb(id))), Vec::new());
    }
    let runs: Vec<_> = (0..mesh.vertex_count).step_by(RUN).map(|at| run_aabb(mesh, at)).collect();
    (Aabb::union_of(runs.iter().copied()), runs)
}

#[inline(never)]
pub(super) fn run_aabb(mesh: &MeshView, first: usize) -> Aabb {
    let end = mesh.vertex_count.min(first + RUN);
    let packed = if mesh.stride == 3 { &mesh.floats[3 * first..3 * end] } else { &[] };
    let blocks = packed.as_chunks().0;
    let rest = (first + blocks.len() * LANES..end).map(|vertex| mesh.position(vertex as u32));
    let bulk = dispatch!(simd::level(), simd => packed_aabb(simd, blocks));
    rest.filter(|point| point.is_finite()).map(Aabb::point).fold(bulk, Aabb::union)
}

/// The bounds of the finite coordinates.
#[inline(always)]
fn packed_aabb<S: Simd>(simd: S, blocks: &[[f32; 3 * LANES]]) -> Aabb {
    // Three vectors hold a whole number of vertices, so each lane always sees the same axis.
    let mut lows = [f32x16::splat(simd, f32::INFINITY); 3];
    let mut highs = [f32x16::splat(simd, f32::NEG_INFINITY); 3];
    for block in blocks {
        for part in 0..3 {
            let values = f32x16::from_slice(simd, &block[part * LANES..][..LANES]);
            // This turns an infinity into NaN, which fails both comparisons.
            let finite = values.mul_add(0.0, values);
            lows[part] = finite.simd_lt(lows[part]).select(values, lows[part]);
            highs[part] = finite.simd_gt(highs[part]).select(values, highs[part]);
        }
    }
    let (lows, highs) = (lows.map(|part| part.to_array()), highs.map(|part| part.to_array()));
    let corners = lows.as_flattened().chunks(3).zip(highs.as_flattened().chunks(3));
    let corner = Vec3A::from_slice;
    Aabb::union_of(corners.map(|(min, max)| Aabb { min: corner(min), max: corner(max) }))
}
