//! glTF 2 and GLB, posed as stored.

mod accessor;
mod attributes;
mod buffers;
mod cameras;
mod container;
mod draco;
mod features;
mod hierarchy;
mod instances;
mod material;
mod mesh;
mod meshopt;
mod schema;
mod skin;
mod topology;
mod uri;

use std::sync::Arc;

use glam::DMat4;
use pick3d::{Kind, Object};

use self::buffers::Buffers;
use self::hierarchy::Hierarchy;
use self::mesh::{Meshes, Posed};
use self::schema::{Node, Root, find};
use crate::error::{Locate, Result};
use crate::limits;
use crate::model::{AncestorId, Builder, Details, name_from};
use crate::source::Source;

/// What a node hands down to its children.
#[derive(Clone, Copy, Default)]
struct Heritage {
    ancestor: Option<AncestorId>,
    is_hidden: bool,
    is_unselectable: bool,
}

/// A node that has a mesh.
struct Placement {
    node: u32,
    name: Option<Arc<str>>,
    heritage: Heritage,
    world_from_node: DMat4,
    node_from_instance: Vec<DMat4>,
}

pub(crate) fn read(source: &Source, builder: &mut Builder) -> Result<()> {
    let bytes = source.whole()?;
    let (root, binary_chunk) = container::open(&bytes)?;
    if binary_chunk.is_some() {
        return add_nodes(&root, binary_chunk, source, builder);
    }
    // Nothing refers to the JSON any more, so the objects can have its memory.
    drop(bytes);
    add_nodes(&root, None, source, builder)
}

fn add_nodes(
    root: &Root,
    binary_chunk: Option<&[u8]>,
    source: &Source,
    builder: &mut Builder,
) -> Result<()> {
    let Hierarchy { parents, world_from_node, shown } = Hierarchy::new(root)?;
    check_object_count(root, &shown)?;
    if root.extensions.tile_centre.is_some() {
        builder
            .warn("the centre in CESIUM_RTC was not added, since its axes depend on the tile set");
    }
    let buffers = Buffers::new(root, binary_chunk, source);
    let mut meshes = Meshes::new(&buffers, &world_from_node);
    let mut handed_down = vec![Heritage::default(); root.nodes.len()];
    let public = |(node, parent): (&Node, &Option<usize>)| crate::node::Node {
        name: name_from(node.name.as_bytes()),
        parent: parent.map(|parent| parent as u32),
    };
    let nodes: Vec<_> = root.nodes.iter().zip(&parents).map(public).collect();
    for (done, &index) in shown.iter().enumerate() {
        source.progress.reach(done, shown.len());
        let node = &root.nodes[index];
        let name = nodes[index].name.clone();
        let mut heritage = parents[index].map(|parent| handed_down[parent]).unwrap_or_default();
        heritage.is_hidden |= node.extensions.visibility.visible == Some(false);
        heritage.is_unselectable |= node.extensions.selectability.selectable == Some(false);
        handed_down[index] = heritage;
        if let Some(name) = name.as_ref().filter(|_| !node.children.is_empty()) {
            handed_down[index].ancestor =
                Some(builder.add_ancestor(name.clone(), heritage.ancestor));
        }
        let Some(mesh) = node.mesh else { continue };
        let posed = meshes.posed(mesh, index, builder)?;
        let placed = instances::transforms(&buffers, node).and_then(|node_from_instance| {
            Placement {
                node: index as u32,
                name,
                heritage,
                world_from_node: world_from_node[index],
                node_from_instance,
            }
            .add(&posed, builder)
        });
        placed.at(format_args!("node {index}"))?;
    }
    builder.set_nodes(nodes);
    cameras::add_all(root, &world_from_node, builder)
}

/// Nodes, primitives and instances multiply, so they are counted before any is made.
fn check_object_count(root: &Root, shown: &[usize]) -> Result<()> {
    let objects_of = |node: &Node| -> Result<u64> {
        let Some(mesh) = node.mesh else { return Ok(0) };
        let primitives = find(&root.meshes, mesh, "mesh")?.primitives.len().max(1);
        Ok((primitives as u64).saturating_mul(instances::count(root, node)?.max(1) as u64))
    };
    let mut total = 0_u64;
    for &node in shown {
        total =
            total.saturating_add(objects_of(&root.nodes[node]).at(format_args!("node {node}"))?);
    }
    limits::OBJECTS.check(total)
}

impl Placement {
    fn add(&self, posed: &Posed, builder: &mut Builder) -> Result<()> {
        let name = self.name.as_ref().or(posed.name.as_ref());
        for shape in &posed.shapes {
            let look = &shape.look;
            let mut object = Object::new(shape.geometry.clone())
                .with_visible(look.is_drawn && !self.heritage.is_hidden);
            if self.heritage.is_unselectable {
                object = object.with_layers(0);
            }
            if shape.geometry.kind() == Kind::Triangle {
                object = object.with_cull(look.cull).with_alpha_mask(look.mask.clone());
            }
            for (number, &instance) in (0..).zip(&self.node_from_instance) {
                let world_from_object = match shape.world_from_skinned {
                    Some(world_from_skinned) => instance * world_from_skinned,
                    None => self.world_from_node * instance,
                };
                let details = Details {
                    name: name.cloned(),
                    parent: self.heritage.ancestor,
                    node: Some([self.node, number]),
                    color: look.color,
                    ..Details::default()
                };
                builder.add(
                    object.clone().with_transform(world_from_object.to_cols_array()),
                    details,
                )?;
            }
        }
        Ok(())
    }
}
