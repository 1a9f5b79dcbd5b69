//! EXT_mesh_gpu_instancing.

use std::sync::Arc;

use glam::{DMat4, DVec3, Vec3, Vec4};

use super::buffers::Buffers;
use super::hierarchy::compose;
use super::schema::{Node, Root, find};
use crate::error::{Result, bail};

/// How many times a node places its mesh.
pub(super) fn count(root: &Root, node: &Node) -> Result<usize> {
    let mut count = None;
    for &accessor in node.extensions.instancing.attributes.values() {
        let declared = find(&root.accessors, accessor, "accessor")?.count;
        if *count.get_or_insert(declared) != declared {
            bail!("its instance attributes differ in length");
        }
    }
    Ok(count.unwrap_or(1))
}

/// Each instance's transform within its node; just the identity for an ordinary node.
pub(super) fn transforms(buffers: &Buffers, node: &Node) -> Result<Vec<DMat4>> {
    let translations = attribute::<3>(buffers, node, "TRANSLATION")?;
    let rotations = attribute::<4>(buffers, node, "ROTATION")?;
    let scales = attribute::<3>(buffers, node, "SCALE")?;
    let transform = |n: usize| {
        compose(
            translations.as_ref().map_or(DVec3::ZERO, |all| Vec3::from(all[n]).as_dvec3()),
            rotations.as_ref().map(|all| Vec4::from(all[n]).as_dvec4()),
            scales.as_ref().map(|all| Vec3::from(all[n]).as_dvec3()),
        )
    };
    Ok((0..count(buffers.root, node)?).map(transform).collect())
}

fn attribute<const N: usize>(
    buffers: &Buffers,
    node: &Node,
    name: &str,
) -> Result<Option<Arc<[[f32; N]]>>> {
    node.extensions
        .instancing
        .attributes
        .get(name)
        .map(|&accessor| buffers.floats(accessor))
        .transpose()
}
