//! An inner node, and the links from it to its children.

use glam::Vec3A;

use crate::math::Aabb;
use crate::simd::LANES;
use crate::volume::BoxRows;

/// A child: two bits that say what it is, and a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(pub(super) u32);

const TAG_SHIFT: u32 = 30;
const ITEM: u32 = 0;
const LEAF: u32 = 1;
const NODE: u32 = 2;
const ROTATED_NODE: u32 = 3;
/// A rotated node's number is its place among the nodes, and above that its frame's place.
const FRAME_SHIFT: u32 = 15;

impl Link {
    /// An object, or a bucket with a tree of its own.
    pub fn item(number: u32) -> Self {
        Self(ITEM << TAG_SHIFT | number)
    }

    pub(super) fn leaf(number: u32) -> Self {
        Self(LEAF << TAG_SHIFT | number)
    }

    pub fn node(place: usize) -> Self {
        Self(NODE << TAG_SHIFT | place as u32)
    }

    pub(super) fn rotated_node(place: usize, frame: usize) -> Self {
        Self(ROTATED_NODE << TAG_SHIFT | (frame << FRAME_SHIFT | place) as u32)
    }

    pub fn is_node(self) -> bool {
        self.0 >> TAG_SHIFT >= NODE
    }

    pub fn is_leaf(self) -> bool {
        self.0 >> TAG_SHIFT == LEAF
    }

    pub fn number(self) -> usize {
        self.0 as usize % (1 << TAG_SHIFT)
    }

    /// The places of a rotated node and of its frame.
    pub(super) fn as_rotated(self) -> Option<(usize, usize)> {
        let places = (self.number() % (1 << FRAME_SHIFT), self.number() >> FRAME_SHIFT);
        (self.0 >> TAG_SHIFT == ROTATED_NODE).then_some(places)
    }
}

/// A lane for each child. The box in an unused lane is empty.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Node {
    pub rows: BoxRows,
    pub links: [Link; LANES],
}

impl Node {
    pub const EMPTY: Self = Self {
        rows: [[[f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]]; 3],
        links: [Link(0); LANES],
    };

    pub fn aabb(&self, lane: usize) -> Aabb {
        let corner =
            |side: usize| Vec3A::from(self.rows.each_ref().map(|it| it[side][lane % LANES]));
        Aabb { min: corner(0), max: corner(1) }
    }

    #[inline]
    pub fn set_aabb(&mut self, lane: usize, aabb: &Aabb) {
        for axis in 0..3 {
            self.rows[axis][0][lane % LANES] = aabb.min[axis];
            self.rows[axis][1][lane % LANES] = aabb.max[axis];
        }
    }
}
