//! When to scan, sort into buckets or build a tree, for a mesh and for a scene's objects.
//!
//! All the locking is here. An index only ever narrows the candidates, so it cannot change an answer.

mod budget;
mod edit;
mod grid;
mod group;
mod index;
mod layout;
mod objects;
mod scan;
mod search;
mod sorter;
#[cfg(test)]
mod validate;

pub(crate) use budget::Budget;
pub(crate) use group::{Class, Group, ObjectVisitor, World};
pub(crate) use index::{Index, Policy, lock};
pub(crate) use objects::ObjectIndex;
pub(crate) use search::{Classify, MeshVisitor, Search, TakeIds, VisitLeaf, WHOLE};
