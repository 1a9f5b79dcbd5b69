//! Finding the items that a region may touch, nearest first where there is a tree.

use fearless_simd::{dispatch, f32x16, mask32x16, prelude::*, u32x16};

use super::leaf::{self, first_lanes};
use super::stack::{Entries, Entry, Stack};
use super::tree::{Child, LEAF_SIZE, Leaf, Link, Node};
use super::{Budget, Built, Index, Indexed, Sieve, State, scan};
use crate::geometry::Primitive;
use crate::simd::{self, LANES};

/// Receives each candidate, and may narrow the sieve for the rest.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&Primitive, &mut Sieve);

/// Calls `visit` once for every item that the sieve's region touches, and for some that it nearly does.
#[inline]
pub(crate) fn search(items: &dyn Indexed, sieve: &mut Sieve, budget: &Budget, visit: Visit) {
    let mut search = Search { items, sieve, budget, visit, has_offered: false };
    let index = items.index();
    if let Some(built) = index.built.get().or_else(|| search.build_or_scan(index))
        && let Some(root) = built.tree.root
    {
        dispatch!(simd::level(), simd => search.descend(simd, built, root));
    }
}

struct Search<'a, 'v> {
    items: &'a dyn Indexed,
    sieve: &'a mut Sieve,
    budget: &'a Budget,
    visit: Visit<'v>,
    /// Until then the limit cuts little, and a lone candidate is not worth measuring against it.
    has_offered: bool,
}

impl Search<'_, '_> {
    #[inline(never)]
    fn build_or_scan<'i>(&mut self, index: &'i Index) -> Option<&'i Built> {
        let source = self.items.source();
        match index.advance(source, self.budget) {
            State::Built(built) => return Some(built),
            State::Unbuilt(members) => scan::scan(source, &members, self.sieve, self.visit),
        }
        None
    }

    #[inline(never)]
    fn item(&mut self, id: u32) {
        (self.visit)(&self.items.source().item(id), self.sieve);
    }

    /// Kept out of the vector code, where the compiler would fetch the corners with a slow gather.
    #[inline(never)]
    fn offer(&mut self, leaf: &Leaf, slot: usize) {
        self.has_offered = true;
        (self.visit)(&leaf.primitive(slot), self.sieve);
    }

    /// Recurses only into buckets, and when the stack is full.
    fn descend<S: Simd>(&mut self, simd: S, built: &Built, link: Link) {
        simd.vectorize(
            #[inline(always)]
            move || self.walk(simd, built, link),
        );
    }

    #[inline(always)]
    fn walk<S: Simd>(&mut self, simd: S, built: &Built, mut link: Link) {
        let mut entries = Entries::default();
        let mut stack = Stack::new(&mut entries);
        loop {
            match built.tree.follow(link) {
                Child::Node(_) if !stack.has_room() => self.descend(simd, built, link),
                Child::Node(node) => {
                    if let Some(nearest) = self.node(simd, built, &node, &mut stack) {
                        link = nearest;
                        continue;
                    }
                }
                Child::Leaf(leaf) => self.leaf(simd, &leaf),
                Child::Item(id) => self.enter(simd, built, id),
            }
            let Some(next) = stack.pop_within(self.sieve.limit) else { return };
            link = next;
        }
    }

    #[inline(always)]
    fn enter<S: Simd>(&mut self, simd: S, built: &Built, id: u32) {
        let Some(bucket) = built.buckets.get(id as usize) else { return self.item(id) };
        if let Some(inner) = bucket.built.get().or_else(|| self.build_or_scan(bucket))
            && let Some(root) = inner.tree.root
        {
            self.descend(simd, inner, root);
        }
    }

    /// Returns the nearest child that the region reaches, and stacks the others.
    #[inline(always)]
    fn node<S: Simd>(
        &self,
        simd: S,
        built: &Built,
        node: &Node,
        stack: &mut Stack,
    ) -> Option<Link> {
        let (reached, distances) = self.sieve.children(simd, node);
        let mut waiting = reached.to_bitmask() & first_lanes(node.count);
        if waiting & waiting.wrapping_sub(1) == 0 {
            return (waiting != 0).then(|| node.link(waiting.trailing_zeros() as usize));
        }
        let take = |waiting: &mut u64| {
            let child = waiting.trailing_zeros() as usize % LANES;
            *waiting &= *waiting - 1;
            built.tree.prefetch(node.link(child));
            Entry::new(distances[child], node.link(child))
        };
        let (first, second) = (take(&mut waiting), take(&mut waiting));
        let (mut nearest, mut next) = (first.min(second), first.max(second));
        while waiting != 0 {
            let entry = take(&mut waiting);
            stack.push(entry.max(next));
            let nearer = entry.min(next);
            (nearest, next) = (nearer.min(nearest), nearer.max(nearest));
        }
        stack.push(next);
        Some(nearest.link())
    }

    #[inline(always)]
    fn leaf<S: Simd>(&mut self, simd: S, leaf: &Leaf) {
        match self.sieve.as_line() {
            Some(line) if simd::permutes_widely(simd) => {
                let (crossed, distances) = leaf::crossed(simd, leaf, line);
                self.offer_in_order(simd, leaf, crossed, distances);
            }
            Some(line) => {
                let mut waiting = leaf::straddling_line(simd, leaf, line);
                if waiting.is_power_of_two() && !self.has_offered {
                    return self.offer(leaf, waiting.trailing_zeros() as usize);
                }
                while waiting != 0 {
                    waiting = self.offer_four(simd, leaf, waiting);
                }
            }
            None => {
                let mut waiting = leaf::straddling(simd, leaf, self.sieve);
                while waiting != 0 && !self.sieve.is_over() {
                    self.offer(leaf, waiting.trailing_zeros() as usize);
                    waiting &= waiting - 1;
                }
            }
        }
    }

    #[inline(always)]
    fn offer_in_order<S: Simd>(
        &mut self,
        simd: S,
        leaf: &Leaf,
        mut waiting: u64,
        [low, high]: [f32x16<S>; 2],
    ) {
        if waiting.is_power_of_two() && !self.has_offered {
            return self.offer(leaf, waiting.trailing_zeros() as usize);
        }
        while waiting != 0 {
            let nearest = match waiting.is_power_of_two() {
                true => waiting.trailing_zeros(),
                false => {
                    keys(simd, low, waiting, 0).min(keys(simd, high, waiting, LANES)).reduce_min()
                }
            } as usize
                % LEAF_SIZE;
            let limit = self.sieve.limit;
            let in_time =
                low.simd_le(limit).to_bitmask() | high.simd_le(limit).to_bitmask() << LANES;
            // A branch, not a mask, so that the visit need not wait for the distances.
            if waiting & in_time == 0 {
                return;
            }
            self.offer(leaf, nearest);
            waiting &= !(1 << nearest);
        }
    }

    /// Offers those of the first four waiting triangles that the line may cross, and returns the rest.
    #[inline(always)]
    fn offer_four<S: Simd>(&mut self, simd: S, leaf: &Leaf, mut waiting: u64) -> u64 {
        leaf.prefetch_ids();
        let Some(line) = self.sieve.as_line() else { return 0 };
        let (mut slots, mut lanes) = ([0; 4], 0);
        for (lane, slot) in slots.iter_mut().enumerate() {
            // A spare lane reads the first triangle, which is always there.
            *slot = waiting.trailing_zeros() as usize % LEAF_SIZE;
            lanes |= u64::from(waiting != 0) << lane;
            waiting &= waiting.wrapping_sub(1);
        }
        let (crossed, distances) = leaf::crossed_among(simd, leaf, line, slots);
        lanes &= crossed;
        while lanes & distances.simd_le(self.sieve.limit).to_bitmask() != 0 {
            let mut nearest = lanes.trailing_zeros() as usize % 4;
            if !lanes.is_power_of_two() {
                for lane in 1..4 {
                    if lanes >> lane & 1 == 1 && distances[lane] < distances[nearest] {
                        nearest = lane;
                    }
                }
            }
            self.offer(leaf, slots[nearest]);
            lanes &= !(1 << nearest);
            if lanes == 0 {
                break;
            }
        }
        waiting
    }
}

/// Distances are not negative, so their bits sort as they do, and can carry a place in the lowest.
#[inline(always)]
fn keys<S: Simd>(simd: S, distances: f32x16<S>, waiting: u64, first: usize) -> u32x16<S> {
    const DISTANCE_BITS: u32 = i32::MAX as u32 & !(LEAF_SIZE as u32 - 1);
    let places = u32x16::from_fn(simd, |lane| (first + lane) as u32);
    let keys = distances.to_bits() & DISTANCE_BITS | places;
    mask32x16::from_bitmask(simd, waiting >> first).select(keys, u32x16::splat(simd, u32::MAX))
}
