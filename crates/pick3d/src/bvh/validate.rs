//! Checks that a tree is sound: each box holds all that is under it, and each item is there once.

use glam::DVec3;

use super::{Bvh, Link, Node, Tlas};
use crate::math::{Aabb, DAabb};
use crate::mesh::{MeshView, Primitive};
use crate::simd::LANES;
use crate::volume::Space;

fn children(node: &Node) -> impl Iterator<Item = (Aabb, Link)> {
    (0..LANES).map(|lane| (node.aabb(lane), node.links[lane])).filter(|(aabb, _)| !aabb.is_empty())
}

fn assert_holds(outer: &Aabb, inner: &Aabb) {
    assert_eq!(outer.union(*inner), *outer, "a box should hold {inner:?}");
}

impl Bvh {
    /// Returns the ids under a link. `bucket` does the same for an item.
    pub(crate) fn validate(
        &self,
        link: Link,
        mesh: &MeshView,
        bucket: &dyn Fn(usize) -> Vec<u32>,
    ) -> Vec<u32> {
        if link.is_leaf() {
            let is_true = |it: &Primitive| *it == mesh.get(it.id) && it.is_proper(mesh.kind);
            assert!(self.leaf(link).primitives().all(|primitive| is_true(&primitive)));
            return self.leaf(link).ids().to_vec();
        } else if !link.is_node() {
            return bucket(link.number());
        }
        let (node, space) = self.node(link);
        assert!(children(node).count() > 1, "a node should have several children");
        let ids_of = |(outer, child): (Aabb, Link)| {
            let ids = self.validate(child, mesh, bucket);
            for &id in &ids {
                let corners = mesh.positions(mesh.vertices(id));
                match (space, mesh.aabb(id)) {
                    (Space::Rotated(frame), _) => {
                        assert_holds(&outer, &Aabb::around(corners.map(|it| *frame * it)));
                        assert_holds(&space.restore(outer), &Aabb::around(corners));
                    }
                    (_, inner) => assert_holds(&outer, &inner.unwrap_or(Aabb::EMPTY)),
                }
            }
            ids
        };
        let ids: Vec<u32> = children(node).flat_map(ids_of).collect();
        assert!(self.words.is_empty() || ids == self.ids_under(link), "the ids should be one run");
        ids
    }
}

impl Tlas {
    /// Returns the items under a node.
    pub(crate) fn validate(&self, number: usize, boxes: &[DAabb]) -> Vec<u32> {
        let (node, origin) = (&self.nodes[number], self.headers[number].origin);
        let mut items = Vec::new();
        for (lane, (outer, link)) in children(node).enumerate() {
            let place = (number * LANES + lane) as u32;
            let under = if link.is_node() {
                assert_eq!(self.headers[link.number()].place, place);
                self.validate(link.number(), boxes)
            } else {
                assert_eq!(self.places[link.number()], place);
                vec![link.number() as u32]
            };
            assert_holds(&self.headers[number].aabb, &outer);
            for inner in under.iter().map(|&item| boxes[item as usize]) {
                let wide = outer.at(DVec3::ZERO);
                let local = DAabb { min: inner.min - origin, max: inner.max - origin };
                assert_eq!(wide.union(&local), wide, "a box should hold {inner:?}");
            }
            items.extend(under);
        }
        items
    }
}
