//! The vertex data of one primitive, whether it lies in accessors or in a Draco stream.

use std::sync::Arc;

use super::accessor::Component;
use super::buffers::Buffers;
use super::draco::Decoded;
use super::schema::{Primitive, find};
use crate::error::{Locate, Result, bail};

pub(super) struct Attributes<'a> {
    pub buffers: &'a Buffers<'a>,
    pub primitive: &'a Primitive,
    pub draco: Option<Decoded>,
}

impl<'a> Attributes<'a> {
    pub fn new(buffers: &'a Buffers<'a>, primitive: &'a Primitive) -> Result<Self> {
        let packed = primitive.extensions.draco.as_ref();
        let draco =
            packed.map(|packed| Decoded::new(buffers.view(packed.buffer_view)?, &buffers.budget));
        Ok(Self { buffers, primitive, draco: draco.transpose().at("Draco")? })
    }

    pub fn read<const N: usize>(&self, name: &str) -> Result<Option<Arc<[[f32; N]]>>> {
        let Some(&accessor) = self.primitive.attributes.get(name) else { return Ok(None) };
        let draco_id =
            self.primitive.extensions.draco.as_ref().and_then(|draco| draco.attributes.get(name));
        let Some((draco, &id)) = self.draco.as_ref().zip(draco_id) else {
            return self.buffers.floats(accessor).at(name).map(Some);
        };
        let mut values = draco.attribute(id, &self.buffers.budget).at(name)?;
        let accessor = find(&self.buffers.root.accessors, accessor, "accessor")?;
        if accessor.normalized {
            let component = Component::from_code(accessor.component_type)?;
            for value in Arc::make_mut(&mut values).as_flattened_mut() {
                *value = component.normalize(*value);
            }
        }
        Ok(Some(values))
    }

    /// Adds the morph targets of the attribute `name` to its `values`.
    pub fn morph<const N: usize>(
        &self,
        name: &str,
        values: &mut Arc<[[f32; N]]>,
        weights: &[f32],
    ) -> Result<()> {
        for (target, &weight) in self.primitive.targets.iter().zip(weights) {
            let Some(&accessor) = target.get(name).filter(|_| weight != 0.0) else { continue };
            let shifts = self.buffers.floats::<N>(accessor).at("a morph target")?;
            check_count("a morph target", shifts.len(), values.len())?;
            for (value, shift) in
                Arc::make_mut(values).as_flattened_mut().iter_mut().zip(shifts.as_flattened())
            {
                *value += weight * shift;
            }
        }
        Ok(())
    }
}

pub(super) fn check_count(what: &str, count: usize, vertices: usize) -> Result<()> {
    if count != vertices {
        bail!("{what} has {count} values for {vertices} vertices");
    }
    Ok(())
}
