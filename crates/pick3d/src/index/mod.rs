//! The spatial index. It only ever narrows the candidates, so it cannot change an answer.
//!
//! An [`Index`] starts empty and is searched by a scan. Searches then pay for it bit by bit: a small
//! set becomes one tree; a large one is sorted into the buckets of a grid, and each bucket is an
//! `Index` again, built when a search first reaches it.

mod build;
mod grid;
mod leaf;
mod scan;
mod search;
mod sieve;
mod simplices;
mod sorter;
mod source;
mod split;
mod stack;
mod sweep;
mod tree;

use std::cell::Cell;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

pub(crate) use search::search;
pub(crate) use sieve::{Region, Sieve};
use sorter::Sorter;
use source::Members;
pub(crate) use source::{Indexed, Source};
pub(crate) use sweep::{Sweep, sweep};
use tree::Tree;
pub(crate) use tree::{LEAF_SIZE, Leaf, MAX_ITEMS};

use crate::math::Bounds;

/// The most items in one tree. Tests use a small one, to reach nested grids with small scenes.
pub(crate) const TREE_ITEMS: usize = if cfg!(test) { 96 } else { 1 << 15 };

/// Scans before any index work. Geometry that changes every frame is then never indexed at all.
const FREE_SCANS: u8 = 2;

/// The number of searches that share the sorting of a large set's items.
const SORTING_SLICES: usize = 5;

/// Building a tree takes about as long as this many scans of its items.
const SCANS_PER_TREE: usize = 6;

/// How many items a query may still put into trees, so that no single one stalls.
pub(crate) struct Budget {
    items: Cell<usize>,
    sorts_at_once: bool,
}

impl Budget {
    #[inline]
    pub fn for_query() -> Self {
        Self { items: Cell::new(TREE_ITEMS / 2), sorts_at_once: false }
    }

    /// An area takes time in proportion to what it covers anyway, so it may build more.
    pub fn for_area() -> Self {
        Self { items: Cell::new(TREE_ITEMS * 8), sorts_at_once: true }
    }

    /// Whether a tree of this many items may be built.
    ///
    /// A refusal means a scan, which earns a share of the tree: a query that is slow anyway builds more.
    fn spend(&self, items: usize) -> bool {
        let left = self.items.get();
        // The first may overdraw, or a large tree could never be built.
        let affords = left >= items.min(TREE_ITEMS / 2);
        self.items.set(if affords {
            left.saturating_sub(items)
        } else {
            left + items / SCANS_PER_TREE
        });
        affords
    }
}

pub(crate) struct Index {
    built: OnceLock<Built>,
    pending: Mutex<Pending>,
}

struct Built {
    tree: Tree,
    /// If there are any, the tree's items are these.
    buckets: Box<[Index]>,
    /// Those of them that are too large for one tree.
    crowded: Box<[(usize, Bounds)]>,
}

#[derive(Default)]
struct Pending {
    members: Members,
    sorter: Option<Box<Sorter>>,
    free_scans: u8,
    /// The number of grids above this index.
    depth: u8,
    forgone: bool,
}

/// What there is to search.
enum State<'a> {
    Built(&'a Built),
    Unbuilt(Members),
}

impl Default for Index {
    fn default() -> Self {
        Self::waiting(Pending { free_scans: FREE_SCANS, ..Pending::default() })
    }
}

impl Index {
    /// An index that is never built.
    pub fn forgone() -> Self {
        Self::waiting(Pending { forgone: true, ..Pending::default() })
    }

    /// An index of some of the items, for the searches of one query.
    pub fn among(ids: Vec<u32>) -> Self {
        let (members, free_scans) = (Members::Listed(Arc::new(ids)), SCANS_PER_TREE as u8);
        Self::waiting(Pending { members, free_scans, ..Pending::default() })
    }

    /// An empty index with the same policy.
    pub fn restarted(&self) -> Self {
        if self.pending().forgone { Self::forgone() } else { Self::default() }
    }

    fn waiting(pending: Pending) -> Self {
        Self { built: OnceLock::new(), pending: Mutex::new(pending) }
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        // No caller's code runs under this lock.
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether no work has been done that a change of the items would spoil.
    #[inline]
    pub fn is_blank(&mut self) -> bool {
        self.built.get().is_none()
            && self.pending.get_mut().is_ok_and(|pending| pending.sorter.is_none())
    }

    /// Whether a search would scan more items than a tree holds, given which boxes it reaches.
    pub fn is_unsorted(&self, items: usize, reaches: &dyn Fn(&Bounds) -> bool) -> bool {
        items > TREE_ITEMS
            && self.built.get().is_none_or(|built| {
                built.crowded.iter().any(|(at, bounds)| {
                    reaches(bounds) && built.buckets[*at].is_unsorted(items, reaches)
                })
            })
    }

    /// Forgets any work done, and any scans counted.
    #[inline]
    pub fn reset(&mut self) {
        if !(self.is_blank()
            && self.pending.get_mut().is_ok_and(|pending| pending.free_scans == FREE_SCANS))
        {
            *self = Self::default();
        }
    }

    /// Does the share of the building that falls to one search.
    #[cold]
    fn advance(&self, source: Source, budget: &Budget) -> State<'_> {
        let mut pending = self.pending();
        if self.built.get().is_none() && !pending.forgone {
            let count = pending.members.count(source);
            if pending.free_scans > 0 {
                pending.free_scans -= 1;
            } else if count > TREE_ITEMS || budget.spend(count) {
                let slice = if budget.sorts_at_once { MAX_ITEMS } else { count / SORTING_SLICES };
                self.step(&mut pending, source, slice.max(TREE_ITEMS));
            }
        }
        self.built.get().map_or_else(|| State::Unbuilt(pending.members.clone()), State::Built)
    }

    /// Builds the tree of a small set, or sorts another `slice` items of a large one.
    fn step(&self, pending: &mut Pending, source: Source, slice: usize) {
        let Pending { members, sorter, depth, .. } = pending;
        if members.count(source) <= TREE_ITEMS {
            let built = Built {
                tree: build::over(source, members),
                buckets: Box::default(),
                crowded: Box::default(),
            };
            return self.publish(pending, built);
        }
        let mut sorting =
            sorter.take().unwrap_or_else(|| Box::new(Sorter::new(source, members, *depth)));
        if sorting.sort_more(source, members, slice) {
            let built = Built::from_buckets(*sorting, *depth);
            self.publish(pending, built);
        } else {
            *sorter = Some(sorting);
        }
    }

    fn publish(&self, pending: &mut Pending, built: Built) {
        self.built.get_or_init(|| built);
        *pending = Pending::default();
    }

    /// Builds in steps of a millisecond or two while `keep_going` allows. Returns whether it is done.
    pub fn build_while(&self, source: Source, keep_going: &mut dyn FnMut() -> bool) -> bool {
        loop {
            if let Some(built) = self.built.get() {
                return built.buckets.iter().all(|bucket| bucket.build_while(source, keep_going));
            }
            if self.pending().forgone {
                return true;
            }
            if !keep_going() {
                return false;
            }
            let mut pending = self.pending();
            if self.built.get().is_none() {
                self.step(&mut pending, source, TREE_ITEMS);
            }
        }
    }

    #[cfg(not(feature = "parallel"))]
    pub fn build(&self, source: Source) {
        self.build_while(source, &mut || true);
    }

    #[cfg(feature = "parallel")]
    pub fn build(&self, source: Source) {
        use rayon::prelude::*;

        let pending = self.pending();
        let (members, depth) = (pending.members.clone(), pending.depth);
        let needs_sorting =
            self.built.get().is_none() && !pending.forgone && members.count(source) > TREE_ITEMS;
        // A waiting rayon thread runs other jobs, which might want this lock.
        drop(pending);
        if needs_sorting {
            let built =
                Built::from_buckets(Sorter::sort_in_parallel(source, &members, depth), depth);
            self.publish(&mut self.pending(), built);
        }
        match self.built.get() {
            Some(built) => built.buckets.par_iter().for_each(|bucket| bucket.build(source)),
            None => _ = self.build_while(source, &mut || true),
        }
    }

    pub fn bytes(&self) -> usize {
        let Some(built) = self.built.get() else {
            let pending = self.pending();
            return pending.members.bytes()
                + pending.sorter.as_ref().map_or(0, |sorter| sorter.bytes());
        };
        built.tree.bytes()
            + built.buckets.iter().map(|bucket| size_of::<Self>() + bucket.bytes()).sum::<usize>()
    }
}

impl Built {
    fn from_buckets(sorter: Sorter, depth: u8) -> Self {
        let (bounds, members): (Vec<_>, Vec<Vec<u32>>) = sorter.into_buckets().unzip();
        let bucket = |ids| {
            let members = Members::Listed(Arc::new(ids));
            Index::waiting(Pending { members, depth: depth + 1, ..Pending::default() })
        };
        let is_crowded = |&(at, _): &(usize, Bounds)| members[at].len() > TREE_ITEMS;
        Self {
            crowded: bounds.iter().copied().enumerate().filter(is_crowded).collect(),
            tree: build::over(Source::Boxes(&bounds), &Members::All),
            buckets: members.into_iter().map(bucket).collect(),
        }
    }
}
