//! Bounding volume hierarchies with 16 children a node: one kind over a mesh's primitives, and one
//! over objects. Both share their nodes, their splits and their traversal.

mod build;
mod leaf;
mod node;
mod split;
mod tlas;
mod tlas_build;
mod traverse;
#[cfg(test)]
mod validate;

pub(crate) use build::{Bvh, MAX_TREE_ITEMS};
pub(crate) use leaf::{LEAF_SIZE, Leaf, LeafWriter, unshared_size};
pub(crate) use node::{Link, Node};
pub(crate) use split::Quality;
pub(crate) use tlas::Tlas;
pub(crate) use tlas_build::TlasBuilder;
pub(crate) use traverse::{Children, KEY_SHIFT, Visitor, traverse};
