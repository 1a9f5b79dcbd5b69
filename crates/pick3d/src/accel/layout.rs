//! Which buckets use which vertices.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::sorter::NO_BUCKET;
use crate::mesh::MeshView;

pub(super) struct Layout {
    /// The primitives of each bucket.
    pub members: Vec<Arc<Vec<u32>>>,
    /// How much the buckets overlapped when it was made.
    pub overlap: f32,
    /// A bucket for each vertex, and in ascending order the others of those that have several.
    first: Vec<u16>,
    /// Each is a vertex above 16 bits of bucket.
    others: Vec<u64>,
}

impl Layout {
    /// The primitives that are in no bucket get one more, since an edit may mend them.
    pub fn new(mesh: &MeshView, mut members: Vec<Vec<u32>>) -> Self {
        let mut listed = FixedBitSet::with_capacity(mesh.count);
        members.iter().flatten().for_each(|&id| listed.insert(id as usize));
        members.push(listed.zeroes().map(|id| id as u32).collect());
        let (mut first, mut others) = (vec![NO_BUCKET; mesh.vertex_count], Vec::new());
        for (ids, bucket) in members.iter().zip(0..) {
            for vertex in ids.iter().flat_map(|&id| mesh.vertices(id)) {
                let first = &mut first[vertex as usize];
                *first = bucket.min(*first);
                if *first != bucket {
                    others.push(u64::from(vertex) << 16 | u64::from(bucket));
                }
            }
        }
        others.sort_unstable();
        others.dedup();
        others.shrink_to_fit();
        Self { members: members.into_iter().map(Arc::new).collect(), overlap: 0.0, first, others }
    }

    pub fn buckets_of(&self, vertices: &[u32]) -> FixedBitSet {
        let mut buckets = FixedBitSet::with_capacity(self.members.len());
        for &vertex in vertices {
            let rest = &self.others[self.others.partition_point(|it| it >> 16 < vertex.into())..];
            let others =
                rest.iter().take_while(|&it| it >> 16 == vertex.into()).map(|&it| it as u16);
            let all = others.chain([self.first[vertex as usize]]);
            buckets.extend(all.filter(|&bucket| bucket != NO_BUCKET).map(usize::from));
        }
        buckets
    }

    pub fn bytes(&self) -> usize {
        let ids: usize = self.members.iter().map(|ids| size_of_val(&ids[..])).sum();
        ids + size_of_val(&*self.first) + size_of_val(&*self.others)
    }
}
