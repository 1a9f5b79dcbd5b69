//! Finding the primitives of a mesh that a volume may touch, whatever state its index is in.

use fearless_simd::{dispatch, prelude::*, u8x32};
use glam::Vec3A;

use super::budget::Budget;
use super::index::{Built, Index};
use super::scan::scan;
use super::sorter::{Members, count};
use crate::bvh::{
    self, Children, KEY_SHIFT, Leaf, LeafWriter, Link, MAX_TREE_ITEMS, Node, unshared_size,
};
use crate::math::{Aabb, Flow};
use crate::mesh::{Kind, Mesh, MeshView, is_proper};
use crate::simd::{self, LANES, first_lanes, lanes};
use crate::volume::{Axis, Shape, TRIANGLE_LANES, Volume};

type Visit<'a> = &'a mut dyn FnMut(&Leaf, usize, &mut Volume);

pub(crate) enum MeshVisitor<'a> {
    /// It takes each candidate's slot, nearest first where there is a tree, and may narrow the volume.
    Primitives(Visit<'a>),
    /// It takes whole leaves of proper primitives, for a query that covers too many to take singly.
    Leaves(Classify<'a>, VisitLeaf<'a>, TakeIds<'a>),
}

/// The flags of a box, given its parent's; `None` skips the box. Flags say what is known of
/// everything in a box, so that it need not be asked again lower down.
pub(crate) type Classify<'a> = &'a dyn Fn(&dyn Fn() -> Aabb, u8) -> Option<u8>;
pub(crate) type VisitLeaf<'a> = &'a mut dyn FnMut(&Leaf, u8) -> Flow;
pub(crate) type TakeIds<'a> = &'a dyn Fn(&[u32]);

/// With this flag, all that is wanted of a node is the ids under it, so nothing else there is read.
pub(crate) const WHOLE: u8 = 0x80;

pub(crate) struct Search<'a, 'v> {
    pub mesh: &'a Mesh,
    pub visitor: MeshVisitor<'v>,
    pub budget: &'a Budget,
    /// It tells this instance from others of the mesh.
    pub serial: u64,
    /// The volume that holds all the query's traversals, if it has several.
    pub whole_query: &'a dyn Fn() -> Option<Volume>,
}

impl Search<'_, '_> {
    /// Visits every primitive that the volume touches, and some that it nearly does, once each.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    pub fn run(&mut self, index: &Index, volume: &mut Volume, flags: u8) {
        if let Some(built) = index.built.get().or_else(|| self.grow(index, volume, flags))
            && let Some(root) = built.bvh.root
        {
            let (search, root) = (self, (i32::from(flags) << KEY_SHIFT, root));
            dispatch!(simd::level(), simd => {
                bvh::traverse(simd, &mut Walk { search, built, volume }, root);
            });
        }
    }

    /// Does this query's share of the building. If that leaves no tree, it scans.
    #[inline(never)]
    fn grow<'i>(&mut self, index: &'i Index, volume: &mut Volume, flags: u8) -> Option<&'i Built> {
        let (key, view) = ((std::ptr::from_ref(index).addr(), self.serial), &self.mesh.view());
        let listed = self.budget.shortlist(key);
        let (is_listed, scanned) = (listed.is_some(), count(view, &listed));
        let mut members = match index.advance(view, self.budget, scanned) {
            Ok(built) => return Some(built),
            Err(members) => listed.or(members),
        };
        let (count, mut ids) = (count(view, &members), Vec::new());
        if count > index.policy.tree_items
            && !is_listed
            && let Some(whole) = &mut (self.whole_query)()
        {
            let visitor = MeshVisitor::Primitives(&mut |leaf, slot, _| ids.push(leaf.id(slot)));
            Search { visitor, ..*self }.scan(view, &members, whole, 0);
            members = Some(self.budget.keep(key, ids, count));
        }
        self.scan(view, &members, volume, flags);
        None
    }

    /// Gathers the primitives that the volume may touch into leaves, and visits those as a tree's are.
    fn scan(&mut self, view: &MeshView, members: &Members, volume: &mut Volume, flags: u8) {
        let (mesh, widest, arity) = (self.mesh, &volume.clone(), view.kind.arity());
        let (mut writer, mut ids, mut corners) = (LeafWriter::default(), Vec::new(), Vec::new());
        let mut visit = |chunk: &[u32]| {
            for &id in chunk {
                let positions = view.positions(view.vertices(id));
                if view.aabb_of(id, positions).is_some_and(|aabb| volume.overlaps(&aabb))
                    && is_proper(positions, view.kind)
                {
                    ids.push(id);
                    corners.push(positions);
                }
            }
            if !ids.is_empty() {
                let leaf = writer.only(arity, &ids, &corners);
                dispatch!(simd::level(), simd => self.visit_leaf(simd, &leaf, volume, flags));
                ids.clear();
                corners.clear();
            }
            !volume.is_stopped()
        };
        let mut visit_all = |ids: &[u32]| ids.chunks(unshared_size(arity)).all(&mut visit);
        match members {
            Some(ids) => _ = visit_all(ids),
            None => scan(mesh, widest, &mut visit_all),
        }
    }

    #[inline(always)]
    fn visit_leaf<S: Simd>(&mut self, simd: S, leaf: &Leaf, volume: &mut Volume, flags: u8) {
        let visit = match &mut self.visitor {
            MeshVisitor::Primitives(visit) => visit,
            MeshVisitor::Leaves(_, visit, _) => {
                return visit(leaf, flags).break_value().map_or((), |()| volume.stop());
            }
        };
        match &volume.shape {
            _ if self.mesh.kind == Kind::Sphere => spheres(self.mesh, leaf, volume, *visit),
            Shape::Ray(ray) if leaf.count <= TRIANGLE_LANES => {
                let found = ray.cross(leaf.triangles(simd, ray.axes), first_lanes(leaf.count));
                let Some((mut waiting, distances)) = found else { return };
                while waiting != 0 {
                    let key = |&slot: &usize| distances[slot % TRIANGLE_LANES].to_bits();
                    let nearest = lanes(waiting).min_by_key(key).unwrap_or(0) % TRIANGLE_LANES;
                    if distances[nearest] > volume.t_max {
                        break;
                    }
                    visit(leaf, nearest, volume);
                    waiting &= !(1 << nearest);
                }
            }
            Shape::Ball(_) => within_ball(leaf, volume, *visit),
            shape => {
                let mut near = leaf.straddling(simd, volume);
                if let (Shape::Frustum(frustum), Kind::Triangle, 1.., ..=TRIANGLE_LANES) =
                    (shape, self.mesh.kind, near, leaf.count)
                {
                    near &= !frustum.passed_by(leaf.triangles(simd, [Axis::X, Axis::Y, Axis::Z]));
                }
                for slot in lanes(near) {
                    visit(leaf, slot, volume);
                    if volume.is_stopped() {
                        break;
                    }
                }
            }
        }
    }
}

/// The primitives at the nearest vertex go first. They shrink the ball so far that few others are left.
#[inline(never)]
fn within_ball(leaf: &Leaf, volume: &mut Volume, visit: Visit) {
    let Shape::Ball(ball) = volume.shape else { return };
    dispatch!(simd::level(), simd => {
        let nearest = ball.nearest(simd, |axis| leaf.row(axis), leaf.vertices().len());
        let vertex = leaf.vertex(nearest).into();
        let mut first = 0;
        if ball.distance(&Aabb::point(vertex)) < volume.t_max {
            let is_nearest = u8x32::from_fn(simd, |at| at as u8).simd_eq(nearest as u8);
            first = leaf.sharing_none(simd, !is_nearest.to_vector().bitcast::<u8x32<_>>());
        }
        // The cube is made only once the first have shrunk the ball.
        for is_first in [true, false] {
            let cube = || Volume::of(ball.cube(vertex, volume.t_max));
            let slots = if is_first { first } else { leaf.straddling(simd, &cube()) & !first };
            for slot in lanes(slots) {
                if ball.may_reach(leaf.corners_of(slot).map(Vec3A::from), volume.t_max) {
                    visit(leaf, slot, volume);
                }
            }
        }
    });
}

#[inline(never)]
fn spheres(mesh: &Mesh, leaf: &Leaf, volume: &mut Volume, visit: Visit) {
    let view = mesh.view();
    for (slot, sphere) in leaf.primitives().enumerate() {
        let aabb = view.aabb_of(sphere.id, sphere.corners.map(Vec3A::from));
        if aabb.is_some_and(|aabb| volume.overlaps(&aabb)) {
            visit(leaf, slot, volume);
        }
    }
}

/// A search within one tree.
struct Walk<'s, 'a, 'v, 'b> {
    search: &'s mut Search<'a, 'v>,
    built: &'b Built,
    volume: &'s mut Volume,
}

impl<'b, S: Simd> bvh::Visitor<'b, S> for Walk<'_, '_, '_, 'b> {
    fn t_max(&self) -> f32 {
        self.volume.t_max
    }

    #[inline(always)]
    fn node(&mut self, simd: S, link: Link, key: i32) -> Children<'b, S> {
        let (node, space) = self.built.bvh.node(link);
        let (mask, keys) = self.volume.boxes(simd, &node.rows, space);
        let MeshVisitor::Leaves(by, _, take) = self.search.visitor else {
            return Children { links: &node.links, mask, keys };
        };
        let (mask, flags) = classify((by, take), self.built, (key, link), mask);
        Children { links: &node.links, mask, keys: flags.simd_into(simd) }
    }

    #[inline(always)]
    fn leaf(&mut self, simd: S, link: Link, key: i32) {
        let flags = (key >> KEY_SHIFT) as u8;
        if link.is_leaf() {
            self.search.visit_leaf(simd, &self.built.bvh.leaf(link), self.volume, flags);
        } else {
            self.search.run(&self.built.buckets[link.number()], self.volume, flags);
        }
    }

    #[inline(always)]
    fn prefetch(&self, links: impl Iterator<Item = Link>) {
        const CACHE_LINES: usize = size_of::<Node>() / 64;
        let Built { bvh, buckets } = self.built;
        match self.search.visitor {
            // A mesh of one tree stays in the cache, and so does the tree over the buckets.
            _ if self.search.mesh.count <= MAX_TREE_ITEMS || !buckets.is_empty() => {}
            MeshVisitor::Primitives(_) => {
                // A ball starts out round everything, and shrinks before it comes to most of that.
                let most = if let Shape::Ball(_) = self.volume.shape { 4 } else { LANES };
                links.take(most).for_each(|it| bvh.prefetch::<CACHE_LINES>(it));
            }
            // Of many leaves, only the header is read, which says where the ids are.
            MeshVisitor::Leaves(..) => links.for_each(|it| bvh.prefetch::<2>(it)),
        }
    }
}

/// The children that are not skipped, and their flags as keys. A whole node has none left.
#[inline(never)]
fn classify(
    (by, take): (Classify, TakeIds),
    Built { bvh, buckets }: &Built,
    (key, link): (i32, Link),
    mask: u64,
) -> (u64, [i32; LANES]) {
    let ((node, space), mut kept, mut keys) = (bvh.node(link), 0, [0; LANES]);
    let parent = (key >> KEY_SHIFT) as u8;
    if parent & WHOLE != 0 && buckets.is_empty() {
        take(bvh.ids_under(link));
        return (kept, keys);
    }
    for lane in lanes(mask) {
        if let Some(flags) = by(&|| space.restore(node.aabb(lane)), parent) {
            (kept, keys[lane % LANES]) = (kept | 1 << lane, i32::from(flags) << KEY_SHIFT);
        }
    }
    (kept, keys)
}
