//! Sorting a large set into buckets, in a pass that can pause.
//!
//! Where primitives share vertices, the vertices are sorted first. Nearly every primitive then has
//! all its corners in one bucket, and joins it without a look at their positions.

use std::ops::Range;

use super::TREE_ITEMS;
use super::grid::Grid;
use super::source::{Members, Source};
use crate::geometry::{IndexSlice, Primitives};
use crate::math::Bounds;

/// Small enough to build within a pick, large enough that the tree above stays in cache.
const BUCKET_ITEMS: usize = if cfg!(test) { 24 } else { 2048 };
/// The buckets must fit one tree, even when few items fall into each.
const MAX_PLANNED_BUCKETS: usize = TREE_ITEMS / 4;
/// Under this many grids, items that still share a bucket are not going to part.
const MAX_DEPTH: u8 = 3;
const SAMPLES_PER_BUCKET: usize = 6;
const MIN_SAMPLES: usize = 256;
const NO_BUCKET: u16 = u16::MAX;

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
    /// The number of vertices to sort first, and the buckets of those that are.
    vertex_count: usize,
    bucket_of_vertex: Vec<u16>,
    sorted: usize,
}

impl Sorter {
    pub fn new(source: Source, members: &Members, depth: u8) -> Self {
        let count = members.count(source);
        let buckets = count.div_ceil(BUCKET_ITEMS).min(MAX_PLANNED_BUCKETS);
        let samples = (buckets * SAMPLES_PER_BUCKET).max(MIN_SAMPLES);
        let sample: Vec<Bounds> = spread(samples, count)
            .filter_map(|position| source.bounds(members.get(position)))
            .collect();
        let grid = if depth < MAX_DEPTH { Grid::fit(&sample, buckets) } else { None };
        let shares_vertices = |simplices: &&Primitives| {
            matches!(members, Members::All)
                && grid.is_some()
                && simplices.kind.arity() == 3
                && simplices.vertex_count <= 2 * count
        };
        let vertex_count = source
            .simplices()
            .filter(shares_vertices)
            .map_or(0, |simplices| simplices.vertex_count);
        Self {
            grid,
            run_length: count.div_ceil(buckets),
            bucket_of_cell: vec![NO_BUCKET; grid.map_or(buckets, |grid| grid.cell_count())],
            buckets: Vec::new(),
            vertex_count,
            bucket_of_vertex: Vec::with_capacity(vertex_count),
            sorted: 0,
        }
    }

    /// Sorts `slice` more vertices or items, and returns whether all are now sorted.
    pub fn sort_more(&mut self, source: Source, members: &Members, slice: usize) -> bool {
        let count = members.count(source);
        let end = count.min(self.sorted + slice - self.sort_vertices(source, slice));
        self.sort(source, members, self.sorted..end);
        self.sorted = end;
        end == count
    }

    #[cfg(feature = "parallel")]
    pub fn sort_in_parallel(source: Source, members: &Members, depth: u8) -> Self {
        use rayon::prelude::*;

        let mut blank = Self::new(source, members, depth);
        blank.sort_vertices(source, usize::MAX);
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
        let mut buckets: Vec<_> = other.buckets.into_iter().map(Some).collect();
        for (cell, &bucket) in other.bucket_of_cell.iter().enumerate() {
            // Cells can share a bucket, whose items must come over only once.
            if let Some(theirs) = buckets.get_mut(usize::from(bucket)).and_then(Option::take) {
                let ours = self.bucket_for(cell);
                self.add(ours, theirs.bounds).ids.extend(theirs.ids);
            }
        }
        self
    }

    /// Sorts up to `slice` more, and returns how many that was.
    fn sort_vertices(&mut self, source: Source, slice: usize) -> usize {
        let (Some(grid), Some(simplices)) = (self.grid, source.simplices()) else { return 0 };
        let first = self.bucket_of_vertex.len();
        let count = slice.min(self.vertex_count - first);
        for vertex in first..first + count {
            let position = simplices.position(vertex as u32);
            let bucket = grid.cell_around(position).map_or(NO_BUCKET, |cell| self.bucket_for(cell));
            if bucket != NO_BUCKET {
                self.add(bucket, Bounds::point(position));
            }
            self.bucket_of_vertex.push(bucket);
        }
        count
    }

    fn sort(&mut self, source: Source, members: &Members, positions: Range<usize>) {
        match source
            .simplices()
            .filter(|_| self.vertex_count > 0)
            .map(|simplices| simplices.indices)
        {
            Some(IndexSlice::U32(indices)) => self.sort_triangles(source, indices, positions),
            Some(IndexSlice::U16(indices)) => self.sort_triangles(source, indices, positions),
            _ => positions.for_each(|position| {
                let id = members.get(position);
                self.sort_one(position, id, source.bounds(id));
            }),
        }
    }

    fn sort_triangles<T: Copy + Into<u32>>(
        &mut self,
        source: Source,
        indices: &[T],
        ids: Range<usize>,
    ) {
        const BATCH: usize = 1024;
        let triangles = indices.as_chunks::<3>().0;
        let (mut homes, mut straddling) = (Vec::with_capacity(BATCH), Vec::new());
        // Each loop is tight, so that its cache misses overlap.
        for first in ids.clone().step_by(BATCH) {
            homes.extend(triangles[first..ids.end.min(first + BATCH)].iter().map(|corners| {
                let [a, b, c] = corners.map(|vertex| self.bucket_of_vertex[vertex.into() as usize]);
                std::hint::select_unpredictable((a == b) & (a == c), a, NO_BUCKET)
            }));
            for (id, home) in (first as u32..).zip(homes.drain(..)) {
                match self.buckets.get_mut(usize::from(home)) {
                    Some(bucket) => bucket.ids.push(id),
                    None => straddling.push((id, None)),
                }
            }
            straddling.iter_mut().for_each(|(id, bounds)| *bounds = source.bounds(*id));
            straddling.drain(..).for_each(|(id, bounds)| self.sort_one(id as usize, id, bounds));
        }
    }

    #[inline(always)]
    fn sort_one(&mut self, position: usize, id: u32, bounds: Option<Bounds>) {
        let Some(bounds) = bounds else { return };
        let cell = self
            .grid
            .as_ref()
            .map_or_else(|| position / self.run_length, |grid| grid.cell(&bounds));
        let bucket = self.bucket_for(cell);
        self.add(bucket, bounds).ids.push(id);
    }

    #[inline(always)]
    fn add(&mut self, bucket: u16, bounds: Bounds) -> &mut Bucket {
        let bucket = &mut self.buckets[usize::from(bucket)];
        bucket.bounds = bucket.bounds.union(bounds);
        bucket
    }

    #[inline(always)]
    fn bucket_for(&mut self, cell: usize) -> u16 {
        if self.bucket_of_cell[cell] == NO_BUCKET {
            self.open_bucket(cell);
        }
        self.bucket_of_cell[cell]
    }

    /// Once a tree's worth of buckets is open, further cells share the last.
    #[cold]
    fn open_bucket(&mut self, cell: usize) {
        if self.buckets.len() < TREE_ITEMS {
            self.buckets.push(Bucket { bounds: Bounds::EMPTY, ids: Vec::new() });
        }
        self.bucket_of_cell[cell] = (self.buckets.len() - 1) as u16;
    }

    pub fn into_buckets(self) -> impl Iterator<Item = (Bounds, Vec<u32>)> {
        let filled = self.buckets.into_iter().filter(|bucket| !bucket.ids.is_empty());
        filled.map(|bucket| (bucket.bounds, bucket.ids))
    }

    pub fn bytes(&self) -> usize {
        let ids: usize = self.buckets.iter().map(|bucket| bucket.ids.capacity()).sum();
        let tables = self.bucket_of_cell.len() + self.bucket_of_vertex.capacity();
        ids * size_of::<u32>() + size_of_val(&*self.buckets) + tables * size_of::<u16>()
    }
}

/// Positions below `count` by the golden ratio: an even step would resonate with the rows of a terrain.
fn spread(samples: usize, count: usize) -> impl Iterator<Item = usize> {
    const GOLDEN: u32 = 0x9E37_79B9;
    (0..samples as u32)
        .map(move |step| ((u64::from(step.wrapping_mul(GOLDEN)) * count as u64) >> 32) as usize)
}
