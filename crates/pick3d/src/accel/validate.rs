//! Checks that an index is sound, in whatever state it is.

use super::group::VACANT;
use super::index::lock;
use super::{Index, ObjectIndex};
use crate::mesh::MeshView;

impl Index {
    /// Every primitive that can be hit is in it once.
    pub(crate) fn validate(&self, mesh: &MeshView) {
        let is_proper = |&id: &u32| mesh.aabb(id).is_some() && mesh.get(id).is_proper(mesh.kind);
        let mut ids: Vec<u32> = self.validated_ids(mesh).into_iter().filter(is_proper).collect();
        ids.sort_unstable();
        assert!(ids.into_iter().eq((0..mesh.count as u32).filter(is_proper)));
    }

    pub(crate) fn is_built(&self) -> bool {
        self.built.get().is_some()
    }

    pub(crate) fn rotated_nodes(&self) -> usize {
        let own = self.built.get().map_or(0, |built| built.bvh.frames.len());
        own + self.buckets().iter().map(|it| it.rotated_nodes()).sum::<usize>()
    }

    fn validated_ids(&self, mesh: &MeshView) -> Vec<u32> {
        let members = lock(&self.members).clone();
        let Some(built) = self.built.get() else {
            return members.map_or_else(|| (0..mesh.count as u32).collect(), |ids| ids.to_vec());
        };
        let bucket = |at: usize| built.buckets[at].validated_ids(mesh);
        built.bvh.root.map_or_else(Vec::new, |root| built.bvh.validate(root, mesh, &bucket))
    }
}

impl ObjectIndex {
    /// Returns each slot that is in it, with its box and its group's class.
    pub(crate) fn validate(&self) -> Vec<(u32, crate::math::DAabb, super::Class)> {
        let mut all = Vec::new();
        for group in self.groups() {
            if let Some(tlas) = group.tlas.get() {
                let mut items = tlas.validate(0, &group.boxes);
                items.sort_unstable();
                assert!(items.into_iter().eq(0..group.boxes.len() as u32));
            }
            let members = group.slots.iter().zip(&group.boxes).filter(|(slot, _)| **slot != VACANT);
            assert_eq!(members.clone().count(), group.len);
            assert!(members.clone().all(|(_, aabb)| group.extent.union(aabb) == group.extent));
            all.extend(members.map(|(&slot, &aabb)| (slot, aabb, group.class)));
        }
        all.sort_unstable_by_key(|&(slot, ..)| slot);
        all
    }
}
