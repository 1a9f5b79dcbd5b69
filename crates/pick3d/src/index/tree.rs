//! The memory layout of a wide bounding volume hierarchy: one array of 32-bit words.
//!
//! A node of `n` children is seven rows of `n` words: min x, y, z, max x, y, z and links.
//! A leaf holds its own copy of its vertices, so a search never reads the caller's arrays: rows of
//! x, y and z, then three 5-bit vertex numbers for each primitive, then the primitives' ids.

use glam::{Vec3, Vec3A};

use crate::geometry::Primitive;
use crate::math::Bounds;
use crate::simd::LANES;

pub(super) const NODE_CHILDREN: usize = LANES;
/// The most primitives in a leaf, and the most vertices.
pub(crate) const LEAF_SIZE: usize = 2 * LANES;
pub(super) const CORNER_BITS: u32 = LEAF_SIZE.ilog2();

/// The size of a full leaf. With this many words known to follow any child, no read needs a check.
const MAX_WORDS: usize = 3 * LEAF_SIZE + LEAF_SIZE / 2 + LEAF_SIZE;

const TAG_SHIFT: u32 = 30;
const OFFSET_BITS: u32 = TAG_SHIFT - 2 * CORNER_BITS;
/// A link has no room for a larger item number.
pub(crate) const MAX_ITEMS: usize = 1 << TAG_SHIFT;

// A leaf of one triangle takes 11 words, and its share of the nodes above at most 14.
const _: () = assert!(super::TREE_ITEMS * 25 < 1 << OFFSET_BITS);

/// A child of a node: a tag, and an item number or an offset with the child's sizes.
#[derive(Clone, Copy)]
pub(super) struct Link(pub u32);

const ITEM: u32 = 0;
const NODE: u32 = 1;
const LEAF: u32 = 2;

impl Link {
    pub fn item(id: u32) -> Self {
        Self(id)
    }

    fn new(tag: u32, offset: usize, count: usize, vertex_count: usize) -> Self {
        let sizes = (count - 1) << CORNER_BITS | (vertex_count - 1);
        Self(tag << TAG_SHIFT | (sizes << OFFSET_BITS | offset) as u32)
    }
}

pub(super) enum Child<'a> {
    Item(u32),
    Node(Node<'a>),
    Leaf(Leaf<'a>),
}

pub(super) struct Tree {
    words: Box<[u32]>,
    pub root: Option<Link>,
}

impl Tree {
    #[inline(always)]
    pub fn follow(&self, Link(link): Link) -> Child<'_> {
        if link >> TAG_SHIFT == ITEM {
            return Child::Item(link);
        }
        let words = &self.words[link as usize % (1 << OFFSET_BITS)..];
        let words = words.first_chunk().expect("a tree ends in spare words");
        let count = (link >> (OFFSET_BITS + CORNER_BITS)) as usize;
        if link >> TAG_SHIFT == NODE {
            return Child::Node(Node { words, count: count % NODE_CHILDREN + 1 });
        }
        let vertex_count = (link >> OFFSET_BITS) as usize % LEAF_SIZE + 1;
        Child::Leaf(Leaf { words, count: count % LEAF_SIZE + 1, vertex_count })
    }

    /// Starts a child on its way into the cache.
    #[inline(always)]
    pub fn prefetch(&self, Link(link): Link) {
        const WORDS_IN_A_LINE: usize = 16;
        const LINES: usize = 7;
        let start = self.words.as_ptr().wrapping_add(link as usize % (1 << OFFSET_BITS));
        for line in 0..LINES {
            crate::simd::prefetch(start.wrapping_add(line * WORDS_IN_A_LINE));
        }
    }

    /// The same for just the ids, if the child is a leaf.
    #[inline(always)]
    pub fn prefetch_ids(&self, link: Link) {
        if let Child::Leaf(leaf) = self.follow(link) {
            leaf.prefetch_ids();
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.words)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    words: &'a [u32; MAX_WORDS],
    pub count: usize,
}

impl<'a> Node<'a> {
    /// A full vector of one of the six box rows. Lanes past `count` hold whatever follows.
    #[inline(always)]
    pub fn row(&self, axis: usize, is_max: bool) -> &'a [f32] {
        let first = std::hint::select_unpredictable(is_max, 3 * self.count, 0);
        bytemuck::cast_slice(&self.words[first + axis * self.count..][..LANES])
    }

    #[inline]
    pub fn bounds(&self, child: usize) -> Bounds {
        let corner = |first: usize| {
            Vec3A::from(
                [0, 1, 2]
                    .map(|axis| f32::from_bits(self.words[(first + axis) * self.count + child])),
            )
        };
        Bounds { min: corner(0), max: corner(3) }
    }

    #[inline(always)]
    pub fn link(&self, child: usize) -> Link {
        Link(self.words[6 * self.count + child % NODE_CHILDREN])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Leaf<'a> {
    words: &'a [u32; MAX_WORDS],
    pub count: usize,
    pub vertex_count: usize,
}

impl<'a> Leaf<'a> {
    /// Two full vectors of one coordinate. Lanes past `vertex_count` hold whatever follows.
    #[inline(always)]
    pub fn row(&self, axis: usize) -> &'a [f32] {
        bytemuck::cast_slice(&self.words[axis * self.vertex_count..][..LEAF_SIZE])
    }

    /// The packed vertex numbers of a full leaf. Those past `count` hold whatever follows.
    #[inline(always)]
    pub fn corners(&self) -> &'a [u16] {
        bytemuck::cast_slice(&self.words[3 * self.vertex_count..][..LEAF_SIZE / 2])
    }

    #[inline(always)]
    pub fn ids(&self) -> &'a [u32] {
        &self.words[3 * self.vertex_count + self.count.div_ceil(2)..][..self.count]
    }

    #[inline(always)]
    pub fn prefetch_ids(&self) {
        for slot in [0, self.count / 2, self.count - 1] {
            crate::simd::prefetch(self.ids().as_ptr().wrapping_add(slot));
        }
    }

    #[inline(always)]
    pub fn vertices(&self) -> impl Iterator<Item = Vec3> {
        let (x, y, z) = (self.row(0), self.row(1), self.row(2));
        (0..self.vertex_count.min(LEAF_SIZE))
            .map(|vertex| Vec3::new(x[vertex], y[vertex], z[vertex]))
    }

    /// A primitive's places in [`Self::vertices`].
    #[inline(always)]
    pub fn vertices_of(&self, slot: usize) -> [usize; 3] {
        let packed = usize::from(self.corners()[slot % LEAF_SIZE]);
        [
            packed % LEAF_SIZE,
            (packed >> CORNER_BITS) % LEAF_SIZE,
            (packed >> (2 * CORNER_BITS)) % LEAF_SIZE,
        ]
    }

    #[inline(always)]
    pub fn primitive(&self, slot: usize) -> Primitive {
        let (x, y, z) = (self.row(0), self.row(1), self.row(2));
        let corner = |vertex: usize| Vec3::new(x[vertex], y[vertex], z[vertex]);
        let [a, b, c] = self.vertices_of(slot);
        let id = self.words[3 * self.vertex_count + self.count.div_ceil(2) + slot % LEAF_SIZE];
        Primitive { id, corners: [corner(a), corner(b), corner(c)] }
    }
}

pub(super) struct Writer(Vec<u32>);

impl Writer {
    pub fn with_room_for(items: usize) -> Self {
        const TYPICAL_WORDS_PER_ITEM: usize = 6;
        Self(Vec::with_capacity(items * TYPICAL_WORDS_PER_ITEM + MAX_WORDS))
    }

    pub fn node(&mut self, children: &[(Bounds, Link)]) -> Link {
        let link = Link::new(NODE, self.0.len(), children.len(), 1);
        for axis in 0..3 {
            self.0.extend(children.iter().map(|(bounds, _)| bounds.min[axis].to_bits()));
        }
        for axis in 0..3 {
            self.0.extend(children.iter().map(|(bounds, _)| bounds.max[axis].to_bits()));
        }
        self.0.extend(children.iter().map(|(_, link)| link.0));
        link
    }

    pub fn leaf(&mut self, rows: [&[u32]; 3], corners: &[u16; LEAF_SIZE], ids: &[u32]) -> Link {
        let link = Link::new(LEAF, self.0.len(), ids.len(), rows[0].len());
        for row in rows {
            self.0.extend_from_slice(row);
        }
        let pairs: [u32; LEAF_SIZE / 2] = bytemuck::cast(*corners);
        self.0.extend_from_slice(&pairs[..ids.len().div_ceil(2)]);
        self.0.extend_from_slice(ids);
        link
    }

    pub fn finish(mut self, root: Option<Link>) -> Tree {
        let last = root.map_or(0, |Link(link)| link as usize % (1 << OFFSET_BITS));
        self.0.resize(if self.0.is_empty() { 0 } else { last + MAX_WORDS }, 0);
        Tree { words: self.0.into(), root }
    }
}
