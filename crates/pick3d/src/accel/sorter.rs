//! Sorting a large set of primitives into buckets, in a pass that can pause.
//!
//! Where triangles share vertices, the vertices are sorted first. Nearly every triangle then has all
//! its corners in one bucket, and joins it without a look at their positions. The same lets the
//! buckets be refitted to new positions by little more than a pass over the vertices.

use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use super::grid::Grid;
use crate::math::Aabb;
use crate::mesh::{IndexSlice, Kind, MeshView};

/// A bucket is small enough to build within a pick, and large enough that the tree above stays in cache.
const BUCKETS_IN_A_TREE: usize = 16;
const SAMPLES_PER_BUCKET: usize = 6;
const MIN_SAMPLES: usize = 256;
pub(super) const NO_BUCKET: u16 = u16::MAX;
/// Refitted buckets that overlap this many times as much as they did are no longer worth keeping.
pub(super) const MAX_DECAY: f32 = 4.0;

/// Some of a mesh's primitives by their ids, or `None` for all.
pub(super) type Members = Option<Arc<Vec<u32>>>;

pub(super) fn count(mesh: &MeshView, members: &Members) -> usize {
    members.as_ref().map_or(mesh.count, |ids| ids.len())
}

fn member(members: &Members, position: usize) -> u32 {
    members.as_ref().map_or(position as u32, |ids| ids[position])
}

#[derive(Clone, Default)]
struct Bucket {
    /// The triangles whose vertices are all in this bucket, and the other primitives.
    inner: Vec<u32>,
    outer: Vec<u32>,
}

#[derive(Clone)]
pub(super) struct Sorter {
    /// Without a grid, items are dealt out in runs, in their own order.
    grid: Option<Grid>,
    run_length: usize,
    max_buckets: usize,
    bucket_of_cell: Vec<u16>,
    buckets: Vec<Bucket>,
    boxes: Vec<Aabb>,
    /// The number of vertices to sort first, and the buckets of those that are.
    vertex_count: usize,
    bucket_of_vertex: Vec<u16>,
    sorted: usize,
}

/// The outcome of a sort.
pub(super) struct Buckets {
    pub boxes: Vec<Aabb>,
    /// The ids in each, and how many of the first have all their vertices there.
    pub members: Vec<(Arc<Vec<u32>>, usize)>,
    bucket_of_vertex: Vec<u16>,
}

impl Sorter {
    /// The buckets will fit one tree of `tree_items`.
    pub fn new(mesh: &MeshView, members: &Members, tree_items: usize, uses_grid: bool) -> Self {
        let count = count(mesh, members);
        let buckets = (count / (tree_items / BUCKETS_IN_A_TREE)).clamp(2, tree_items / 4);
        let samples = spread((buckets * SAMPLES_PER_BUCKET).max(MIN_SAMPLES), count);
        let sample: Vec<_> = samples.filter_map(|at| mesh.aabb(member(members, at))).collect();
        let grid = Grid::fit(&sample, buckets, 4 * tree_items).filter(|_| uses_grid);
        let shares_vertices = mesh.kind == Kind::Triangle && mesh.vertex_count <= 2 * count;
        let sorts_vertices = shares_vertices && members.is_none() && grid.is_some();
        let vertex_count = if sorts_vertices { mesh.vertex_count } else { 0 };
        Self {
            grid,
            run_length: count.div_ceil(buckets),
            max_buckets: tree_items,
            bucket_of_cell: vec![NO_BUCKET; grid.map_or(buckets, |grid| grid.cell_count())],
            buckets: Vec::new(),
            boxes: Vec::new(),
            vertex_count,
            bucket_of_vertex: Vec::with_capacity(vertex_count),
            sorted: 0,
        }
    }

    /// Sorts `slice` more vertices or primitives, and returns the buckets once all are sorted.
    pub fn step(&mut self, mesh: &MeshView, members: &Members, slice: usize) -> Option<Buckets> {
        let count = count(mesh, members);
        let end = count.min(self.sorted + slice - self.sort_vertices(mesh, slice));
        self.sort(mesh, members, self.sorted..end);
        self.sorted = end;
        (end == count).then(|| self.finish())
    }

    #[cfg(feature = "parallel")]
    pub fn sort_in_parallel(mut self, mesh: &MeshView, members: &Members) -> Buckets {
        use rayon::prelude::*;

        self.sort_vertices(mesh, usize::MAX);
        let count = count(mesh, members);
        let share = count.div_ceil(rayon::current_num_threads());
        let parts = (0..count.div_ceil(share)).into_par_iter().map(|part| {
            let mut sorter = self.clone();
            sorter.sort(mesh, members, part * share..count.min((part + 1) * share));
            sorter
        });
        let merged = parts.reduce_with(|mut ours, mut theirs| {
            // Cells can share a bucket, whose items are taken so that they come over only once.
            for (cell, &bucket) in theirs.bucket_of_cell.iter().enumerate() {
                if let Some(from) = theirs.buckets.get_mut(usize::from(bucket)) {
                    let to = ours.add(cell, theirs.boxes[usize::from(bucket)]);
                    ours.buckets[to].inner.append(&mut from.inner);
                    ours.buckets[to].outer.append(&mut from.outer);
                }
            }
            ours
        });
        merged.unwrap_or(self).finish()
    }

    fn finish(&mut self) -> Buckets {
        let join = |Bucket { mut inner, outer }| {
            let count = inner.len();
            if count == 0 {
                inner = outer
            } else {
                inner.extend(outer)
            }
            (Arc::new(inner), count)
        };
        let members = self.buckets.drain(..).map(join).collect();
        let (boxes, bucket_of_vertex) = (take(&mut self.boxes), take(&mut self.bucket_of_vertex));
        Buckets { members, boxes, bucket_of_vertex }
    }

    /// Sorts up to `slice` more, and returns how many that was.
    fn sort_vertices(&mut self, mesh: &MeshView, slice: usize) -> usize {
        let (Some(grid), first) = (self.grid, self.bucket_of_vertex.len()) else { return 0 };
        let count = slice.min(self.vertex_count - first);
        for vertex in first..first + count {
            let position = mesh.position(vertex as u32);
            let bucket =
                grid.cell_around(position).map(|cell| self.add(cell, Aabb::point(position)));
            self.bucket_of_vertex.push(bucket.map_or(NO_BUCKET, |bucket| bucket as u16));
        }
        count
    }

    fn sort(&mut self, mesh: &MeshView, members: &Members, positions: Range<usize>) {
        match mesh.indices {
            IndexSlice::U32(all) if self.vertex_count > 0 => self.sort_shared(mesh, all, positions),
            IndexSlice::U16(all) if self.vertex_count > 0 => self.sort_shared(mesh, all, positions),
            _ => positions.for_each(|position| {
                let id = member(members, position);
                self.sort_one(position, id, mesh.aabb(id));
            }),
        }
    }

    fn sort_shared<T: Copy + Into<u32>>(&mut self, mesh: &MeshView, all: &[T], ids: Range<usize>) {
        const BATCH: usize = 1024;
        let triangles = all.as_chunks::<3>().0;
        let (mut buckets, mut outer) = (Vec::with_capacity(BATCH), Vec::new());
        // Each loop is tight, so that its cache misses overlap.
        for first in ids.clone().step_by(BATCH) {
            buckets.extend(triangles[first..ids.end.min(first + BATCH)].iter().map(|corners| {
                let [a, b, c] = corners.map(|vertex| self.bucket_of_vertex[vertex.into() as usize]);
                std::hint::select_unpredictable((a == b) & (a == c), a, NO_BUCKET)
            }));
            for (id, bucket) in (first as u32..).zip(buckets.drain(..)) {
                match self.buckets.get_mut(usize::from(bucket)) {
                    Some(bucket) => bucket.inner.push(id),
                    None => outer.push((id, None)),
                }
            }
            outer.iter_mut().for_each(|(id, aabb)| *aabb = mesh.aabb(*id));
            outer.drain(..).for_each(|(id, aabb)| self.sort_one(id as usize, id, aabb));
        }
    }

    /// A primitive that is not finite is kept too, since new positions may mend it.
    #[inline(always)]
    fn sort_one(&mut self, position: usize, id: u32, aabb: Option<Aabb>) {
        let cell = match &self.grid {
            Some(grid) => aabb.map_or(0, |aabb| grid.cell(&aabb)),
            None => position / self.run_length,
        };
        let bucket = self.add(cell, aabb.unwrap_or(Aabb::EMPTY));
        self.buckets[bucket].outer.push(id);
    }

    /// Grows the box of a cell's bucket. Once a tree's worth are open, further cells share the last.
    #[inline(always)]
    fn add(&mut self, cell: usize, aabb: Aabb) -> usize {
        if self.bucket_of_cell[cell] == NO_BUCKET {
            std::hint::cold_path();
            let count = self.max_buckets.min(self.buckets.len() + 1);
            self.buckets.resize_with(count, Bucket::default);
            self.boxes.resize(count, Aabb::EMPTY);
            self.bucket_of_cell[cell] = (count - 1) as u16;
        }
        let bucket = usize::from(self.bucket_of_cell[cell]);
        self.boxes[bucket] = self.boxes[bucket].union(aabb);
        bucket
    }

    pub fn bytes(&self) -> usize {
        let ids = self.buckets.iter().map(|it| it.inner.capacity() + it.outer.capacity());
        let tables = self.bucket_of_cell.len() + self.bucket_of_vertex.capacity();
        ids.sum::<usize>() * size_of::<u32>() + tables * size_of::<u16>()
    }
}

impl Buckets {
    /// The boxes around new positions, or `None` if the buckets have been pulled apart.
    pub fn refit(&self, mesh: &MeshView) -> Option<Vec<Aabb>> {
        let outer = self.members.iter().map(|(ids, inner)| &ids[*inner..]);
        let mut boxes: Vec<_> =
            outer.map(|ids| Aabb::union_of(ids.iter().filter_map(|&id| mesh.aabb(id)))).collect();
        for (vertex, &bucket) in (0..).zip(&self.bucket_of_vertex) {
            let position = mesh.position(vertex);
            if let Some(aabb) = boxes.get_mut(usize::from(bucket)).filter(|_| position.is_finite())
            {
                *aabb = aabb.union(Aabb::point(position));
            }
        }
        (overlap(&boxes) <= MAX_DECAY * overlap(&self.boxes).max(1.0)).then_some(boxes)
    }

    pub fn bytes(&self) -> usize {
        let ids = self.members.iter().map(|(ids, _)| size_of_val(&ids[..]));
        ids.sum::<usize>() + size_of_val(&*self.bucket_of_vertex)
    }
}

/// How many of the boxes a random ray through them all meets.
pub(super) fn overlap(boxes: &[Aabb]) -> f32 {
    let areas = boxes.iter().filter(|aabb| !aabb.is_empty()).map(Aabb::half_area);
    areas.sum::<f32>() / Aabb::union_of(boxes.iter().copied()).half_area().max(f32::MIN_POSITIVE)
}

/// Positions below `count` by the golden ratio: an even step would resonate with the rows of a terrain.
fn spread(samples: usize, count: usize) -> impl Iterator<Item = usize> {
    const GOLDEN: u32 = 0x9E37_79B9;
    (0..samples as u32)
        .map(move |step| ((u64::from(step.wrapping_mul(GOLDEN)) * count as u64) >> 32) as usize)
}
