//! Node transforms, and the order of the default scene. Nothing here recurses, so any depth will do.

use glam::{DMat4, DQuat, DVec3, DVec4};

use super::schema::{Node, Root, find};
use crate::error::{Result, bail};

pub(super) struct Hierarchy {
    pub parents: Vec<Option<usize>>,
    pub world_from_node: Vec<DMat4>,
    /// The nodes of the default scene, depth first.
    pub shown: Vec<usize>,
}

impl Hierarchy {
    pub fn new(root: &Root) -> Result<Self> {
        let parents = parents(&root.nodes)?;
        let tops: Vec<_> = (0..parents.len()).filter(|&node| parents[node].is_none()).collect();
        // Joints and cameras may lie outside the scene, so every node gets its transform.
        let all = depth_first(&root.nodes, &tops)?;
        if all.len() < root.nodes.len() {
            bail!("the nodes form a cycle");
        }
        let mut world_from_node = vec![DMat4::IDENTITY; all.len()];
        for &node in &all {
            let local = parent_from_node(&root.nodes[node]);
            world_from_node[node] =
                parents[node].map_or(local, |parent| world_from_node[parent] * local);
        }
        let shown = match root.scene.or((!root.scenes.is_empty()).then_some(0)) {
            Some(scene) => depth_first(&root.nodes, &find(&root.scenes, scene, "scene")?.nodes)?,
            None => all,
        };
        Ok(Self { parents, world_from_node, shown })
    }
}

fn parents(nodes: &[Node]) -> Result<Vec<Option<usize>>> {
    let mut parents = vec![None; nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            if let Some(other) = find(&parents, child, "node")?.filter(|&other| other != parent) {
                bail!(
                    "node {child} is a child of both node {other} and node {parent}; nodes must form trees"
                );
            }
            parents[child] = Some(parent);
        }
    }
    Ok(parents)
}

/// Lists each node once, even if a scene names it twice.
fn depth_first(nodes: &[Node], tops: &[usize]) -> Result<Vec<usize>> {
    let mut is_listed = vec![false; nodes.len()];
    let mut pending: Vec<_> = tops.iter().rev().copied().collect();
    let mut order = Vec::new();
    while let Some(node) = pending.pop() {
        let children = &find(nodes, node, "node")?.children;
        if !std::mem::replace(&mut is_listed[node], true) {
            order.push(node);
            pending.extend(children.iter().rev());
        }
    }
    Ok(order)
}

fn parent_from_node(node: &Node) -> DMat4 {
    match &node.matrix {
        Some(matrix) => DMat4::from_cols_array(matrix),
        None => compose(
            node.translation.into(),
            node.rotation.as_deref().copied().map(DVec4::from),
            node.scale.as_deref().copied().map(DVec3::from),
        ),
    }
}

/// Rotations are stored rounded, and would scale a little unless normalised.
pub(super) fn compose(translation: DVec3, rotation: Option<DVec4>, scale: Option<DVec3>) -> DMat4 {
    let rotation =
        rotation.and_then(DVec4::try_normalize).map_or(DQuat::IDENTITY, DQuat::from_vec4);
    DMat4::from_scale_rotation_translation(scale.unwrap_or(DVec3::ONE), rotation, translation)
}
