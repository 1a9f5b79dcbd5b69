//! The children that a search has yet to visit.

use super::tree::{Link, NODE_CHILDREN};

/// Small, since each search clears one. A search that fills it goes on with another.
const CAPACITY: usize = if cfg!(test) { NODE_CHILDREN } else { 2 * NODE_CHILDREN };

/// A child and how far on it begins, ordered by that.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry(u64);

impl Entry {
    /// Distances are not negative, so their bits sort as they do.
    #[inline(always)]
    pub fn new(distance: f32, link: Link) -> Self {
        Self(u64::from(distance.to_bits()) << 32 | u64::from(link.0))
    }

    #[inline(always)]
    pub fn link(self) -> Link {
        Link(self.0 as u32)
    }
}

pub(super) type Entries = [Entry; CAPACITY];

/// The entries lie apart, which leaves the length in a register.
pub(super) struct Stack<'a> {
    entries: &'a mut Entries,
    len: usize,
}

impl<'a> Stack<'a> {
    #[inline(always)]
    pub fn new(entries: &'a mut Entries) -> Self {
        Self { entries, len: 0 }
    }

    /// Whether all but one of a node's children would fit.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.len + NODE_CHILDREN - 1 <= CAPACITY
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry) {
        self.entries[self.len] = entry;
        self.len += 1;
    }

    /// Drops entries until one begins no further on than `limit`.
    #[inline(always)]
    pub fn pop_within(&mut self, limit: f32) -> Option<Link> {
        loop {
            self.len = self.len.checked_sub(1)?;
            let entry = self.entries[self.len];
            if f32::from_bits((entry.0 >> 32) as u32) <= limit {
                return Some(entry.link());
            }
        }
    }
}
