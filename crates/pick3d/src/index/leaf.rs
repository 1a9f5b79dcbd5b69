//! Sifting all the primitives of a leaf at once.

use fearless_simd::{f32x4, f32x16, mask32x16, prelude::*, u8x32, u8x64, u16x32, u32x16};

use super::Sieve;
use super::sieve::Line;
use super::tree::{CORNER_BITS, LEAF_SIZE, Leaf};
use crate::simd::LANES;

/// A bit for each primitive whose vertices share no outcode bit.
#[inline(always)]
pub(super) fn straddling<S: Simd>(simd: S, leaf: &Leaf, sieve: &Sieve) -> u64 {
    let low = sieve.outcodes(simd, vertices(simd, leaf, sieve.axes(), 0));
    let high = sieve.outcodes(simd, vertices(simd, leaf, sieve.axes(), LANES));
    let (low, high) = low.narrow(high).split();
    sharing_no_bit(simd, leaf, low.narrow(high))
}

/// [`straddling`], quicker for a line.
#[inline(always)]
pub(super) fn straddling_line<S: Simd>(simd: S, leaf: &Leaf, line: &Line) -> u64 {
    let halves = [vertices(simd, leaf, line.axes(), 0), vertices(simd, leaf, line.axes(), LANES)];
    sharing_no_bit(simd, leaf, line.coarse_outcodes(simd, halves))
}

#[inline(always)]
fn sharing_no_bit<S: Simd>(simd: S, leaf: &Leaf, codes: u8x32<S>) -> u64 {
    let corners = u16x32::from_slice(simd, leaf.corners());
    let mut shared = u8x32::splat(simd, u8::MAX);
    for corner in 0..3 {
        let (low, high) = ((corners >> (corner * CORNER_BITS)) & (LEAF_SIZE as u16 - 1)).split();
        shared &= codes.swizzle_dyn(low.narrow(high));
    }
    shared.simd_eq(0).to_bitmask() & first_lanes(leaf.count)
}

/// A bit for each triangle that a line may cross, and how far on at least.
///
/// This is far stricter than [`straddling`], but only as quick where lanes are cheap to permute.
#[inline(always)]
pub(super) fn crossed<S: Simd>(simd: S, leaf: &Leaf, line: &Line) -> (u64, [f32x16<S>; 2]) {
    leaf.prefetch_ids();
    let low = line.shear(vertices(simd, leaf, line.axes(), 0));
    let high = line.shear(vertices(simd, leaf, line.axes(), LANES));
    let halves: (u32x16<S>, u32x16<S>) = u16x32::from_slice(simd, leaf.corners()).widen();
    let (first, near_first) = line.triangles(simd, corners(halves.0, &low, &high));
    let (second, near_second) = line.triangles(simd, corners(halves.1, &low, &high));
    (
        (first.to_bitmask() | second.to_bitmask() << LANES) & first_lanes(leaf.count),
        [near_first, near_second],
    )
}

/// [`crossed`] for the triangles in four slots.
#[inline(always)]
pub(super) fn crossed_among<S: Simd>(
    simd: S,
    leaf: &Leaf,
    line: &Line,
    slots: [usize; 4],
) -> (u64, f32x4<S>) {
    let [first, second, third, fourth] = slots;
    let vertices = [
        leaf.vertices_of(first),
        leaf.vertices_of(second),
        leaf.vertices_of(third),
        leaf.vertices_of(fourth),
    ];
    let mut corners = [[f32x4::splat(simd, 0.0); 3]; 3];
    for (corner, coordinates) in corners.iter_mut().enumerate() {
        for (coordinate, axis) in coordinates.iter_mut().zip(line.axes()) {
            let row = leaf.row(axis);
            *coordinate = f32x4::from_fn(
                simd,
                #[inline(always)]
                |lane| row[vertices[lane][corner]],
            );
        }
        *coordinates = line.shear(*coordinates);
    }
    let (crossed, distances) = line.triangles(simd, corners);
    (crossed.to_bitmask(), distances)
}

/// Looks up the coordinates of each corner.
#[inline(always)]
fn corners<S: Simd>(
    packed: u32x16<S>,
    low: &[f32x16<S>; 3],
    high: &[f32x16<S>; 3],
) -> [[f32x16<S>; 3]; 3] {
    let mut corners = [*low; 3];
    for (corner, coordinates) in (0..).zip(&mut corners) {
        let vertices = (packed >> (corner * CORNER_BITS)) & (LEAF_SIZE as u32 - 1);
        let bytes: u8x64<S> = (vertices * 0x0404_0404 + 0x0302_0100).bitcast();
        for axis in 0..3 {
            coordinates[axis] = low[axis].concat_swizzle_dyn(high[axis], bytes);
        }
    }
    corners
}

#[inline(always)]
fn vertices<S: Simd>(simd: S, leaf: &Leaf, axes: [usize; 3], first: usize) -> [f32x16<S>; 3] {
    // The words after a row are often subnormal as floats, which would slow the multiplications.
    let used = mask32x16::from_bitmask(simd, first_lanes(leaf.vertex_count) >> first);
    let mut rows = [f32x16::splat(simd, 0.0); 3];
    for (row, axis) in rows.iter_mut().zip(axes) {
        *row = used.select(f32x16::from_slice(simd, &leaf.row(axis)[first..][..LANES]), *row);
    }
    rows
}

#[inline(always)]
pub(super) fn first_lanes(count: usize) -> u64 {
    (1 << count) - 1
}
