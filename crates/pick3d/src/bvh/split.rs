//! Dividing boxes in two by the surface area heuristic (SAH), binned as in Wald (2007) and sampled.

use std::hint::select_unpredictable;

use glam::{Vec3A, Vec4};

use crate::math::{Aabb, ROUNDER, sort_by};
use crate::simd::{inlined, lanes, with_avx};

/// Below this depth splits are halves, so that no input makes a tree deep.
const MAX_SAH_DEPTH: u32 = 32;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Quality {
    /// For the buckets of a large mesh, which are many and have even triangles.
    Fast,
    #[default]
    High,
}

/// A box with a number in its two spare lanes.
#[derive(Clone, Copy)]
pub(super) struct Item {
    min: Vec4,
    max: Vec4,
}

impl Item {
    /// The bits of 1.0 keep each half of the number from being a subnormal float, which is slow.
    pub fn new(aabb: Aabb, number: u32) -> Self {
        let lane = |half: u32| f32::from_bits(1.0_f32.to_bits() | half);
        let (low, high) = (lane(number & 0xFFFF), lane(number >> 16));
        Self { min: aabb.min.extend(low), max: aabb.max.extend(high) }
    }

    pub fn number(&self) -> u32 {
        self.min.w.to_bits() & 0xFFFF | self.max.w.to_bits() << 16
    }

    pub fn aabb(&self) -> Aabb {
        Aabb { min: Vec3A::from_vec4(self.min), max: Vec3A::from_vec4(self.max) }
    }

    fn centre_along(&self, axis: usize) -> f32 {
        self.min.as_ref()[axis] * 0.5 + self.max.as_ref()[axis] * 0.5
    }
}

type Sample<'a> = std::iter::StepBy<std::slice::Iter<'a, Item>>;

/// About `count` of the items. An odd step does not fall in with the pairs that quads make.
pub(super) fn sample(items: &[Item], count: usize) -> Sample<'_> {
    items.iter().step_by((items.len() / count) | 1)
}

/// Reorders at least two items and returns where the second part starts. Neither part is empty.
pub(super) fn split(items: &mut [Item], quality: Quality, depth: u32) -> usize {
    let samples = if quality == Quality::High { 256 } else { (items.len() / 8).clamp(12, 128) };
    let middle = with_avx(inlined!(|| {
        let (axis, plane) = match quality {
            Quality::Fast => cheapest_plane::<8>(sample(items, samples))?,
            Quality::High => cheapest_plane::<16>(sample(items, samples))?,
        };
        (depth < MAX_SAH_DEPTH).then(|| partition(items, axis, plane))
    }));
    middle.filter(|&middle| 0 < middle && middle < items.len()).unwrap_or_else(|| {
        let axis = centres(sample(items, samples)).size().max_position();
        sort_by(items, |a, b| a.centre_along(axis).total_cmp(&b.centre_along(axis)));
        items.len() / 2
    })
}

#[inline(always)]
fn centres(sample: Sample) -> Aabb {
    Aabb::union_of(sample.map(|item| Aabb::point(item.aabb().centre())))
}

#[derive(Clone, Copy)]
struct Bin {
    aabb: Aabb,
    count: f32,
}

impl Bin {
    const EMPTY: Self = Self { aabb: Aabb::EMPTY, count: 0.0 };

    fn add(&mut self, aabb: Aabb, count: f32) {
        *self = Self { aabb: self.aabb.union(aabb), count: self.count + count };
    }

    /// This is NaN when the bin is empty. The padding gives collinear items an area to compare.
    fn cost(&self, unit: f32) -> f32 {
        const PADDING: f32 = 1.0 / 256.0;
        /// Entering a subtree costs about as much as this many items, however few it has.
        const OVERHEAD: f32 = 4.0;
        Aabb { min: Vec3A::ZERO, max: self.aabb.size() * unit + PADDING }.half_area()
            * (self.count + OVERHEAD)
    }
}

#[inline(always)]
fn cheapest_plane<const BINS: usize>(sample: Sample) -> Option<(usize, f32)> {
    let extent = centres(sample.clone());
    let size = extent.size();
    let bins_per_unit = Vec3A::select(size.cmpgt(Vec3A::ZERO), BINS as f32 / size, Vec3A::ZERO);

    let mut bins = [[Bin::EMPTY; BINS]; 3];
    for aabb in sample.map(Item::aabb) {
        let position = ((aabb.centre() - extent.min) * bins_per_unit - 0.5).max(Vec3A::ZERO);
        let position = position.min(Vec3A::splat((BINS - 1) as f32)) + ROUNDER;
        for (bins, bin) in bins.iter_mut().zip(position.to_array()) {
            bins[bin.to_bits() as usize % BINS].add(aabb, 1.0);
        }
    }

    let unit = size.max_element().recip();
    let mut best = (f32::INFINITY, 0);
    for (axis, bins) in bins.iter().enumerate() {
        let mut costs = [0.0; BINS];
        let (mut below, mut above) = (Bin::EMPTY, Bin::EMPTY);
        for step in 1..BINS {
            below.add(bins[step - 1].aabb, bins[step - 1].count);
            above.add(bins[BINS - step].aabb, bins[BINS - step].count);
            costs[step] += below.cost(unit);
            costs[BINS - step] += above.cost(unit);
        }
        for (boundary, &cost) in costs.iter().enumerate().skip(1) {
            best = select_unpredictable(cost < best.0, (cost, axis * BINS + boundary), best);
        }
    }
    let (axis, boundary) = (best.1 / BINS, best.1 % BINS);
    (boundary > 0).then(|| (axis, extent.min[axis] + size[axis] * (boundary as f32 / BINS as f32)))
}

/// This is Lomuto's partition. The sides go into a mask first, since they cannot be predicted.
#[inline(always)]
fn partition(items: &mut [Item], axis: usize, plane: f32) -> usize {
    let (axis, mut middle) = (axis.min(2), 0);
    for first in (0..items.len()).step_by(64) {
        let block = items[first..items.len().min(first + 64)].iter().rev();
        let below =
            block.fold(0, |mask, item| 2 * mask + u64::from(item.centre_along(axis) < plane));
        for lane in lanes(below) {
            (items[middle], items[first + lane]) = (items[first + lane], items[middle]);
            middle += 1;
        }
    }
    middle
}
