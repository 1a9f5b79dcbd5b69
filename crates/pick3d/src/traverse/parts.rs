//! Searching an object whose parts have roles, or under a query that may be cancelled.

use glam::Vec3A;
use smallvec::SmallVec;

use super::context::Context;
use crate::Role;
use crate::accel::MeshVisitor;
use crate::bvh::{LEAF_SIZE, Leaf, LeafWriter, unshared_size};
use crate::instance::Instance;
use crate::math::stop_if;
use crate::volume::Volume;

/// A long run of ids is taken this many at a time, between checks for cancellation.
const IDS_A_CHECK: usize = 1024;

impl Context<'_> {
    /// Like [`Self::search`], with a test of each primitive on the way to the visitor.
    #[inline(never)]
    pub(super) fn search_parts(
        &self,
        (instance, also): (&Instance, Role),
        volume: &mut Volume,
        visitor: MeshVisitor,
        flags: u8,
    ) {
        let is_wanted = |id: u32| [Role::Target, also].contains(&instance.role_of(id));
        match visitor {
            MeshVisitor::Primitives(visit) => {
                let visitor = MeshVisitor::Primitives(&mut |leaf, slot, volume| {
                    if self.filter.is_cancelled() {
                        volume.stop();
                    } else if is_wanted(leaf.id(slot)) {
                        visit(leaf, slot, volume);
                    }
                });
                self.search_all(instance, volume, visitor, flags);
            }
            MeshVisitor::Leaves(classify, visit, take) => {
                let (mut writer, arity) = (LeafWriter::default(), instance.kind.arity());
                let thin = &mut |leaf: &Leaf, flags| {
                    stop_if(self.filter.is_cancelled())?;
                    if leaf.ids().iter().copied().all(is_wanted) {
                        return visit(leaf, flags);
                    }
                    let wanted = leaf.primitives().filter(|it| is_wanted(it.id));
                    let (ids, corners): (SmallVec<[_; LEAF_SIZE]>, Vec<_>) =
                        wanted.map(|it| (it.id, it.corners.map(Vec3A::from))).unzip();
                    let size = unshared_size(arity);
                    let mut parts = ids.chunks(size).zip(corners.chunks(size));
                    parts.try_for_each(|(ids, corners)| {
                        visit(&writer.only(arity, ids, corners), flags)
                    })
                };
                let take = &|ids: &[u32]| {
                    for ids in ids.chunks(IDS_A_CHECK).take_while(|_| !self.filter.is_cancelled()) {
                        ids.split(|&id| !is_wanted(id))
                            .filter(|run| !run.is_empty())
                            .for_each(take);
                    }
                };
                self.search_all(instance, volume, MeshVisitor::Leaves(classify, thin, take), flags);
            }
        }
    }
}
