//! The one traversal loop. It knows nothing of primitives, objects or the shape of a query.

use std::hint::select_unpredictable;

use fearless_simd::{i32x16, prelude::*};

use super::node::Link;
use crate::simd::{LANES, lanes};

/// The traversal keeps the low bits of a key for itself.
pub(crate) const KEY_SHIFT: u32 = LANES.ilog2();
/// A deeper stack spills to the heap.
const STACK_SIZE: usize = 3 * LANES;

/// The children of a node that are worth a visit.
pub(crate) struct Children<'a, S: Simd> {
    pub links: &'a [Link; LANES],
    pub mask: u64,
    /// The least is visited first, and each is handed back at its visit. None may be negative.
    pub keys: i32x16<S>,
}

pub(crate) trait Visitor<'a, S: Simd> {
    /// A child whose key, read as a float, is above this is no longer wanted.
    fn t_max(&self) -> f32;
    fn node(&mut self, simd: S, link: Link, key: i32) -> Children<'a, S>;
    /// Visits a child that is not a node.
    fn leaf(&mut self, simd: S, link: Link, key: i32);
    /// Takes children that are about to be visited, the first first.
    fn prefetch(&self, _: impl Iterator<Item = Link>) {}
}

/// Depth first, and among the children of a node in the order of their keys.
#[inline(always)]
pub(crate) fn traverse<'a, S: Simd>(simd: S, visitor: &mut impl Visitor<'a, S>, root: (i32, Link)) {
    let (mut key, mut link) = root;
    let (mut stack, mut len, mut spilled) = ([(0, Link(0)); STACK_SIZE], 0, Vec::new());
    loop {
        if !link.is_node() {
            visitor.leaf(simd, link, key);
        } else if let Children { links, mask: mask @ 1.., keys } = visitor.node(simd, link, key) {
            let child = |lane: usize| (keys[lane % LANES], links[lane % LANES]);
            let (first, rest) = (mask.trailing_zeros() as usize, mask & (mask - 1));
            if rest == 0 {
                (key, link) = child(first);
                continue;
            } else if len > STACK_SIZE - LANES {
                std::hint::cold_path();
                spilled.extend_from_slice(&stack[..std::mem::take(&mut len)]);
            }
            if rest & (rest - 1) == 0 {
                let (a, b) = (child(first), child(rest.trailing_zeros() as usize));
                ((key, link), stack[len]) = select_unpredictable(a.0 <= b.0, (a, b), (b, a));
                visitor.prefetch([a.1, b.1].into_iter());
                len += 1;
                continue;
            }
            // With its lane in the low bits each key is distinct, and its rank is its place on the
            // stack. This sorts with no branch on the keys, which could not be predicted.
            let keys = keys & -(LANES as i32) | i32x16::from_fn(simd, |lane| lane as i32);
            for lane in lanes(mask) {
                let later = keys.simd_gt(keys[lane % LANES]).to_bitmask();
                stack[len + (later & mask).count_ones() as usize] = child(lane);
            }
            let pushed = &stack[len..][..mask.count_ones() as usize];
            visitor.prefetch(pushed.iter().rev().map(|entry| entry.1));
            len += pushed.len();
        }
        loop {
            if let Some(&entry) = stack.get(len.wrapping_sub(1)) {
                ((key, link), len) = (entry, len - 1);
            } else {
                let Some(entry) = spilled.pop() else { return };
                (key, link) = entry;
            }
            if key <= visitor.t_max().to_bits() as i32 {
                break;
            }
        }
    }
}
