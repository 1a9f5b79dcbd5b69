//! The smooth faces of a mesh that names none.

use glam::DVec3;

use super::crease::{Edges, Side};
use super::hinges::Hinges;
use crate::math::Transform;
use crate::mesh::Mesh;

/// For each primitive, the number of the patch that it lies in, in the order of their first primitives.
pub(crate) fn faces(mesh: &Mesh, edges: Edges) -> Vec<u32> {
    // A union-find forest in which each parent comes before its child.
    let mut parents: Vec<_> = (0..mesh.count as u32).collect();
    let (hinges, view) = (Hinges::new(mesh, &parents, None), &mesh.view());
    let identity = &Transform::translation(DVec3::ZERO);
    for sides in (0..hinges.len()).map(|hinge| hinges.sides(hinge)) {
        if !edges.include(mesh.kind, sides.iter().map(|&it| Side::new(view, it)), identity) {
            for pair in sides.array_windows::<2>() {
                let [a, b] = pair.map(|side| root(&mut parents, side / 3));
                parents[a.max(b) as usize] = a.min(b);
            }
        }
    }
    let mut count = 0;
    for id in 0..parents.len() {
        let parent = parents[id] as usize;
        parents[id] = if parent == id { count } else { parents[parent] };
        count += u32::from(parent == id);
    }
    parents
}

fn root(parents: &mut [u32], mut id: u32) -> u32 {
    while parents[id as usize] != id {
        parents[id as usize] = parents[parents[id as usize] as usize];
        id = parents[id as usize];
    }
    id
}
