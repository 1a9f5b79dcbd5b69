//! Finding the items that a region may touch, nearest first where there is a tree.

use fearless_simd::{dispatch, f32x16, mask32x16, prelude::*, u8x32, u16x32, u32x16};

use super::tree::{CORNER_BITS, Child, LEAF_SIZE, Leaf, Link, Node};
use super::{Budget, Built, Index, Indexed, Sieve, State, scan};
use crate::geometry::Primitive;
use crate::simd::{self, LANES};

/// Receives each candidate, and may narrow the sieve for the rest.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(&Primitive, &mut Sieve);

/// Calls `visit` once for every item that the sieve's region touches, and for some that it nearly does.
#[inline]
pub(crate) fn search(items: &dyn Indexed, sieve: &mut Sieve, budget: &Budget, visit: Visit) {
    let mut search = Search { items, sieve, budget, visit };
    dispatch!(simd::level(), simd => search.index(simd, items.index()));
}

struct Search<'a, 'v> {
    items: &'a dyn Indexed,
    sieve: &'a mut Sieve,
    budget: &'a Budget,
    visit: Visit<'v>,
}

impl Search<'_, '_> {
    #[inline(always)]
    fn index<S: Simd>(&mut self, simd: S, index: &Index) {
        if let Some(built) = index.built.get().or_else(|| self.build_or_scan(index))
            && let Some(root) = built.tree.root
        {
            self.descend(simd, built, root);
        }
    }

    #[inline(never)]
    fn build_or_scan<'i>(&mut self, index: &'i Index) -> Option<&'i Built> {
        let source = self.items.source();
        match index.advance(source, self.budget) {
            State::Built(built) => return Some(built),
            State::Unbuilt(members) => scan::scan(source, &members, self.sieve, self.visit),
        }
        None
    }

    /// Recursion needs no stack of its own, and the builder bounds its depth.
    fn descend<S: Simd>(&mut self, simd: S, built: &Built, link: Link) {
        simd.vectorize(
            #[inline(always)]
            move || {
                let (mut built, mut next) = (built, Some(link));
                while let Some(link) = next.take() {
                    match built.tree.follow(link) {
                        Child::Node(node) => next = self.node(simd, built, &node),
                        Child::Leaf(leaf) => self.leaf(simd, &leaf),
                        Child::Item(id) => match built.buckets.get(id as usize) {
                            None => (self.visit)(&self.items.source().item(id), self.sieve),
                            Some(bucket) => {
                                if let Some(inner) =
                                    bucket.built.get().or_else(|| self.build_or_scan(bucket))
                                {
                                    (built, next) = (inner, inner.tree.root);
                                }
                            }
                        },
                    }
                }
            },
        );
    }

    /// Searches the children that the region reaches, but hands back the last for the caller's loop.
    #[inline(always)]
    fn node<S: Simd>(&mut self, simd: S, built: &Built, node: &Node) -> Option<Link> {
        const LANE_BITS: u32 = LANES as u32 - 1;
        let (reached, distances) = self.sieve.children(simd, node);
        let mut waiting = reached.to_bitmask() & first_lanes(node.count);
        if waiting & waiting.wrapping_sub(1) == 0 {
            return (waiting != 0).then(|| node.link(waiting.trailing_zeros() as usize));
        }
        // Distances are not negative, so their bits sort as they do, and can carry the lane along.
        let lanes = u32x16::from_fn(simd, |lane| lane as u32);
        let keys = distances.abs().to_bits() & !LANE_BITS | lanes;
        loop {
            let nearest = mask32x16::from_bitmask(simd, waiting)
                .select(keys, u32x16::splat(simd, u32::MAX))
                .reduce_min();
            if f32::from_bits(nearest & !LANE_BITS) > self.sieve.limit {
                return None;
            }
            let link = node.link((nearest & LANE_BITS) as usize);
            waiting &= !(1 << (nearest & LANE_BITS));
            if waiting == 0 {
                return Some(link);
            }
            self.descend(simd, built, link);
        }
    }

    #[inline(always)]
    fn leaf<S: Simd>(&mut self, simd: S, leaf: &Leaf) {
        let low = self.vertex_codes(simd, leaf, 0);
        let high = self.vertex_codes(simd, leaf, LANES);
        let (low, high) = low.narrow(high).split();
        let codes: u8x32<S> = low.narrow(high);

        let corners = u16x32::from_slice(simd, leaf.corners());
        let mut shared = u8x32::splat(simd, u8::MAX);
        for corner in 0..3 {
            let (low, high) =
                ((corners >> (corner * CORNER_BITS)) & (LEAF_SIZE as u16 - 1)).split();
            shared &= codes.swizzle_dyn(low.narrow(high));
        }
        let mut candidates = shared.simd_eq(0).to_bitmask() & first_lanes(leaf.count);
        while candidates != 0 && !self.sieve.is_over() {
            (self.visit)(&leaf.primitive(candidates.trailing_zeros() as usize), self.sieve);
            candidates &= candidates - 1;
        }
    }

    #[inline(always)]
    fn vertex_codes<S: Simd>(&self, simd: S, leaf: &Leaf, first: usize) -> u32x16<S> {
        // The words after a row are often subnormal as floats, which would slow the multiplications.
        let used = mask32x16::from_bitmask(simd, first_lanes(leaf.vertex_count) >> first);
        let mut rows = [f32x16::splat(simd, 0.0); 3];
        for (axis, row) in rows.iter_mut().enumerate() {
            *row = used.select(f32x16::from_slice(simd, &leaf.row(axis)[first..][..LANES]), *row);
        }
        self.sieve.outcodes(simd, rows)
    }
}

#[inline(always)]
fn first_lanes(count: usize) -> u64 {
    (1 << count) - 1
}
