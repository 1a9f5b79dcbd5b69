//! How much of the building one query pays for, so that none stalls.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use crate::bvh::MAX_TREE_ITEMS;

/// Building a tree takes about as long as this many scans of its items.
pub(super) const SCANS_PER_TREE: u8 = 12;

/// The number of scans that share the sorting of a large set, unless its slices would be too large.
const SORTING_SLICES: usize = 5;

pub(crate) struct Budget {
    /// The items that may still go into trees.
    items: Cell<usize>,
    /// The most items that are sorted beside one scan.
    slice: usize,
    slices: usize,
    /// A snap is many traversals, one for each spot that might be hidden. So it scans a large set
    /// once, and lists here what is within its reach.
    shortlists: RefCell<Vec<(SetKey, Arc<Vec<u32>>)>>,
}

/// The address of an index, and the instance that it is searched for.
type SetKey = (usize, u64);

impl Budget {
    pub fn for_pointer() -> Self {
        let (items, shortlists) = (Cell::new(MAX_TREE_ITEMS / 2), RefCell::default());
        Self { items, slice: 1 << 20, slices: SORTING_SLICES, shortlists }
    }

    /// An area takes time in proportion to what it covers anyway, so it may build more.
    pub fn for_area() -> Self {
        let items = Cell::new(MAX_TREE_ITEMS * 8);
        Self { items, slice: 1 << 22, slices: 1, ..Self::for_pointer() }
    }

    pub(super) fn shortlist(&self, key: SetKey) -> Option<Arc<Vec<u32>>> {
        self.shortlists.borrow().iter().find(|it| it.0 == key).map(|it| it.1.clone())
    }

    /// Keeps a shortlist of a set of `count`, unless it is too long to save anything.
    pub(super) fn keep(&self, key: SetKey, ids: Vec<u32>, count: usize) -> Arc<Vec<u32>> {
        let ids = Arc::new(ids);
        self.shortlists.borrow_mut().extend((ids.len() < count / 8).then(|| (key, ids.clone())));
        ids
    }

    /// How much sorting may go with a scan of this many items.
    pub(super) fn slice(&self, items: usize) -> usize {
        items.div_ceil(self.slices).min(self.slice)
    }

    /// Whether a tree of this many items may be built.
    ///
    /// A refusal means a scan, which earns a share of the tree: a query that is slow anyway builds more.
    pub(super) fn spend(&self, items: usize) -> bool {
        let left = self.items.get();
        // The first tree may overdraw, or a large one could never be built.
        let affords = left >= items.min(MAX_TREE_ITEMS / 2);
        let earned = left + items / usize::from(SCANS_PER_TREE);
        self.items.set(if affords { left.saturating_sub(items) } else { earned });
        affords
    }
}
