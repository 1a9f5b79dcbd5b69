//! Sorting a large set into buckets, in one pass that can pause.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec3A, Vec4};

use super::TREE_ITEMS;
use super::source::{Members, Source};
use crate::math::Bounds;

/// Small enough to build within a pick, large enough that the tree above stays in cache.
const BUCKET_ITEMS: usize = if cfg!(test) { 24 } else { 2048 };
const MAX_CELLS: usize = if cfg!(test) { 64 } else { 1 << 17 };
/// The buckets must fit one tree, even when few items fall into each.
const MAX_PLANNED_BUCKETS: usize = TREE_ITEMS / 4;
/// Under this many grids, items that still share a bucket are not going to part.
const MAX_DEPTH: u8 = 3;
const SAMPLES_PER_BUCKET: usize = 6;
const MIN_SAMPLES: usize = 256;
/// One sample in this many is ignored at each end of an axis, so that strays do not stretch the grid.
const STRAY_SHARE: usize = 128;
/// An item this many times the median size is kept apart if it is also larger than a cell.
const OVERSIZE: f32 = 4.0;

#[derive(Clone, Copy)]
struct Grid {
    first_centre: Vec3A,
    cells_per_unit: f32,
    last_cell: Vec3A,
    oversize: f32,
}

impl Grid {
    fn new(extent: &Bounds, cell_size: f32, median_size: f32) -> Self {
        Self {
            first_centre: extent.min + 0.5 * cell_size,
            cells_per_unit: cell_size.recip(),
            last_cell: ((extent.size() / cell_size).ceil() - 1.0).max(Vec3A::ZERO),
            oversize: cell_size.max(OVERSIZE * median_size),
        }
    }

    /// Shrinks the cells until the sample fills about `buckets` of them. `None` if it has no extent.
    fn fit(sample: &[Bounds], buckets: usize) -> Option<Self> {
        let strays = sample.len() / STRAY_SHARE;
        let last = sample.len().checked_sub(1)?;
        let ranked = |rank: usize, measure: &dyn Fn(&Bounds) -> f32| {
            let mut values: Vec<f32> = sample.iter().map(measure).collect();
            *values.select_nth_unstable_by(rank, f32::total_cmp).1
        };
        let corner =
            |rank| Vec3A::from([0, 1, 2].map(|axis| ranked(rank, &|item| item.centre()[axis])));
        let extent = Bounds { min: corner(strays), max: corner(last - strays) };
        let median_size = ranked(last / 2, &|item| item.size().max_element());

        let mut cell_size = extent.size().max_element() * 0.5;
        let mut best = None;
        while cell_size.is_normal() && cell_size.recip().is_normal() {
            let grid = Self::new(&extent, cell_size, median_size);
            if grid.cell_count() > MAX_CELLS {
                break;
            }
            best = Some(grid);
            let shortfall = buckets as f32 / grid.occupied(sample) as f32;
            if shortfall < 1.25 {
                break;
            }
            // The cube root never overshoots, whether the items fill a volume or lie on a surface.
            cell_size /= shortfall.cbrt().min(2.0);
        }
        best
    }

    fn occupied(&self, sample: &[Bounds]) -> usize {
        let mut seen = vec![false; self.cell_count()];
        sample.iter().filter(|item| !std::mem::replace(&mut seen[self.cell(item)], true)).count()
    }

    /// With one more cell, the first, for oversized items.
    fn cell_count(&self) -> usize {
        ((self.last_cell + 1.0).element_product() as usize).saturating_add(1)
    }

    #[inline(always)]
    fn cell(&self, item: &Bounds) -> usize {
        /// Adding this leaves the nearest integer in the low bits.
        const ROUND: f32 = (1 << 23) as f32;
        if item.size().cmpgt(Vec3A::splat(self.oversize)).any() {
            return 0;
        }
        let position = (item.centre() - self.first_centre) * self.cells_per_unit;
        let rounded = position.max(Vec3A::ZERO).min(self.last_cell) + ROUND;
        let counts = self.last_cell + 1.0;
        let strides = Vec3A::from_vec4(Vec4::new(1.0, counts.x, counts.x * counts.y, 0.0));
        1 + ((rounded - ROUND).dot(strides) + ROUND).to_bits() as usize % (1 << 23)
    }
}

#[derive(Clone)]
struct Bucket {
    bounds: Bounds,
    ids: Vec<u32>,
}

#[derive(Clone)]
pub(super) struct Sorter {
    /// Without one, items are dealt out in runs, in their own order.
    grid: Option<Grid>,
    run_length: usize,
    bucket_of_cell: Vec<u16>,
    buckets: Vec<Bucket>,
    sorted: usize,
}

const NO_BUCKET: u16 = u16::MAX;

impl Sorter {
    pub fn new(source: Source, members: &Members, depth: u8) -> Self {
        let count = members.count(source);
        let buckets = count.div_ceil(BUCKET_ITEMS).min(MAX_PLANNED_BUCKETS);
        let samples = (buckets * SAMPLES_PER_BUCKET).max(MIN_SAMPLES);
        let sample: Vec<Bounds> = spread(samples, count)
            .filter_map(|position| source.bounds(members.get(position)))
            .collect();
        let grid = if depth < MAX_DEPTH { Grid::fit(&sample, buckets) } else { None };
        Self {
            grid,
            run_length: count.div_ceil(buckets),
            bucket_of_cell: vec![NO_BUCKET; grid.map_or(buckets, |grid| grid.cell_count())],
            buckets: Vec::new(),
            sorted: 0,
        }
    }

    /// Returns whether every item is now sorted.
    pub fn sort_more(&mut self, source: Source, members: &Members, slice: usize) -> bool {
        let count = members.count(source);
        let end = count.min(self.sorted + slice);
        self.sort(source, members, self.sorted..end);
        self.sorted = end;
        end == count
    }

    #[cfg(feature = "parallel")]
    pub fn sort_in_parallel(source: Source, members: &Members, depth: u8) -> Self {
        use rayon::prelude::*;

        let blank = Self::new(source, members, depth);
        let count = members.count(source);
        let share = count.div_ceil(rayon::current_num_threads());
        let parts = (0..count.div_ceil(share)).into_par_iter().map(|part| {
            let mut sorter = blank.clone();
            sorter.sort(source, members, part * share..count.min((part + 1) * share));
            sorter
        });
        parts.reduce_with(Self::merged).unwrap_or(blank)
    }

    #[cfg(feature = "parallel")]
    fn merged(mut self, other: Self) -> Self {
        for (cell, &bucket) in other.bucket_of_cell.iter().enumerate() {
            if let Some(theirs) = other.buckets.get(usize::from(bucket)) {
                let ours = self.bucket(cell);
                ours.bounds = ours.bounds.union(theirs.bounds);
                ours.ids.extend(&theirs.ids);
            }
        }
        self
    }

    fn sort(&mut self, source: Source, members: &Members, positions: Range<usize>) {
        let (grid, run_length) = (self.grid, self.run_length);
        for position in positions {
            let id = members.get(position);
            let Some(bounds) = source.bounds(id) else { continue };
            let bucket = self.bucket(
                grid.as_ref().map_or_else(|| position / run_length, |grid| grid.cell(&bounds)),
            );
            bucket.bounds = bucket.bounds.union(bounds);
            bucket.ids.push(id);
        }
    }

    #[inline(always)]
    fn bucket(&mut self, cell: usize) -> &mut Bucket {
        if self.bucket_of_cell[cell] == NO_BUCKET {
            self.open_bucket(cell);
        }
        &mut self.buckets[usize::from(self.bucket_of_cell[cell])]
    }

    /// Once a tree's worth of buckets is open, further cells share the last.
    #[cold]
    fn open_bucket(&mut self, cell: usize) {
        if self.buckets.len() < TREE_ITEMS {
            self.buckets.push(Bucket { bounds: Bounds::EMPTY, ids: Vec::new() });
        }
        self.bucket_of_cell[cell] = (self.buckets.len() - 1) as u16;
    }

    pub fn into_buckets(self) -> impl Iterator<Item = (Bounds, Members)> {
        self.buckets
            .into_iter()
            .map(|bucket| (bucket.bounds, Members::Listed(Arc::new(bucket.ids))))
    }

    pub fn bytes(&self) -> usize {
        let ids: usize = self.buckets.iter().map(|bucket| bucket.ids.capacity()).sum();
        ids * size_of::<u32>() + size_of_val(&*self.buckets) + size_of_val(&*self.bucket_of_cell)
    }
}

/// Positions below `count` by the golden ratio: an even step would resonate with the rows of a terrain.
fn spread(samples: usize, count: usize) -> impl Iterator<Item = usize> {
    const GOLDEN: u32 = 0x9E37_79B9;
    (0..samples as u32)
        .map(move |step| ((u64::from(step.wrapping_mul(GOLDEN)) * count as u64) >> 32) as usize)
}
