//! Finding the primitives of a mesh that a volume may touch, whatever state its index is in.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;

use fearless_simd::{dispatch, i32x16, prelude::*};
use glam::Vec3A;
use smallvec::SmallVec;

use super::budget::Budget;
use super::index::{Built, Index};
use super::scan::scan;
use super::sorter::{Members, count};
use crate::bvh::{self, Children, KEY_SHIFT, LEAF_SIZE, Leaf, LeafWriter, Link, Node};
use crate::math::Aabb;
use crate::mesh::{Kind, Mesh, MeshView, Primitive};
use crate::simd::{self, LANES, first_lanes, lanes};
use crate::volume::{Shape, Space, TRIANGLE_LANES, Volume};

pub(crate) enum Visitor<'a> {
    /// It takes each candidate, nearest first where there is a tree, and may narrow the volume.
    Primitives(&'a mut dyn FnMut(&Primitive, &mut Volume)),
    Leaves(&'a mut dyn LeafVisitor),
}

/// Takes whole leaves, for a query that covers too many primitives to take one at a time.
///
/// Its flags say what it knows of everything in a box, so that it need not ask again lower down.
pub(crate) trait LeafVisitor {
    /// The flags of a box, given its parent's. `None` skips the box.
    fn classify(&self, aabb: &dyn Fn() -> Aabb, parent: u8) -> Option<u8>;
    /// Every primitive in a leaf is proper.
    fn leaf(&mut self, leaf: &Leaf, flags: u8) -> ControlFlow<()>;
}

/// What one query has listed of the large sets that have no index yet, each under its key.
///
/// A snap is many traversals, one for each spot that might be hidden. Each would scan everything.
pub(crate) type Shortlists<T> = RefCell<Vec<((usize, u64), Rc<T>)>>;

pub(super) fn shortlist<T>(lists: &Shortlists<T>, key: (usize, u64)) -> Option<Rc<T>> {
    lists.borrow().iter().find(|(other, _)| *other == key).map(|(_, list)| list.clone())
}

pub(crate) struct Search<'a, 'v> {
    pub mesh: &'a Mesh,
    pub volume: &'a mut Volume,
    pub visitor: Visitor<'v>,
    pub budget: &'a Budget,
    pub shortlists: &'a Shortlists<Index>,
    /// A key for the instance, and the volume that holds all the query's traversals if it has several.
    pub whole_query: Option<(u64, &'a dyn Fn() -> Option<Volume>)>,
}

impl Search<'_, '_> {
    /// Visits every primitive that the volume touches, and some that it nearly does, once each.
    #[inline]
    pub fn run(&mut self, index: &Index, flags: u8) {
        if let Some(built) = index.built.get().or_else(|| self.build_or_scan(index, flags))
            && let Some(root) = built.bvh.root
        {
            let key = i32::from(flags) << KEY_SHIFT;
            dispatch!(simd::level(), simd => {
                bvh::traverse(simd, &mut Walk { search: self, built }, root, key);
            });
        }
    }

    #[inline(never)]
    fn build_or_scan<'i>(&mut self, index: &'i Index, flags: u8) -> Option<&'i Built> {
        let (whole_query, view) = (self.whole_query, &self.mesh.view());
        let key = (std::ptr::from_ref(index).addr(), whole_query.map_or(0, |(key, _)| key));
        let list = match shortlist(self.shortlists, key).filter(|_| whole_query.is_some()) {
            Some(list) => list,
            None => {
                let members = match index.advance(view, self.budget) {
                    Ok(built) => return Some(built),
                    Err(members) => members,
                };
                let is_large = count(view, &members) > index.policy.tree_items;
                let Some(mut volume) = whole_query.filter(|_| is_large).and_then(|(_, it)| it())
                else {
                    self.scan(view, &members, flags);
                    return None;
                };
                let mut ids = Vec::new();
                let visitor = Visitor::Primitives(&mut |primitive, _| ids.push(primitive.id));
                Search { volume: &mut volume, visitor, ..*self }.scan(view, &members, 0);
                let list = Rc::new(Index::temporary(ids, index.policy));
                self.shortlists.borrow_mut().push((key, list.clone()));
                list
            }
        };
        self.whole_query = None;
        self.run(&list, flags);
        self.whole_query = whole_query;
        None
    }

    fn scan(&mut self, view: &MeshView, members: &Members, flags: u8) {
        let writer = &mut LeafWriter::default();
        match members {
            Some(ids) => _ = self.visit_listed(view, ids, flags, writer),
            None => scan(self.mesh, &self.volume.clone(), &mut |ids| {
                self.visit_listed(view, ids, flags, writer)
            }),
        }
    }

    /// Gathers primitives into leaves, which are then visited as a tree's are. Returns whether to go on.
    fn visit_listed(
        &mut self,
        view: &MeshView,
        ids: &[u32],
        flags: u8,
        to: &mut LeafWriter,
    ) -> bool {
        ids.chunks(LeafWriter::unshared_size(view.kind.arity())).all(|chunk| {
            let mut ids = SmallVec::<[u32; LEAF_SIZE]>::new();
            let mut corners = SmallVec::<[[Vec3A; 3]; LEAF_SIZE]>::new();
            for &id in chunk {
                let positions = view.positions(view.vertices(id));
                if view.proper_aabb(id, positions).is_some_and(|aabb| self.volume.overlaps(&aabb)) {
                    ids.push(id);
                    corners.push(positions);
                }
            }
            if !ids.is_empty() {
                let leaf = to.only(view.kind.arity(), &ids, &corners);
                dispatch!(simd::level(), simd => self.visit_leaf(simd, &leaf, flags));
            }
            !self.volume.is_stopped()
        })
    }

    #[inline(always)]
    fn visit_leaf<S: Simd>(&mut self, simd: S, leaf: &Leaf, flags: u8) {
        let visit = match &mut self.visitor {
            Visitor::Primitives(visit) => visit,
            Visitor::Leaves(visitor) => {
                return visitor.leaf(leaf, flags).break_value().map_or((), |()| self.volume.stop());
            }
        };
        match &self.volume.shape {
            _ if self.mesh.kind == Kind::Sphere => {
                visit_spheres(self.mesh, leaf, self.volume, *visit)
            }
            Shape::Ray(ray) if leaf.count <= TRIANGLE_LANES => {
                let (crossed, distances) = ray.triangles(simd, leaf.triangles(simd, ray.axes()));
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

type Visit<'a> = &'a mut dyn FnMut(&Primitive, &mut Volume);

/// This is kept out of the vector code, where the compiler would fetch the corners with a slow gather.
#[inline(never)]
fn visit_slot(leaf: &Leaf, slot: usize, volume: &mut Volume, visit: Visit) {
    visit(&leaf.primitive(slot), volume);
}

#[inline(never)]
fn visit_spheres(mesh: &Mesh, leaf: &Leaf, volume: &mut Volume, visit: Visit) {
    let view = mesh.view();
    for sphere in leaf.primitives() {
        let aabb = view.proper_aabb(sphere.id, sphere.corners.map(Vec3A::from));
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
    #[inline]
    fn t_max(&self) -> f32 {
        self.search.volume.t_max
    }

    #[inline(always)]
    fn node(&mut self, simd: S, link: Link, key: i32) -> Children<'b, S> {
        let (node, space) = self.built.bvh.node(link);
        let (mut mask, mut keys) = self.search.volume.boxes(simd, &node.rows, space);
        if let Visitor::Leaves(visitor) = &self.search.visitor {
            let flags = classify(*visitor, node, space, &mut mask, (key >> KEY_SHIFT) as u8);
            keys = i32x16::from_slice(simd, &flags);
        }
        Children { links: &node.links, mask, keys }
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

    #[inline]
    fn prefetch(&self, link: Link) {
        match self.search.visitor {
            Visitor::Primitives(_) => self.built.bvh.prefetch::<{ Node::CACHE_LINES + 1 }>(link),
            // Most leaves lie wholly inside, and only their ids are read.
            Visitor::Leaves(_) => self.built.bvh.prefetch::<3>(link),
        }
    }
}

/// The children's flags as keys. The children that are skipped leave the mask.
#[inline(never)]
fn classify(
    visitor: &dyn LeafVisitor,
    node: &Node,
    space: Space,
    mask: &mut u64,
    parent: u8,
) -> [i32; LANES] {
    let mut keys = [0; LANES];
    for lane in lanes(*mask) {
        let aabb = || match space {
            Space::Rotated(frame) => node.aabb(lane).unrotated(frame),
            _ => node.aabb(lane),
        };
        match visitor.classify(&aabb, parent) {
            Some(flags) => keys[lane % LANES] = i32::from(flags) << KEY_SHIFT,
            None => *mask &= !(1 << lane),
        }
    }
    keys
}
