//! Dividing items in two by the surface area heuristic, binned (Wald 2007) and sampled.

use glam::{Vec3A, Vec4};

use crate::math::{Bounds, select_nth_by};
use crate::simd::with_avx;

const BINS: usize = 8;
const MIN_SAMPLES: usize = 24;
const MAX_SAMPLES: usize = 256;

/// A box with a small number riding in the spare lane of its minimum.
#[derive(Clone, Copy)]
pub(super) struct Item {
    min: Vec4,
    max: Vec3A,
}

/// The bits of 1.0. Without them the number would be a subnormal float, on which arithmetic is slow.
const ONE: u32 = 0x3F80_0000;

impl Item {
    #[inline]
    pub fn new(bounds: Bounds, number: usize) -> Self {
        Self { min: bounds.min.extend(f32::from_bits(ONE | number as u32)), max: bounds.max }
    }

    #[inline]
    pub fn number(&self) -> usize {
        (self.min.w.to_bits() & !ONE) as usize
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds { min: Vec3A::from_vec4(self.min), max: self.max }
    }

    #[inline]
    fn centre_along(&self, axis: usize) -> f32 {
        self.min.as_ref()[axis] * 0.5 + self.max.as_ref()[axis] * 0.5
    }
}

/// Reorders at least two items and returns where the second part starts. Neither part is empty.
pub(super) fn by_area(items: &mut [Item]) -> usize {
    let middle = with_avx(
        #[inline(always)]
        || {
            let (axis, plane) = cheapest_plane(items)?;
            Some(partition(items, axis, plane))
        },
    )
    .unwrap_or(0);
    if middle == 0 || middle == items.len() { in_half(items) } else { middle }
}

/// Like [`by_area`], but into equal parts, which bounds the depth on any input.
pub(super) fn in_half(items: &mut [Item]) -> usize {
    let axis = centres(items.iter()).size().max_position();
    let middle = items.len() / 2;
    select_nth_by(items, middle, |a, b| a.centre_along(axis).total_cmp(&b.centre_along(axis)));
    middle
}

#[inline(always)]
fn centres<'a>(items: impl Iterator<Item = &'a Item>) -> Bounds {
    items.map(|item| Bounds::point(item.bounds().centre())).fold(Bounds::EMPTY, Bounds::union)
}

#[derive(Clone, Copy)]
struct Bin {
    bounds: Bounds,
    count: f32,
}

impl Bin {
    const EMPTY: Self = Self { bounds: Bounds::EMPTY, count: 0.0 };

    #[inline]
    fn add(&mut self, bounds: Bounds, count: f32) {
        *self = Self { bounds: self.bounds.union(bounds), count: self.count + count };
    }

    /// NaN when empty. The padding gives flat and collinear items an area to compare.
    #[inline]
    fn cost(&self, unit: f32) -> f32 {
        const PADDING: f32 = 1.0 / 64.0;
        let size = self.bounds.size() * unit + PADDING;
        Bounds { min: Vec3A::ZERO, max: size }.half_area() * self.count
    }
}

#[inline(always)]
fn cheapest_plane(items: &[Item]) -> Option<(usize, f32)> {
    let samples = (items.len() / 8).clamp(MIN_SAMPLES, MAX_SAMPLES);
    // An odd step does not fall in with the pairs of triangles that quads make.
    let sample = items.iter().step_by((items.len() / samples) | 1);
    let extent = centres(sample.clone());
    let size = extent.size();
    let bins_per_unit = Vec3A::select(size.cmpgt(Vec3A::ZERO), BINS as f32 / size, Vec3A::ZERO);

    let mut bins = [[Bin::EMPTY; BINS]; 3];
    for bounds in sample.map(Item::bounds) {
        /// Adding this leaves the integer part in the low bits.
        const FLOOR: f32 = (1 << 23) as f32;
        let position = ((bounds.centre() - extent.min) * bins_per_unit - 0.5).max(Vec3A::ZERO);
        let position = position.min(Vec3A::splat((BINS - 1) as f32)) + FLOOR;
        for (bins, bin) in bins.iter_mut().zip(position.to_array()) {
            bins[bin.to_bits() as usize % BINS].add(bounds, 1.0);
        }
    }

    let unit = size.max_element().recip();
    let (mut least, mut best) = (f32::INFINITY, 0);
    for (axis, bins) in bins.iter().enumerate() {
        let mut costs = [0.0; BINS];
        let (mut below, mut above) = (Bin::EMPTY, Bin::EMPTY);
        for step in 1..BINS {
            below.add(bins[step - 1].bounds, bins[step - 1].count);
            above.add(bins[BINS - step].bounds, bins[BINS - step].count);
            costs[step] += below.cost(unit);
            costs[BINS - step] += above.cost(unit);
        }
        for (boundary, &cost) in costs.iter().enumerate().skip(1) {
            (least, best) = std::hint::select_unpredictable(
                cost < least,
                (cost, axis * BINS + boundary),
                (least, best),
            );
        }
    }
    let (axis, boundary) = (best / BINS, best % BINS);
    (boundary > 0).then(|| (axis, extent.min[axis] + size[axis] * (boundary as f32 / BINS as f32)))
}

/// Lomuto's partition, without a branch: which side an item goes to cannot be predicted.
#[inline(always)]
fn partition(items: &mut [Item], axis: usize, plane: f32) -> usize {
    let axis = axis.min(2);
    let mut middle = 0;
    for next in 0..items.len() {
        let below = items[next].centre_along(axis) < plane;
        items.swap(middle, next);
        middle += usize::from(below);
    }
    middle
}
