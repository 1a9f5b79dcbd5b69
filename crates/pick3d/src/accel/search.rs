//! Finding the primitives of a mesh that a volume may touch, whatever state its index is in.

use fearless_simd::{dispatch, prelude::*};
use glam::Vec3A;

use super::budget::Budget;
use super::index::{Built, Index};
use super::scan::scan;
use super::sorter::{Members, count};
use crate::bvh::{
    self, Children, KEY_SHIFT, Leaf, LeafWriter, Link, MAX_TREE_ITEMS, Node, unshared_size,
};
use crate::math::{Aabb, Flow};
use crate::mesh::{Kind, Mesh, MeshView, Primitive, is_proper};
use crate::simd::{self, LANES, first_lanes, lanes};
use crate::volume::{Shape, Space, TRIANGLE_LANES, Volume};

type Visit<'a> = &'a mut dyn FnMut(&Primitive, &mut Volume);

pub(crate) enum MeshVisitor<'a> {
    /// It takes each candidate, nearest first where there is a tree, and may narrow the volume.
    Primitives(Visit<'a>),
    Leaves(&'a mut dyn LeafVisitor),
}

/// Takes whole leaves, for a query that covers too many primitives to take one at a time.
///
/// Its flags say what it knows of everything in a box, so that it need not ask again lower down.
pub(crate) trait LeafVisitor {
    /// The flags of a box, given its parent's. `None` skips the box.
    fn classify(&self, aabb: &dyn Fn() -> Aabb, parent: u8) -> Option<u8>;
    /// Every primitive in a leaf is proper.
    fn leaf(&mut self, leaf: &Leaf, flags: u8) -> Flow;
}

pub(crate) struct Search<'a, 'v> {
    pub mesh: &'a Mesh,
    pub volume: &'a mut Volume,
    pub visitor: MeshVisitor<'v>,
    pub budget: &'a Budget,
    /// It tells this instance from others of the mesh.
    pub serial: u64,
    /// The volume that holds all the query's traversals, if it has several.
    pub whole_query: &'a dyn Fn() -> Option<Volume>,
}

impl Search<'_, '_> {
    /// Visits every primitive that the volume touches, and some that it nearly does, once each.
    #[inline(always)]
    pub fn run(&mut self, index: &Index, flags: u8) {
        if let Some(built) = index.built.get().or_else(|| self.build_or_scan(index, flags))
            && let Some(root) = built.bvh.root
        {
            let (root, walk) =
                ((i32::from(flags) << KEY_SHIFT, root), &mut Walk { search: self, built });
            dispatch!(simd::level(), simd => bvh::traverse(simd, walk, root));
        }
    }

    #[inline(never)]
    fn build_or_scan<'i>(&mut self, index: &'i Index, flags: u8) -> Option<&'i Built> {
        let (key, view) = ((std::ptr::from_ref(index).addr(), self.serial), &self.mesh.view());
        let mut members = self.budget.shortlist(key);
        if members.is_none() {
            members = match index.advance(view, self.budget) {
                Ok(built) => return Some(built),
                Err(members) => members,
            };
            let (count, mut ids) = (count(view, &members), Vec::new());
            if count > index.policy.tree_items
                && let Some(volume) = &mut (self.whole_query)()
            {
                let visitor = MeshVisitor::Primitives(&mut |primitive, _| ids.push(primitive.id));
                Search { volume, visitor, ..*self }.scan(view, &members, 0);
                members = Some(self.budget.keep(key, ids, count));
            }
        }
        self.scan(view, &members, flags);
        None
    }

    /// Gathers the primitives that the volume may touch into leaves, and visits those as a tree's are.
    fn scan(&mut self, view: &MeshView, members: &Members, flags: u8) {
        let (mesh, volume, arity) = (self.mesh, &self.volume.clone(), view.kind.arity());
        let (mut writer, mut ids, mut corners) = (LeafWriter::default(), Vec::new(), Vec::new());
        let mut visit = |chunk: &[u32]| {
            for &id in chunk {
                let positions = view.positions(view.vertices(id));
                if view.aabb_of(id, positions).is_some_and(|aabb| self.volume.overlaps(&aabb))
                    && is_proper(positions, view.kind)
                {
                    ids.push(id);
                    corners.push(positions);
                }
            }
            if !ids.is_empty() {
                let leaf = writer.only(arity, &ids, &corners);
                dispatch!(simd::level(), simd => self.visit_leaf(simd, &leaf, flags));
                ids.clear();
                corners.clear();
            }
            !self.volume.is_stopped()
        };
        let mut visit_all = |ids: &[u32]| ids.chunks(unshared_size(arity)).all(&mut visit);
        match members {
            Some(ids) => _ = visit_all(ids),
            None => scan(mesh, volume, &mut visit_all),
        }
    }

    #[inline(always)]
    fn visit_leaf<S: Simd>(&mut self, simd: S, leaf: &Leaf, flags: u8) {
        let visit = match &mut self.visitor {
            MeshVisitor::Primitives(visit) => visit,
            MeshVisitor::Leaves(visitor) => {
                return visitor.leaf(leaf, flags).break_value().map_or((), |()| self.volume.stop());
            }
        };
        match &self.volume.shape {
            _ if self.mesh.kind == Kind::Sphere => spheres(self.mesh, leaf, self.volume, *visit),
            Shape::Ray(ray) if leaf.count <= TRIANGLE_LANES => {
                let (crossed, distances) = ray.triangles(simd, leaf.triangles(simd, ray.axes));
                let mut waiting = crossed & first_lanes(leaf.count);
                while waiting != 0 {
                    let key = |&slot: &usize| distances[slot % TRIANGLE_LANES].to_bits();
                    let nearest = lanes(waiting).min_by_key(key).unwrap_or(0) % TRIANGLE_LANES;
                    if distances[nearest] > self.volume.t_max {
                        break;
                    }
                    visit_slot(leaf, nearest, self.volume, *visit);
                    waiting &= !(1 << nearest);
                }
            }
            _ => {
                for slot in lanes(leaf.straddling(simd, self.volume)) {
                    visit_slot(leaf, slot, self.volume, *visit);
                    if self.volume.is_stopped() {
                        break;
                    }
                }
            }
        }
    }
}

/// This is kept out of the vector code, where the compiler would fetch the corners with a slow gather.
#[inline(never)]
fn visit_slot(leaf: &Leaf, slot: usize, volume: &mut Volume, visit: Visit) {
    visit(&leaf.primitive(slot), volume);
}

#[inline(never)]
fn spheres(mesh: &Mesh, leaf: &Leaf, volume: &mut Volume, visit: Visit) {
    let view = mesh.view();
    for sphere in leaf.primitives() {
        let aabb = view.aabb_of(sphere.id, sphere.corners.map(Vec3A::from));
        if aabb.is_some_and(|aabb| volume.overlaps(&aabb)) {
            visit(&sphere, volume);
        }
    }
}

/// A search within one tree.
struct Walk<'s, 'a, 'v, 'b> {
    search: &'s mut Search<'a, 'v>,
    built: &'b Built,
}

impl<'b, S: Simd> bvh::Visitor<'b, S> for Walk<'_, '_, '_, 'b> {
    fn t_max(&self) -> f32 {
        self.search.volume.t_max
    }

    #[inline(always)]
    fn node(&mut self, simd: S, link: Link, key: i32) -> Children<'b, S> {
        let (node, space) = self.built.bvh.node(link);
        let (mask, keys) = self.search.volume.boxes(simd, &node.rows, space);
        let MeshVisitor::Leaves(visitor) = &self.search.visitor else {
            return Children { links: &node.links, mask, keys };
        };
        let (mask, flags) = classify(*visitor, (node, space), mask, (key >> KEY_SHIFT) as u8);
        Children { links: &node.links, mask, keys: flags.simd_into(simd) }
    }

    #[inline(always)]
    fn leaf(&mut self, simd: S, link: Link, key: i32) {
        let flags = (key >> KEY_SHIFT) as u8;
        if link.is_leaf() {
            self.search.visit_leaf(simd, &self.built.bvh.leaf(link), flags);
        } else {
            self.search.run(&self.built.buckets[link.number()], flags);
        }
    }

    fn prefetch(&self, link: Link) {
        match self.search.visitor {
            // A mesh of one tree stays in the cache.
            _ if self.search.mesh.count <= MAX_TREE_ITEMS => {}
            MeshVisitor::Primitives(_) => {
                self.built.bvh.prefetch::<{ Node::CACHE_LINES + 1 }>(link)
            }
            // Most leaves lie wholly inside, and only their ids are read.
            MeshVisitor::Leaves(_) => self.built.bvh.prefetch::<3>(link),
        }
    }
}

/// The children that are not skipped, and their flags as keys.
#[inline(never)]
fn classify(by: &dyn LeafVisitor, of: (&Node, Space), mask: u64, flags: u8) -> (u64, [i32; LANES]) {
    let (mut kept, mut keys) = (0, [0; LANES]);
    for lane in lanes(mask) {
        if let Some(flags) = by.classify(&|| of.1.restore(of.0.aabb(lane)), flags) {
            (kept, keys[lane % LANES]) = (kept | 1 << lane, i32::from(flags) << KEY_SHIFT);
        }
    }
    (kept, keys)
}
