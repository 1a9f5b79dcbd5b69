//! KHR_draco_mesh_compression.

use std::sync::Arc;

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder, PointIndex};

use crate::error::{Result, bail, contain, fault};
use crate::limits::Budget;

/// About what the decoder holds while it works, in tables that are gone when it returns.
const WORKING_BYTES_PER_FACE: u64 = 48;
const WORKING_BYTES_PER_POINT: u64 = 32;
const WORKING_BYTES_PER_BYTE: u64 = 2;

pub(super) struct Decoded(Mesh);

impl Decoded {
    pub fn new(packed: &[u8], budget: &Budget) -> Result<Self> {
        // Many primitives may name one long stream that decodes to next to nothing.
        budget.spend(packed.len(), 1)?;
        let limits = DecodeLimits::default()
            .with_max_faces(budget.left() / WORKING_BYTES_PER_FACE)
            .with_max_points(budget.left() / WORKING_BYTES_PER_POINT)
            .with_max_decoded_bytes(budget.left() / WORKING_BYTES_PER_BYTE);
        let mut mesh = Mesh::new();
        contain(|| {
            Ok(MeshDecoder::new()
                .decode(&mut DecoderBuffer::new(packed).with_limits(limits), &mut mesh)?)
        })?;
        budget.spend(mesh.num_faces(), size_of::<[u32; 3]>())?;
        (0..mesh.num_attributes())
            .try_for_each(|id| budget.spend(mesh.attribute(id).buffer().data_size(), 1))?;
        Ok(Self(mesh))
    }

    /// Unchecked: the geometry that is made of them checks their range.
    pub fn triangles(&self) -> Vec<u32> {
        self.0.faces().iter().flat_map(|face| face.map(|corner| corner.0)).collect()
    }

    pub fn attribute<const N: usize>(&self, id: u32, budget: &Budget) -> Result<Arc<[[f32; N]]>> {
        let attribute = self
            .0
            .attribute_by_unique_id(id)
            .ok_or_else(|| fault!("Draco has no attribute {id}"))?;
        let count = self.0.num_points();
        budget.spend(count, size_of::<[f32; N]>())?;
        // The crate would fill what is missing with zeros.
        let has_value = |point| {
            (attribute.mapped_index(PointIndex(point as u32)).0 as usize) < attribute.size()
        };
        if usize::from(attribute.num_components()) != N || !(0..count).all(has_value) {
            bail!("Draco attribute {id} does not hold {N} numbers for each vertex");
        }
        Ok(attribute.read_f32s(count, N).as_chunks().0.into())
    }
}
