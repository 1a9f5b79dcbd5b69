//! What an OBJ file holds, before it is cut into objects.

use std::sync::Arc;

use glam::DVec3;

use crate::model::AncestorId;
use crate::polygon::Polygons;

/// Stands for a missing number in the long lists, where an `Option` would double their size.
pub(super) const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Document {
    pub vertices: Vec<DVec3>,
    pub uvs: Vec<[f32; 2]>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Element {
    Face,
    Line,
    Point,
}

/// The elements of one kind in one group. It becomes one object.
pub(super) struct Part {
    pub element: Element,
    pub name: Option<Arc<str>>,
    pub parent: Option<AncestorId>,
    /// For lines the corners are pairs, and for points single vertices.
    pub polygons: Polygons,
    /// The `vt` of each corner, up to the last that has one.
    pub uvs: Vec<u32>,
}
