//! EXT_mesh_features: the first set of feature ids.

use pick3d::Geometry;

use super::attributes::{Attributes, check_count};
use super::schema::{Primitive, find};
use crate::error::{Result, bail};

const FLOAT: u32 = 5126;

/// All that decides a primitive's features, if it has any: the accessor and the null id.
pub(super) fn recipe(primitive: &Primitive) -> Option<(Option<usize>, Option<u32>)> {
    let set =
        primitive.extensions.features.feature_ids.first().filter(|it| it.texture.is_none())?;
    let accessor = set.attribute.and_then(|number| primitive.attributes.get(&name(number)));
    Some((accessor.copied(), set.null_feature_id))
}

fn name(attribute: u32) -> String {
    format!("_FEATURE_ID_{attribute}")
}

/// The feature of each of `count` vertices.
pub(super) fn read(attributes: &Attributes, count: usize) -> Result<Option<Vec<u32>>> {
    let Attributes { buffers, primitive, draco } = attributes;
    let Some(set) = primitive.extensions.features.feature_ids.first() else { return Ok(None) };
    buffers.budget.spend(count, size_of::<u32>())?;
    let mut ids: Vec<u32> = match set.attribute.map(name) {
        _ if set.texture.is_some() => bail!("they are in a texture, and a primitive has only one"),
        // With no attribute, each vertex is a feature.
        None => (0..count as u32).collect(),
        Some(name) => {
            let Some(&accessor) = primitive.attributes.get(&name) else {
                bail!("there is no {name}")
            };
            let is_float =
                find(&buffers.root.accessors, accessor, "accessor")?.component_type == FLOAT;
            let ids: Vec<_> = match is_float || draco.is_some() {
                true => attributes
                    .read(&name)?
                    .iter()
                    .flat_map(|all| all.iter())
                    .map(whole)
                    .collect::<Result<_>>()?,
                // A float would round the large ones.
                false => buffers.indices(accessor)?.to_vec(),
            };
            check_count(&name, ids.len(), count)?;
            ids
        }
    };
    for id in ids.iter_mut().filter(|id| Some(**id) == set.null_feature_id) {
        *id = Geometry::NO_FEATURE;
    }
    Ok(Some(ids))
}

fn whole(&[id]: &[f32; 1]) -> Result<u32> {
    // Lossy compression leaves a float id a little off.
    if !(0.0..=u32::MAX as f32).contains(&id.round()) {
        bail!("{id} is not a feature id");
    }
    Ok(id.round() as u32)
}
