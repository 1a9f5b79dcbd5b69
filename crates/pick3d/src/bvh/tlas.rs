//! The top-level acceleration structure (TLAS): a tree over objects, which follows small moves.
//!
//! A node measures its boxes from an f64 origin: its parent's, unless that is too far for its size.
//! So f32 separates small parts wherever in the world they are, and however far apart.

use fixedbitset::FixedBitSet;
use glam::{DVec3, Vec3A};

use super::node::Node;
use crate::math::{Aabb, DAabb};
use crate::simd::LANES;

/// Movers are few while they are under one item in this many.
const FEW_MOVERS: usize = 16;

/// The root is the first node.
#[derive(Clone, Default)]
pub(crate) struct Tlas {
    pub nodes: Vec<Node>,
    pub headers: Vec<Header>,
    /// The place of each item: a node's number times the lanes, plus a lane.
    pub(super) places: Vec<u32>,
    pub(super) has_many_origins: bool,
    /// The items that have been refitted, and how many of those have not been refused.
    pub(super) moved: FixedBitSet,
    pub(super) movers: usize,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Header {
    pub origin: DVec3,
    /// It holds the node's boxes, and is within the parent's box for the node.
    pub aabb: Aabb,
    /// How much further that box may grow.
    pub slack: f32,
    /// The node's own place in its parent.
    pub place: u32,
}

impl Tlas {
    /// The origin that all the nodes share, if they do, and the root's box from there.
    pub fn shared_space(&self) -> Option<(DVec3, Aabb)> {
        (!self.has_many_origins).then(|| (self.headers[0].origin, self.headers[0].aabb))
    }

    pub fn aabb(&self, number: usize) -> DAabb {
        self.headers[number].aabb.at(self.headers[number].origin)
    }

    /// Gives an item a new box, and returns whether it did.
    ///
    /// It refuses a box that would stretch its node too far. It also refuses the second move of one
    /// of a few movers: their nodes lie all over memory, and they are quicker to follow together.
    #[inline(always)]
    pub fn refit(&mut self, item: usize, aabb: &DAabb) -> bool {
        if !self.moved.put(item) {
            self.movers += 1;
        } else if self.movers < self.places.len() / FEW_MOVERS {
            self.movers -= 1;
            return false;
        }
        let (mut place, mut aabb) = (self.places[item], *aabb);
        let mut is_item = true;
        loop {
            let (number, lane) = (place as usize / LANES, place as usize % LANES);
            let header = &mut self.headers[number];
            let local = aabb.relative_to(header.origin);
            let excess = (header.aabb.min - local.min).max(local.max - header.aabb.max);
            if is_item && !excess.cmple(Vec3A::splat(header.slack)).all() {
                self.movers -= 1;
                return false;
            }
            self.nodes[number].set_aabb(lane, &local);
            if excess.cmple(Vec3A::ZERO).all() {
                return true;
            }
            header.aabb = header.aabb.union(local);
            header.slack = (header.slack - excess.max_element()).max(0.0);
            if number == 0 {
                return true;
            }
            (place, aabb, is_item) = (header.place, header.aabb.at(header.origin), false);
        }
    }

    pub fn bytes(&self) -> usize {
        let items = size_of_val(&*self.places) + size_of_val(self.moved.as_slice());
        size_of_val(&*self.nodes) + size_of_val(&*self.headers) + items
    }
}
