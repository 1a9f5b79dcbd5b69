//! Objects that share a tree.
//!
//! A group starts as a list, which queries scan. Enough scans pay for a tree, in steps. From the
//! first step on the group takes no newcomers, and a member that moves far has to leave. So an edit
//! never spoils work in progress. A few members that keep moving leave too. Members that move about
//! as often as they are scanned stay a list.

use std::sync::{Mutex, OnceLock};

use fearless_simd::{dispatch, prelude::*};
use glam::DVec3;

use super::budget::{Budget, SCANS_PER_TREE};
use super::index::lock;
use crate::bvh::{self, Children, Link, Node, Tlas, TlasBuilder};
use crate::math::{Aabb, DAabb, Transform};
use crate::mesh::Kind;
use crate::simd::{self, LANES, lanes};
use crate::volume::{Region, Shape, Space, Volume};

/// So few objects are quicker to try than to search for.
const FEW: usize = 4;
/// Refitting every member takes about as long as this many scans.
const SCANS_PER_REFIT: u8 = 4;
/// A step of building handles at least this many boxes.
const STEP: usize = 1 << 17;
pub(super) const VACANT: u32 = u32::MAX;

/// What decides whether, and how far, a query looks for an object. A group has the most of each.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Class {
    pub kind: Kind,
    pub priority: i32,
    /// In pixels. It is 0 for a surface.
    pub width: f64,
}

pub(crate) struct ObjectVisitor<'v, 'r, 'w> {
    /// Where objects of a class are still wanted.
    pub region: &'v dyn Fn(&Class) -> Option<Region<'r>>,
    /// The region that holds all the query's traversals, if it has several.
    pub whole_query: &'v dyn Fn() -> Option<Region<'w>>,
    pub is_culled: &'v Cull<'v>,
    /// It visits the object in a slot, and returns whether any region has shrunk.
    pub object: &'v mut dyn FnMut(u32, World) -> bool,
}

/// A class's region in world coordinates, if it is at hand. It serves an object with no transform.
pub(crate) type World<'a> = Option<(&'a Class, &'a Volume)>;

/// Whether nothing in a box is wanted, although it is in the region.
type Cull<'v> = dyn Fn(&Class, &dyn Fn() -> DAabb) -> bool + 'v;

pub(crate) struct Group {
    pub class: Class,
    /// The scene's slot for each member, or [`VACANT`] where one has left.
    pub(super) slots: Vec<u32>,
    pub(super) boxes: Vec<DAabb>,
    pub(super) len: usize,
    /// It holds every box, and perhaps former ones.
    pub extent: DAabb,
    pub(super) tlas: OnceLock<Tlas>,
    /// Whoever builds holds this. A query that finds it held scans, and so never waits.
    work: Mutex<Work>,
}

#[derive(Default)]
struct Work {
    scans: u8,
    moves: usize,
    builder: Option<Box<TlasBuilder>>,
}

impl Group {
    pub(super) fn new(class: Class) -> Self {
        let (slots, boxes, tlas, work) = Default::default();
        Self { class, slots, boxes, len: 0, extent: DAabb::EMPTY, tlas, work }
    }

    /// Whether no tree has been begun.
    pub(super) fn is_open(&mut self) -> bool {
        self.tlas.get().is_none() && self.work.get_mut().is_ok_and(|work| work.builder.is_none())
    }

    /// Adds a member to an open group, and returns its place.
    pub(super) fn push(&mut self, slot: u32, class: &Class, aabb: &DAabb) -> u32 {
        self.class.priority = self.class.priority.max(class.priority);
        self.class.width = self.class.width.max(class.width);
        (self.extent, self.len) = (self.extent.union(aabb), self.len + 1);
        self.slots.push(slot);
        self.boxes.push(*aabb);
        self.slots.len() as u32 - 1
    }

    /// Gives a member a new box, and returns whether it can stay.
    #[inline(always)]
    pub(super) fn refit(&mut self, place: usize, aabb: &DAabb) -> bool {
        let stays = self.tlas.get_mut().map(|tlas| tlas.refit(place, aabb));
        let stays = stays.unwrap_or_else(|| self.move_in_list());
        if stays {
            self.boxes[place] = *aabb;
            if (aabb.min.cmplt(self.extent.min) | aabb.max.cmpgt(self.extent.max)).any() {
                self.extent = self.extent.union(aabb);
            }
        }
        stays
    }

    /// Returns whether the group is open. The refits that a tree would have cost are set against its scans.
    #[inline]
    fn move_in_list(&mut self) -> bool {
        let Ok(work) = self.work.get_mut() else { return false };
        work.moves += 1;
        if work.moves >= self.len {
            (work.moves, work.scans) = (0, work.scans.saturating_sub(SCANS_PER_REFIT));
        }
        work.builder.is_none()
    }

    /// Builds in steps while `keep_going` allows. Returns whether it is done.
    pub fn build_while(&self, keep_going: &mut dyn FnMut() -> bool) -> bool {
        while self.slots.len() > FEW && self.tlas.get().is_none() {
            if !keep_going() {
                return false;
            }
            self.step(&mut lock(&self.work), STEP);
        }
        true
    }

    fn step(&self, work: &mut Work, slice: usize) {
        let begin = || TlasBuilder::new(&self.boxes, &self.extent).into();
        if self.tlas.get().is_none()
            && let Some(tlas) = work.builder.get_or_insert_with(begin).step(&self.boxes, slice)
        {
            (_, work.builder) = (self.tlas.set(tlas), None);
        }
    }

    /// The slots of its members, if they are too few to search. Some may be vacant.
    pub fn few(&self) -> Option<&[u32]> {
        (self.slots.len() <= FEW).then_some(&self.slots)
    }

    /// Visits each member that the visitor's region may touch, nearest first where there is a tree.
    pub fn search(&self, visitor: &mut ObjectVisitor, budget: &Budget) {
        let Some(region) = (visitor.region)(&self.class) else { return };
        dispatch!(simd::level(), simd => {
            let Some(walk) = &mut self.walk(region) else { return };
            let Some(tlas) = self.tlas.get() else { return self.scan(walk, visitor, budget) };
            let is_shifted = tlas.shared_space().is_none_or(|space| space.0 != walk.anchor);
            let walk = &mut TreeWalk { walk, visitor, tlas, is_shifted };
            bvh::traverse(simd, walk, (0, Link::node(0)));
        });
    }

    /// The volume is measured from the tree's one origin, or else from the nearest point of the group.
    #[inline(always)]
    fn walk(&self, region: Region) -> Option<Walk<'_>> {
        let origin = region.origin();
        let (anchor, aabb) = self.tlas.get().and_then(Tlas::shared_space).unwrap_or_else(|| {
            let nearest = origin.max(self.extent.min).min(self.extent.max);
            (nearest, self.extent.relative_to(nearest))
        });
        let transform = Transform::translation(anchor - origin);
        let volume = Volume::new(region, &transform, &aabb)?;
        Some(Walk { group: self, volume, anchor, transform, aabb })
    }

    #[inline(never)]
    fn scan(&self, walk: &mut Walk, visitor: &mut ObjectVisitor, budget: &Budget) {
        let (key, count) = ((std::ptr::from_ref(self).addr(), 0), self.boxes.len());
        let list = budget.shortlist(key).unwrap_or_else(|| {
            if let Ok(mut work) = self.work.try_lock() {
                work.scans = work.scans.saturating_add(1);
                if work.scans > SCANS_PER_TREE {
                    self.step(&mut work, budget.slice(2 * count).max(STEP));
                }
            }
            let whole = (visitor.whole_query)().and_then(|region| self.walk(region));
            whole.map_or_else(|| walk.near().into(), |whole| budget.keep(key, whole.near(), count))
        });
        for &place in list.iter() {
            if walk.volume.overlaps(&self.boxes[place as usize].relative_to(walk.anchor)) {
                walk.visit(place as usize, visitor);
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let building = lock(&self.work).builder.as_ref().map_or(0, |builder| builder.bytes());
        let tree = self.tlas.get().map_or(building, Tlas::bytes);
        tree + size_of_val(&*self.slots) + size_of_val(&*self.boxes)
    }
}

impl Clone for Group {
    /// A tree that is only begun stays behind.
    fn clone(&self) -> Self {
        let (slots, boxes, tlas) = (self.slots.clone(), self.boxes.clone(), self.tlas.clone());
        Self { slots, boxes, tlas, work: Mutex::default(), ..*self }
    }
}

/// A search within one group.
struct Walk<'a> {
    group: &'a Group,
    volume: Volume,
    anchor: DVec3,
    transform: Transform,
    aabb: Aabb,
}

impl Walk<'_> {
    /// The places of the members that the volume may touch, tested a node's worth at a time.
    fn near(&self) -> Vec<u32> {
        let mut places = Vec::new();
        dispatch!(simd::level(), simd => for (at, boxes) in self.group.boxes.chunks(LANES).enumerate() {
            let mut node = Node::EMPTY;
            for (lane, aabb) in boxes.iter().enumerate() {
                node.set_aabb(lane, &aabb.relative_to(self.anchor));
            }
            let (mask, _) = self.volume.boxes(simd, &node.rows, Space::Same);
            places.extend(lanes(mask).map(|lane| (at * LANES + lane) as u32));
        });
        places
    }

    /// A ray is quicker to follow than to cull.
    fn culls(&self, visitor: &ObjectVisitor, aabb: impl Fn() -> DAabb) -> bool {
        matches!(self.volume.shape, Shape::Frustum(_))
            && (visitor.is_culled)(&self.group.class, &{ aabb })
    }

    #[inline(always)]
    fn visit(&mut self, place: usize, visitor: &mut ObjectVisitor) {
        let Group { class, slots, boxes, .. } = self.group;
        let is_wanted = slots[place] != VACANT && !self.culls(visitor, move || boxes[place]);
        let world = (self.anchor == DVec3::ZERO).then_some((class, &self.volume));
        if is_wanted && (visitor.object)(slots[place], world) {
            self.volume.narrow((visitor.region)(class), &self.transform, &self.aabb);
        }
    }
}

struct TreeWalk<'w, 'a, V> {
    walk: &'w mut Walk<'a>,
    visitor: &'w mut V,
    tlas: &'a Tlas,
    is_shifted: bool,
}

impl<'a, S: Simd> bvh::Visitor<'a, S> for TreeWalk<'_, 'a, ObjectVisitor<'_, '_, '_>> {
    fn t_max(&self) -> f32 {
        self.walk.volume.t_max
    }

    #[inline(always)]
    fn node(&mut self, simd: S, link: Link, _: i32) -> Children<'a, S> {
        let (Walk { volume, anchor, .. }, tlas) = (&*self.walk, self.tlas);
        let (number, node) = (link.number(), &tlas.nodes[link.number()]);
        let shift = || Space::Shifted((tlas.headers[number].origin - anchor).as_vec3a());
        let (mask, keys) = match self.is_shifted {
            _ if self.walk.culls(self.visitor, move || tlas.aabb(number)) => (0, 0.simd_into(simd)),
            false => volume.boxes(simd, &node.rows, Space::Same),
            true => volume.boxes(simd, &node.rows, shift()),
        };
        Children { links: &node.links, mask, keys }
    }

    #[inline(always)]
    fn leaf(&mut self, _: S, link: Link, _: i32) {
        self.walk.visit(link.number(), self.visitor);
    }
}
