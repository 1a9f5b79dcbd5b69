//! The corners of the primitives in one tree, and how a few of those become a leaf.

use glam::{Vec3, Vec3A};

use super::source::Members;
use super::split::Item;
use super::tree::{CORNER_BITS, LEAF_SIZE, Link, Writer};
use crate::geometry::{Kind, Primitive, Primitives};
use crate::math::Bounds;

const HASH_BITS: u32 = 12;
/// At least the corners in a leaf. Reducing by a power of two spares the bounds checks.
const SLOTS: usize = (3 * LEAF_SIZE).next_power_of_two();

pub(super) struct Simplices {
    kind: Kind,
    corners: Vec<[Vec3A; 3]>,
    // The rest is room to make a leaf in.
    positions: [Vec3A; SLOTS],
    hashes: [u16; SLOTS],
    first_by_hash: [u8; 1 << HASH_BITS],
}

impl Simplices {
    /// Two tight loops, so that the cache misses of a mesh in no order overlap.
    pub fn gather(primitives: &Primitives, members: &Members, count: usize) -> Self {
        let vertices: Vec<[u32; 3]> =
            (0..count).map(|position| primitives.vertices(members.get(position))).collect();
        let corners = vertices.iter().map(|&[a, b, c]| {
            [primitives.position(a), primitives.position(b), primitives.position(c)]
        });
        Self {
            kind: primitives.kind,
            corners: corners.collect(),
            positions: [Vec3A::ZERO; SLOTS],
            hashes: [0; SLOTS],
            first_by_hash: [0; 1 << HASH_BITS],
        }
    }

    /// Reports the place and the box of each primitive that can be hit.
    #[inline]
    pub fn each_proper(&self, mut report: impl FnMut(usize, Bounds)) {
        /// Far more than the rounding of a cross product in f32.
        const CLEARLY: f32 = 1.0 / (1 << 16) as f32;
        for (position, &[a, b, c]) in self.corners.iter().enumerate() {
            let (u, v) = (b - a, c - a);
            let (left, right) = (u * glam::Vec3Swizzles::yzx(v), v * glam::Vec3Swizzles::yzx(u));
            let rounding = (left.abs() + right.abs()) * CLEARLY + f32::MIN_POSITIVE;
            let has_clear_area =
                (left - right).abs().cmpgt(rounding).any() & rounding.cmplt(Vec3A::INFINITY).all();
            if has_clear_area
                || (Primitive { id: 0, corners: [a, b, c].map(Vec3::from) }).is_proper(self.kind)
            {
                report(position, Bounds { min: a.min(b).min(c), max: a.max(b).max(c) });
            }
        }
    }

    /// `None` if the items have too many vertices. Merging by position makes unwelded meshes as compact as any.
    #[inline(always)]
    pub fn write_leaf(
        &mut self,
        items: &[Item],
        members: &Members,
        writer: &mut Writer,
    ) -> Option<Link> {
        let Self { corners, positions, hashes, first_by_hash, .. } = self;
        let mut ids = [0; LEAF_SIZE];
        // Backwards, so that the first corner with each hash is the one that stays.
        for (place, (item, id)) in items.iter().zip(&mut ids).enumerate().rev() {
            *id = members.get(item.number());
            for (corner, &position) in corners[item.number()].iter().enumerate().rev() {
                let (slot, hash) = ((3 * place + corner) % SLOTS, hash(position));
                (positions[slot], hashes[slot], first_by_hash[usize::from(hash)]) =
                    (position, hash, slot as u8);
            }
        }

        let (mut numbers, mut firsts, mut count) = ([0_u8; SLOTS], [0_u8; SLOTS], 0_u8);
        for slot in 0..(3 * items.len()).min(SLOTS) {
            let first =
                usize::from(first_by_hash[usize::from(hashes[slot]) % (1 << HASH_BITS)]) % SLOTS;
            // A collision merely stores a vertex twice.
            let is_new = (first == slot) | (positions[first] != positions[slot]);
            numbers[slot] = std::hint::select_unpredictable(is_new, count, numbers[first]);
            firsts[usize::from(count) % SLOTS] = slot as u8;
            count += u8::from(is_new);
        }
        let firsts = firsts[..LEAF_SIZE].get(..usize::from(count))?;

        let mut rows = [[0; LEAF_SIZE]; 3];
        for (vertex, &slot) in firsts.iter().enumerate() {
            [rows[0][vertex], rows[1][vertex], rows[2][vertex]] =
                positions[usize::from(slot) % SLOTS].to_array().map(f32::to_bits);
        }
        let triples = numbers.as_chunks::<3>().0;
        let packed = std::array::from_fn(|place| {
            let [a, b, c] = triples[place].map(u16::from);
            a | b << CORNER_BITS | c << (2 * CORNER_BITS)
        });
        Some(writer.leaf(
            rows.each_ref().map(|row| &row[..firsts.len()]),
            &packed,
            &ids[..items.len()],
        ))
    }
}

#[inline(always)]
fn hash(position: Vec3A) -> u16 {
    let [x, y, z] = position.to_array().map(|coordinate| u64::from(coordinate.to_bits()));
    let mixed =
        (x | y << 32).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ (z * 0x9E37_79B1).rotate_left(29);
    (mixed.wrapping_mul(0xC2B2_AE3D_27D4_EB4F) >> (64 - HASH_BITS)) as u16
}
