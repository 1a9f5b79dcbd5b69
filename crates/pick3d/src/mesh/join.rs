//! Joining vertices that differ only by rounding.
//!
//! CAD programs write one corner as 0 in a facet and as 1e-16 in the next. Points are hashed by the
//! cells of a grid, and one that is near the side of its cell looks in the next cell too.

use glam::{DVec3, I64Vec3};

use crate::simd::prefetch;

/// A cell is this many tolerances wide, so that most points look in one cell only.
const CELL: f64 = 64.0;
/// It keeps zero and other round numbers away from the sides of the cells.
const PHASE: f64 = 0.382;

/// Numbers points, and gives those within a tolerance of an earlier one its number.
pub(crate) struct Joiner {
    /// The first point to get each number.
    pub points: Vec<DVec3>,
    tolerance: f64,
    cells_per_unit: f64,
    /// An open-addressed table. A slot holds a number plus 1, and some of its cell's hash in the
    /// bits that are left, so that a new point seldom has to read another.
    slots: Vec<u32>,
}

impl Joiner {
    /// It holds up to `capacity` distinct points. With no tolerance, each has a cell of its own.
    pub fn new(tolerance: f64, capacity: usize) -> Self {
        Self {
            points: Vec::with_capacity(capacity),
            tolerance,
            cells_per_unit: (CELL * tolerance).max(f64::MIN_POSITIVE).recip(),
            slots: vec![0; (capacity + capacity / 2 + 1).next_power_of_two()],
        }
    }

    /// Hints that a point is about to be joined.
    pub fn prefetch(&self, point: DVec3) {
        prefetch::<1>((&raw const self.slots[self.hash(self.cell(point, 0.0)).0]).cast());
    }

    pub fn join(&mut self, point: DVec3) -> u32 {
        let own = self.cell(point, 0.0);
        let (slot, tag) = match self.find(own, point) {
            Ok(number) => return number,
            Err(free) => free,
        };
        let (low, high) = (self.cell(point, -1.01 / CELL), self.cell(point, 1.01 / CELL));
        if low != high {
            for corner in 0..8 {
                let is_high = glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
                let cell = I64Vec3::select(is_high, high, low);
                let is_new = cell != own && !(is_high & low.cmpeq(high)).any();
                if is_new && let Ok(number) = self.find(cell, point) {
                    return number;
                }
            }
        }
        self.points.push(point);
        self.slots[slot] = tag | self.points.len() as u32;
        self.points.len() as u32 - 1
    }

    fn cell(&self, point: DVec3, shift: f64) -> I64Vec3 {
        /// Adding this rounds a number to an integer in the low bits, which is quicker than a cast.
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        let rounded = point * self.cells_per_unit + (PHASE - 0.5 + shift) + ROUNDER;
        // Adding zero turns -0 into 0.
        let rounded = if self.tolerance == 0.0 { point + 0.0 } else { rounded };
        I64Vec3::from_array(bytemuck::cast(rounded.to_array()))
    }

    /// A near point's number, or else the first free slot and the tag to put in it.
    fn find(&self, cell: I64Vec3, point: DVec3) -> Result<u32, (usize, u32)> {
        let ((mut slot, tag), last) = (self.hash(cell), self.slots.len() - 1);
        while self.slots[slot] != 0 {
            let number = (self.slots[slot] ^ tag).wrapping_sub(1);
            if let Some(other) = self.points.get(number as usize)
                && (*other - point).abs().max_element() <= self.tolerance
            {
                return Ok(number);
            }
            slot = (slot + 1) & last;
        }
        Err((slot, tag))
    }

    /// A cell's first slot, and its tag.
    fn hash(&self, cell: I64Vec3) -> (usize, u32) {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |hash: u64, it: i64| (hash.rotate_left(29) ^ it as u64).wrapping_mul(GOLDEN);
        let (hash, last) = (mix(mix(mix(0, cell.x), cell.y), cell.z) >> 32, self.slots.len() - 1);
        (hash as usize & last, hash as u32 & !(last as u32))
    }
}
