//! A leaf holds its own copy of its vertices, so a traversal never reads the caller's arrays.
//!
//! A tree's words start with the ids of all its primitives, so those of a subtree are one run. A
//! leaf's words are where its ids start, then three 5-bit vertex numbers for each primitive, then the
//! rows x, y and z. Up to eight triangles share no vertices, and lie ready for a test of all at once.
//! More do share them, which takes less than half the memory, and are first thinned by outcodes.

use std::ops::Range;

use fearless_simd::{f32x8, prelude::*, u8x32, u16x32};
use glam::{Vec3, Vec3A};

use super::node::Link;
use crate::mesh::Primitive;
use crate::simd::{first_lanes, lanes};
use crate::volume::{Axis, Corners, OUTCODE_LANES, TRIANGLE_LANES, VertexRow, Volume};

/// The most primitives in a leaf, and the most vertices.
pub(crate) const LEAF_SIZE: usize = OUTCODE_LANES;
/// No row starts after this word. With a row known to follow that, no read needs a check.
const LAST_ROW: usize = header_words(LEAF_SIZE) + 2 * LEAF_SIZE;
const MAX_WORDS: usize = LAST_ROW + LEAF_SIZE;
/// A link holds a leaf's offset, and above that its two counts.
pub(super) const OFFSET_BITS: u32 = 20;

// Whole vectors are read, and run past the rows into the next leaf's numbers. As floats those would
// be subnormal, on which arithmetic is slow, so each has a bit set in the exponent.
const CORNERS_MARK: u16 = 1 << 10;
const CORNER_SHIFTS: [u32; 3] = [0, 5, 11];

/// The header has 16 bits for where the ids start, and 16 for each primitive's vertex numbers.
const fn header_words(count: usize) -> usize {
    (1 + count).div_ceil(2)
}

#[derive(Clone, Copy)]
pub(crate) struct Leaf<'a> {
    tree: &'a [u32],
    words: &'a [u32; MAX_WORDS],
    pub count: usize,
    vertex_count: usize,
}

impl<'a> Leaf<'a> {
    pub fn new(tree: &'a [u32], link: Link) -> Self {
        let (offset, counts) = (link.number() % (1 << OFFSET_BITS), link.number() >> OFFSET_BITS);
        let words = tree[offset..].first_chunk().expect("the leaves end in spare words");
        let (count, vertex_count) = (counts % LEAF_SIZE + 1, counts / LEAF_SIZE % LEAF_SIZE + 1);
        Self { tree, words, count, vertex_count }
    }

    /// Where its ids are among the tree's words.
    pub(super) fn id_range(&self) -> Range<usize> {
        let first = usize::from(self.header()[0]);
        first..first + self.count
    }

    pub fn ids(&self) -> &'a [u32] {
        &self.tree[self.id_range()]
    }

    #[inline(always)]
    pub fn id(&self, slot: usize) -> u32 {
        self.tree[self.id_range().start + slot]
    }

    fn header(&self) -> &'a [u16] {
        bytemuck::cast_slice(&self.words[..header_words(LEAF_SIZE)])
    }

    fn corners(&self) -> &'a [u16] {
        &self.header()[1..][..LEAF_SIZE]
    }

    /// The lanes past the last vertex hold whatever follows.
    pub fn row(&self, axis: Axis) -> &'a VertexRow {
        let first = header_words(self.count) + axis as usize * self.vertex_count;
        let row: &[u32; LEAF_SIZE] =
            self.words[first.min(LAST_ROW)..].first_chunk().expect("a row");
        bytemuck::cast_ref(row)
    }

    #[inline(always)]
    pub fn vertex(&self, at: usize) -> Vec3 {
        let at = at % LEAF_SIZE;
        Vec3::new(self.row(Axis::X)[at], self.row(Axis::Y)[at], self.row(Axis::Z)[at])
    }

    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec3> {
        (0..self.vertex_count).map(|at| self.vertex(at))
    }

    /// A primitive's places in [`Self::vertices`].
    pub fn vertices_of(&self, slot: usize) -> [usize; 3] {
        let packed = usize::from(self.corners()[slot % LEAF_SIZE]);
        let number = |corner: usize| (packed >> CORNER_SHIFTS[corner]) % LEAF_SIZE;
        [number(0), number(1), number(2)]
    }

    #[inline(always)]
    pub fn corners_of(&self, slot: usize) -> [Vec3; 3] {
        let [a, b, c] = self.vertices_of(slot);
        [self.vertex(a), self.vertex(b), self.vertex(c)]
    }

    #[inline(always)]
    pub fn primitive(&self, slot: usize) -> Primitive {
        Primitive { id: self.id(slot), corners: self.corners_of(slot) }
    }

    pub fn primitives(self) -> impl Iterator<Item = Primitive> {
        (0..self.count).map(move |slot| self.primitive(slot))
    }

    /// A bit for each primitive whose vertices share no outcode bit.
    #[inline(always)]
    pub fn straddling<S: Simd>(&self, simd: S, volume: &Volume) -> u64 {
        self.sharing_none(simd, volume.outcodes(simd, |axis| self.row(axis)))
    }

    /// A bit for each primitive whose vertices share no bit of their codes.
    #[inline(always)]
    pub fn sharing_none<S: Simd>(&self, simd: S, codes: u8x32<S>) -> u64 {
        let corners = u16x32::from_slice(simd, self.corners());
        let mut shared = u8x32::splat(simd, u8::MAX);
        for shift in CORNER_SHIFTS {
            let (low, high) = ((corners >> shift) & (LEAF_SIZE as u16 - 1)).split();
            shared &= codes.swizzle_dyn(low.saturating_narrow(high));
        }
        shared.simd_eq(0).to_bitmask() & first_lanes(self.count)
    }

    /// The corners of a leaf of at most eight triangles, with their coordinates in the given order.
    #[inline(always)]
    pub fn triangles<S: Simd>(&self, simd: S, axes: [Axis; 3]) -> Corners<S> {
        let mut corners = [[f32x8::splat(simd, 0.0); 3]; 3];
        for (corner, coordinates) in corners.iter_mut().enumerate() {
            let first = corner * self.count;
            for (coordinate, axis) in coordinates.iter_mut().zip(axes) {
                *coordinate = f32x8::from_slice(simd, &self.row(axis)[first..][..TRIANGLE_LANES]);
            }
        }
        corners
    }
}

/// The most primitives, of `arity` vertices each, in a leaf that shares no vertices.
pub(crate) fn unshared_size(arity: usize) -> usize {
    if arity == 3 { TRIANGLE_LANES } else { LEAF_SIZE / arity }
}

const HASHES: usize = 2048;
/// This is at least the corners in a leaf. Reducing by a power of two spares the bounds checks.
const SLOTS: usize = (3 * LEAF_SIZE).next_power_of_two();

/// Lays leaves out one after another.
#[derive(Default)]
pub(crate) struct LeafWriter {
    words: Vec<u32>,
    /// The ids so far, and the start of the last leaf.
    ids: usize,
    last: usize,
}

impl LeafWriter {
    pub(super) fn with_room_for(primitives: usize) -> Self {
        let mut words = Vec::with_capacity(5 * primitives + MAX_WORDS);
        words.resize(primitives, 0);
        Self { words, ids: 0, last: 0 }
    }

    /// Replaces all that was written with one leaf.
    pub fn only(&mut self, arity: usize, ids: &[u32], corners: &[[Vec3A; 3]]) -> Leaf<'_> {
        self.words.resize(ids.len(), 0);
        self.ids = 0;
        let link = self.unshared(arity, ids, corners);
        self.words.resize(self.last + MAX_WORDS, 0);
        Leaf::new(&self.words, link)
    }

    /// All the first corners come first, then all the second, then all the third.
    pub(super) fn unshared(&mut self, arity: usize, ids: &[u32], corners: &[[Vec3A; 3]]) -> Link {
        let count = ids.len();
        let numbers = |slot| [0, arity / 2, arity - 1].map(|corner| (corner * count + slot) as u8);
        let vertices = (0..arity).flat_map(|corner| corners.iter().map(move |it| it[corner]));
        self.write(ids, numbers, arity * count, vertices)
    }

    /// `None` if there are too many vertices. Merging by position makes unwelded meshes compact too.
    pub(super) fn shared(&mut self, ids: &[u32], corners: &[[Vec3A; 3]]) -> Option<Link> {
        let positions = &corners[..ids.len().min(LEAF_SIZE)].as_flattened();
        // Each step has a loop of its own, so that no load waits for the address of a store.
        let (mut firsts, mut hashes) = ([0_u8; HASHES], [0; SLOTS]);
        hashes.iter_mut().zip(*positions).for_each(|(slot, &position)| *slot = hash(position));
        // Going backwards leaves the first corner with each hash.
        (0..positions.len()).rev().for_each(|slot| firsts[hashes[slot] % HASHES] = slot as u8);
        let (mut numbers, mut is_first, mut count) = ([0_u8; SLOTS], [0_u64; 2], 0_u8);
        for (slot, &position) in positions.iter().enumerate() {
            let first = usize::from(firsts[hashes[slot] % HASHES]);
            // A collision merely stores a vertex twice.
            let is_new = (first == slot) | (positions[first] != position);
            numbers[slot] = std::hint::select_unpredictable(is_new, count, numbers[first % SLOTS]);
            is_first[slot / 64] |= u64::from(is_new) << (slot % 64);
            count += u8::from(is_new);
        }
        let count = Some(usize::from(count)).filter(|&count| count <= LEAF_SIZE)?;
        let vertices = lanes(is_first[0])
            .chain(lanes(is_first[1]).map(|it| it + 64))
            .map(|slot| positions[slot]);
        Some(self.write(ids, |slot| numbers.as_chunks().0[slot], count, vertices))
    }

    fn write(
        &mut self,
        ids: &[u32],
        numbers: impl Fn(usize) -> [u8; 3],
        vertex_count: usize,
        vertices: impl Iterator<Item = Vec3A>,
    ) -> Link {
        let count = ids.len();
        self.last = self.words.len();
        self.words[self.ids..][..count].copy_from_slice(ids);
        let (length, unused) =
            (header_words(count) + 3 * vertex_count, bytemuck::cast([CORNERS_MARK; 2]));
        self.words.resize(self.last + length, unused);
        let (header, rows) = self.words[self.last..].split_at_mut(header_words(count));
        let header: &mut [u16] = bytemuck::cast_slice_mut(header);
        (header[0], self.ids) = (self.ids as u16, self.ids + count);
        for (slot, packed) in header[1..][..count].iter_mut().enumerate() {
            let fields = numbers(slot).into_iter().zip(CORNER_SHIFTS);
            *packed = fields.fold(CORNERS_MARK, |bits, (at, shift)| bits | u16::from(at) << shift);
        }
        vertices.enumerate().for_each(|(at, vertex)| {
            (0..3).for_each(|axis| rows[axis * vertex_count + at] = vertex[axis].to_bits());
        });
        let counts = (vertex_count - 1) * LEAF_SIZE + count - 1;
        Link::leaf((counts << OFFSET_BITS | self.last) as u32)
    }

    pub(super) fn finish(mut self) -> Box<[u32]> {
        self.words.resize(if self.words.is_empty() { 0 } else { self.last + MAX_WORDS }, 0);
        self.words.into()
    }
}

fn hash(position: Vec3A) -> usize {
    let [x, y, z] = position.to_array().map(|coordinate| u64::from(coordinate.to_bits()));
    let mixed =
        (x | y << 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (z * 0x9E37_79B1).rotate_left(29);
    (mixed.wrapping_mul(0xC2B2_AE3D_27D4_EB4F) >> (64 - HASHES.ilog2())) as usize
}
