//! The index of a mesh after some of its vertices have moved.
//!
//! Only the buckets that use those vertices start again. The rest are shared with the index before,
//! and are right for both meshes, whichever of them builds their trees.

use std::sync::Arc;

use super::budget::SCANS_PER_TREE;
use super::index::{Built, Edits, Index, lock};
use super::layout::Layout;
use super::sorter::{MAX_DECAY, overlap};
use crate::bvh::Bvh;
use crate::math::Aabb;
use crate::mesh::MeshView;

/// Once one vertex in this many moves, a refit of all is as quick.
const FEW_VERTICES: usize = 8;

impl Index {
    /// An index for `mesh`, which differs from this one's in some vertices.
    pub fn edited(&self, mesh: &MeshView, vertices: &[u32]) -> Self {
        if mesh.count <= self.policy.tree_items {
            return Self::of(None, self.policy, 0, SCANS_PER_TREE);
        }
        let is_local = vertices.len() <= mesh.vertex_count / FEW_VERTICES;
        let Some(built) = self.built.get().filter(|_| is_local) else { return self.posed() };
        let Edits { layout, mut boxes } = match &self.edits {
            Some(edits) => Edits { layout: edits.layout.clone(), boxes: edits.boxes.clone() },
            None => Edits::new(mesh, &built.buckets),
        };
        let restart = |at: usize| {
            Arc::new(Self::of(Some(layout.members[at].clone()), self.policy, 1, SCANS_PER_TREE))
        };
        let mut buckets = built.buckets.to_vec();
        buckets.extend((buckets.len()..layout.members.len()).map(restart));
        // A tree leaves out the buckets whose boxes are empty.
        let mut has_same_items = self.edits.is_some();
        for at in layout.buckets_of(vertices).ones() {
            let aabb = enclose(mesh, &layout.members[at]);
            has_same_items &= aabb.is_empty() == boxes[at].is_empty();
            (boxes[at], buckets[at]) = (aabb, restart(at));
        }
        if overlap(&boxes) > MAX_DECAY * layout.overlap.max(1.0) {
            return Self::new(self.policy);
        }
        let bvh = if has_same_items { built.bvh.refitted(&boxes) } else { Bvh::over_boxes(&boxes) };
        let mut index = Self::new(self.policy);
        index.built = Built { bvh, buckets: buckets.into() }.into();
        index.edits = Some(Box::new(Edits { layout, boxes }));
        index
    }

    /// The primitives in a bucket. Its trees have left out those that cannot be hit.
    fn list(&self, ids: &mut Vec<u32>) {
        // They are dropped only after `built` is set, so they must be read first.
        let members = lock(&self.members).clone();
        match self.built.get() {
            None => ids.extend(members.iter().flat_map(|members| members.iter())),
            Some(Built { bvh, buckets }) if buckets.is_empty() => {
                ids.extend(bvh.root.map_or(&[][..], |root| bvh.ids_under(root)));
            }
            Some(Built { buckets, .. }) => buckets.iter().for_each(|bucket| bucket.list(ids)),
        }
    }
}

impl Edits {
    fn new(mesh: &MeshView, buckets: &[Arc<Index>]) -> Self {
        let list = |bucket: &Arc<Index>| {
            let mut ids = Vec::new();
            bucket.list(&mut ids);
            ids
        };
        let mut layout = Layout::new(mesh, buckets.iter().map(list).collect());
        let boxes: Vec<_> = layout.members.iter().map(|ids| enclose(mesh, ids)).collect();
        layout.overlap = overlap(&boxes);
        Self { layout: layout.into(), boxes }
    }
}

fn enclose(mesh: &MeshView, ids: &[u32]) -> Aabb {
    Aabb::union_of(ids.iter().filter_map(|&id| mesh.aabb(id)))
}
