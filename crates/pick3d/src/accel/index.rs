//! The index of a mesh, and how it grows.
//!
//! It starts empty, and queries scan. They then pay for it bit by bit: a small set becomes one tree,
//! and a large one is sorted into buckets. Each bucket is an index again, built when it is reached.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::budget::{Budget, SCANS_PER_TREE};
use super::layout::Layout;
use super::sorter::{Buckets, Members, Sorter, count};
use crate::bvh::{Bvh, MAX_TREE_ITEMS, Quality};
use crate::math::Aabb;
use crate::mesh::MeshView;

/// The first scan does no index work, so that the first answer waits for none.
const FREE_SCANS: u8 = 1;
/// Under this many grids, primitives that still share a bucket are not going to part.
const MAX_GRID_DEPTH: u8 = 3;

#[derive(Clone, Copy)]
pub(crate) struct Policy {
    /// The most primitives in one tree.
    pub tree_items: usize,
    pub is_forgone: bool,
}

impl Policy {
    pub const DEFAULT: Self = Self { tree_items: MAX_TREE_ITEMS, is_forgone: false };
}

pub(crate) struct Index {
    pub(super) built: OnceLock<Built>,
    pub policy: Policy,
    /// The number of indexes above this one.
    depth: u8,
    /// These are dropped once it is built. The lock is held only to copy the pointer.
    pub(super) members: Mutex<Members>,
    /// Whoever builds holds this. A query that finds it held scans, and so never waits.
    work: Mutex<Work>,
    /// Every mesh that has this one's primitives on other positions shares this.
    poses: OnceLock<Arc<Mutex<Sorting>>>,
    pub(super) edits: Option<Box<Edits>>,
}

pub(super) struct Built {
    pub bvh: Bvh,
    /// If there are any, they are the tree's items.
    pub buckets: Box<[Arc<Index>]>,
}

/// What an index keeps once some vertices have been edited.
pub(super) struct Edits {
    pub layout: Arc<Layout>,
    pub boxes: Vec<Aabb>,
}

#[derive(Default)]
struct Work {
    free_scans: u8,
    sorting: Sorting,
    /// Whether to use the sort that the poses share. A mesh that deforms is replaced before it could
    /// finish its own, and the buckets of one pose fit the next well enough.
    is_posed: bool,
}

#[derive(Default)]
struct Sorting {
    sorter: Option<Box<Sorter>>,
    buckets: Option<Buckets>,
}

/// No caller's code runs under these locks, so what they guard is whole even after a panic.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Index {
    pub fn new(policy: Policy) -> Self {
        Self::of(None, policy, 0, FREE_SCANS)
    }

    pub(super) fn of(members: Members, policy: Policy, depth: u8, free_scans: u8) -> Self {
        let (members, work) =
            (Mutex::new(members), Mutex::new(Work { free_scans, ..Work::default() }));
        let (built, poses, edits) = Default::default();
        Self { built, policy, depth, members, work, poses, edits }
    }

    /// An index for the same primitives on new positions.
    pub fn posed(&self) -> Self {
        let shared = self.poses.get_or_init(Arc::default).clone();
        // A refit costs no more than a scan.
        let can_refit = shared.try_lock().is_ok_and(|sorting| sorting.buckets.is_some());
        let free_scans = if can_refit { 0 } else { FREE_SCANS };
        let work = Mutex::new(Work { free_scans, is_posed: true, ..Work::default() });
        Self { work, poses: shared.into(), ..Self::new(self.policy) }
    }

    /// Does the building that falls to a scan of up to `scanned` items. An error names what to scan.
    pub(super) fn advance(
        &self,
        mesh: &MeshView,
        budget: &Budget,
        scanned: usize,
    ) -> Result<&Built, Members> {
        // They are dropped only after `built` is set, so if it is still unset below, these are they.
        let members = lock(&self.members).clone();
        // A short list is so quick to scan that it pays for nothing.
        let pays = scanned >= mesh.count.min(MAX_TREE_ITEMS / 8) && !self.policy.is_forgone;
        let is_wanted = |_: &MutexGuard<Work>| pays && self.built.get().is_none();
        if let Some(mut work) = self.work.try_lock().ok().filter(is_wanted) {
            let count = count(mesh, &members);
            if work.free_scans > 0 {
                work.free_scans -= 1;
            } else if count > self.policy.tree_items || budget.spend(count) {
                self.step(&mut work, mesh, &members, budget.slice(count.min(scanned)));
            }
        }
        self.built.get().ok_or(members)
    }

    /// Builds the tree of a small set, or sorts another `slice` of a large one.
    fn step(&self, work: &mut Work, mesh: &MeshView, members: &Members, slice: usize) {
        if count(mesh, members) <= self.policy.tree_items {
            let ids = members.clone().unwrap_or_else(|| Arc::new((0..mesh.count as u32).collect()));
            let quality = if self.depth == 0 { Quality::High } else { Quality::Fast };
            let bvh = Bvh::over_primitives(mesh, &ids, quality);
            return self.publish(Built { bvh, buckets: Box::default() });
        }
        let poses = self.poses.get().filter(|_| work.is_posed);
        let mut shared = poses.and_then(|poses| poses.try_lock().ok());
        let is_shared = shared.is_some();
        let sorting = shared.as_deref_mut().unwrap_or(&mut work.sorting);
        if let Some(buckets) = &sorting.buckets {
            match buckets.refit(mesh) {
                Some(boxes) => self.publish_buckets(buckets, &boxes, SCANS_PER_TREE),
                None => (*sorting, work.is_posed) = (Sorting::default(), false),
            }
        } else if let Some(buckets) = (sorting.sorter)
            .get_or_insert_with(|| Box::new(self.sorter(mesh, members)))
            .step(mesh, members, slice)
        {
            // A shared sort has seen several poses, so its boxes fit none of them.
            if !is_shared {
                self.publish_buckets(&buckets, &buckets.boxes, 0);
            }
            *sorting = Sorting { sorter: None, buckets: is_shared.then_some(buckets) };
        }
    }

    fn sorter(&self, mesh: &MeshView, members: &Members) -> Sorter {
        Sorter::new(mesh, members, self.policy.tree_items, self.depth < MAX_GRID_DEPTH)
    }

    fn publish_buckets(&self, buckets: &Buckets, boxes: &[Aabb], free_scans: u8) {
        let filled = buckets.members.iter().zip(boxes).filter(|((ids, _), _)| !ids.is_empty());
        let index = |ids: &Arc<Vec<u32>>| {
            Arc::new(Self::of(Some(ids.clone()), self.policy, self.depth + 1, free_scans))
        };
        let (buckets, boxes): (Vec<_>, Vec<_>) =
            filled.map(|((ids, _), &aabb)| (index(ids), aabb)).unzip();
        self.publish(Built { bvh: Bvh::over_boxes(&boxes), buckets: buckets.into() });
    }

    fn publish(&self, built: Built) {
        _ = self.built.set(built);
        *lock(&self.members) = None;
    }

    /// Builds in steps of a few milliseconds while `keep_going` allows. Returns whether it is done.
    pub fn build_while(&self, mesh: &MeshView, keep_going: &mut dyn FnMut() -> bool) -> bool {
        while self.built.get().is_none() && !self.policy.is_forgone {
            if !keep_going() {
                return false;
            }
            let (mut work, members) = (lock(&self.work), lock(&self.members).clone());
            if self.built.get().is_none() {
                self.step(&mut work, mesh, &members, self.policy.tree_items);
            }
        }
        self.buckets().iter().all(|bucket| bucket.build_while(mesh, keep_going))
    }

    /// Finishes it, on every core with the `parallel` feature.
    pub fn build(&self, mesh: &MeshView) {
        #[cfg(feature = "parallel")]
        {
            use rayon::prelude::*;
            // No lock is held here: a waiting rayon thread runs other jobs, which might want it.
            let members = lock(&self.members).clone();
            let is_large = count(mesh, &members) > self.policy.tree_items;
            if is_large && self.built.get().is_none() && !self.policy.is_forgone {
                let buckets = self.sorter(mesh, &members).sort_in_parallel(mesh, &members);
                self.publish_buckets(&buckets, &buckets.boxes, 0);
                *lock(&self.work) = Work::default();
            }
            self.buckets().par_iter().for_each(|bucket| bucket.build(mesh));
        }
        self.build_while(mesh, &mut || true);
    }

    pub(super) fn buckets(&self) -> &[Arc<Self>] {
        self.built.get().map_or(&[], |built| &built.buckets)
    }

    pub fn bytes(&self) -> usize {
        let of = |sorting: &Sorting| {
            sorting.sorter.as_deref().map_or(0, Sorter::bytes)
                + sorting.buckets.as_ref().map_or(0, Buckets::bytes)
        };
        let work = of(&lock(&self.work).sorting);
        let poses = self.poses.get().map_or(0, |poses| of(&lock(poses)));
        let members = lock(&self.members).as_ref().map_or(0, |ids| size_of_val(&ids[..]));
        let buckets = self.buckets().iter().map(|bucket| size_of::<Self>() + bucket.bytes());
        let tree = self.built.get().map_or(0, |built| built.bvh.bytes());
        let edits = self.edits.as_ref().map_or(0, |edits| edits.layout.bytes());
        edits + work + poses + members + tree + buckets.sum::<usize>()
    }
}
