//! Joining vertices that differ only by rounding.
//!
//! CAD programs write one corner as 0 in a facet and as 1e-16 in the next. Points are hashed by the
//! cells of a grid, and one that is near the side of its cell looks in the next cell too.

use glam::{DVec3, I64Vec3};

/// A cell is this many tolerances wide, so that most points look in one cell only.
const CELL: f64 = 16.0;
/// It keeps zero and other round numbers away from the sides of the cells.
const PHASE: f64 = 0.382;
const NONE: u32 = u32::MAX;

/// Numbers points, and gives those within a tolerance of an earlier one its number.
pub(crate) struct Joiner {
    /// The first point to get each number.
    pub points: Vec<DVec3>,
    tolerance: f64,
    cells_per_unit: f64,
    /// The latest point with each hash, and for each point the one before it.
    latest: Vec<u32>,
    earlier: Vec<u32>,
}

impl Joiner {
    /// It stays quick up to `capacity` distinct points.
    pub fn new(tolerance: f64, capacity: usize) -> Self {
        Self {
            points: Vec::new(),
            tolerance,
            cells_per_unit: (CELL * tolerance).max(f64::MIN_POSITIVE).recip(),
            latest: vec![NONE; capacity.saturating_mul(2).next_power_of_two()],
            earlier: Vec::new(),
        }
    }

    pub fn join(&mut self, point: DVec3) -> u32 {
        /// Adding this makes the coordinates positive, so that a cast rounds them down.
        const BIAS: f64 = (1_u64 << 32) as f64 + PHASE;
        let cell = |shift: f64| (point * self.cells_per_unit + (BIAS + shift)).as_i64vec3();
        let (own, low, high) = (cell(0.0), cell(-1.01 / CELL), cell(1.01 / CELL));
        if let Some(number) = self.find(own, point) {
            return number;
        }
        if low != high {
            for corner in 0..8 {
                let is_high = glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
                let cell = I64Vec3::select(is_high, high, low);
                let is_new = cell != own && !(is_high & low.cmpeq(high)).any();
                if let Some(number) = is_new.then(|| self.find(cell, point)).flatten() {
                    return number;
                }
            }
        }
        let (hash, number) = (self.hash(own), self.points.len() as u32);
        self.earlier.push(std::mem::replace(&mut self.latest[hash], number));
        self.points.push(point);
        number
    }

    fn find(&self, cell: I64Vec3, point: DVec3) -> Option<u32> {
        let mut number = self.latest[self.hash(cell)];
        while (*self.points.get(number as usize)? - point).abs().max_element() > self.tolerance {
            number = self.earlier[number as usize];
        }
        Some(number)
    }

    fn hash(&self, cell: I64Vec3) -> usize {
        const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
        let mix = |hash: u64, it: i64| (hash.rotate_left(29) ^ it as u64).wrapping_mul(GOLDEN);
        (cell.to_array().into_iter().fold(0, mix) >> 32) as usize & (self.latest.len() - 1)
    }
}
