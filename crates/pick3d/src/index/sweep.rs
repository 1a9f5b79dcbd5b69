//! Walking all of an index that a wide region covers, a box at a time.
//!
//! Where a search hands over single candidates, a sweep can settle a whole subtree at once.

use std::ops::ControlFlow;

use super::source::Members;
use super::tree::{Child, Leaf, Link};
use super::{Budget, Built, Index, Indexed, Sieve, State, scan};
use crate::geometry::Primitive;
use crate::math::Bounds;

pub(crate) trait Sweep {
    /// What is known of everything in a box.
    type Verdict: Copy;

    /// Refines the verdict on the box around it. `None` skips the box.
    fn judge(&self, bounds: &dyn Fn() -> Bounds, outer: Self::Verdict) -> Option<Self::Verdict>;

    /// Narrows a scan, where there is no tree yet.
    fn sieve(&self) -> Option<Sieve> {
        None
    }

    /// Whether a scan under this verdict gains by judging each primitive's box first.
    fn judges_each(&self, _: Self::Verdict) -> bool {
        true
    }

    fn primitive(&mut self, primitive: &Primitive, verdict: Self::Verdict) -> ControlFlow<()>;

    /// Every primitive in a leaf is proper.
    fn leaf(&mut self, leaf: &Leaf, verdict: Self::Verdict) -> ControlFlow<()> {
        (0..leaf.count).try_for_each(|slot| self.primitive(&leaf.primitive(slot), verdict))
    }
}

/// Offers each primitive once, unless a box around it is skipped.
pub(crate) fn sweep<S: Sweep>(
    items: &dyn Indexed,
    budget: &Budget,
    sweep: &mut S,
    verdict: S::Verdict,
) -> ControlFlow<()> {
    if cfg!(target_family = "wasm") {
        // One walk for all sweeps, so that a web page downloads it once.
        let sweep: &mut dyn Sweep<Verdict = S::Verdict> = sweep;
        return Walk { items, budget, sweep }.index(items.index(), verdict);
    }
    Walk { items, budget, sweep }.index(items.index(), verdict)
}

struct Walk<'a, S: ?Sized> {
    items: &'a dyn Indexed,
    budget: &'a Budget,
    sweep: &'a mut S,
}

impl<S: Sweep + ?Sized> Walk<'_, S> {
    fn index(&mut self, index: &Index, verdict: S::Verdict) -> ControlFlow<()> {
        let advance = || index.advance(self.items.source(), self.budget);
        match index.built.get().map_or_else(advance, State::Built) {
            State::Built(built) => {
                built.tree.root.into_iter().try_for_each(|root| self.descend(built, root, verdict))
            }
            State::Unbuilt(members) => self.scan(&members, verdict),
        }
    }

    fn descend(&mut self, built: &Built, link: Link, outer: S::Verdict) -> ControlFlow<()> {
        match built.tree.follow(link) {
            Child::Node(node) => {
                (0..node.count).for_each(|child| built.tree.prefetch_ids(node.link(child)));
                (0..node.count).try_for_each(|child| {
                    match self.sweep.judge(&|| node.bounds(child), outer) {
                        Some(verdict) => self.descend(built, node.link(child), verdict),
                        None => ControlFlow::Continue(()),
                    }
                })
            }
            Child::Leaf(leaf) => self.sweep.leaf(&leaf, outer),
            Child::Item(id) => match built.buckets.get(id as usize) {
                Some(bucket) => self.index(bucket, outer),
                None => self.sweep.primitive(&self.items.source().item(id), outer),
            },
        }
    }

    fn scan(&mut self, members: &Members, outer: S::Verdict) -> ControlFlow<()> {
        /// Fewer items than this do not repay the making of a sieve.
        const FEW: usize = 64;
        let source = self.items.source();
        let sieve = (members.count(source) > FEW).then(|| self.sweep.sieve()).flatten();
        let judges = self.sweep.judges_each(outer);
        let mut offer = |id: u32| {
            let verdict = source.bounds(id).and_then(|bounds| match judges {
                true => self.sweep.judge(&|| bounds, outer),
                false => Some(outer),
            });
            verdict
                .into_iter()
                .try_for_each(|verdict| self.sweep.primitive(&source.item(id), verdict))
        };
        let Some(mut sieve) = sieve else { return members.iter(source).try_for_each(offer) };
        let mut flow = ControlFlow::Continue(());
        scan::scan(source, members, &mut sieve, &mut |primitive, sieve| {
            if flow.is_continue() && offer(primitive.id).is_break() {
                flow = ControlFlow::Break(());
                sieve.stop_at(f64::NEG_INFINITY);
            }
        });
        flow
    }
}
