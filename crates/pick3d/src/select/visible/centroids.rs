//! A tile's centroids, sorted into a grid so that a facet meets only those near it.

use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::{Vec2, Vec3A, Vec3Swizzles};

use super::facet::Stencil;
use crate::simd::LANES;

const CENTROIDS_IN_A_CELL: f32 = 3.0;
/// Cells are flat, so that a row's are cut finely while a facet spans few rows.
const CELL_SHAPE: Vec2 = Vec2::new(0.5, 2.0);
const MAX_CELLS_A_SIDE: f32 = 1024.0;
/// Every facet over a cell meets all of its centroids. Past this many, rays are quicker.
const CROWD: u32 = 256;

#[derive(Clone, Copy)]
pub(super) struct Centroid {
    pub at: Vec3A,
    pub noise: f32,
    pub owner: u32,
}

#[derive(Default)]
pub(super) struct Centroids {
    min: Vec2,
    cells_per_pixel: Vec2,
    last_cell: Vec2,
    columns: usize,
    /// Where each cell's centroids start, row by row.
    starts: Vec<u32>,
    /// The rows x, y, nearness and noise, each with a spare vector at its end.
    values: [Vec<f32>; 4],
    owners: Vec<u32>,
    /// Word `n` has a bit for each of the 32 centroids from `16 n` on, so that no vector straddles two.
    hidden: Vec<u32>,
    doubtful: Vec<u32>,
}

impl Centroids {
    pub fn reset(&mut self, centroids: &[Centroid]) {
        let positions = centroids.iter().map(|centroid| centroid.at.xy());
        let (min, max) =
            positions.fold((Vec2::MAX, Vec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let size = if centroids.is_empty() { Vec2::ZERO } else { max - min } + f32::EPSILON;
        let side = (size.element_product() * CENTROIDS_IN_A_CELL / centroids.len() as f32).sqrt();
        let cells =
            (size / (CELL_SHAPE * side)).ceil().clamp(Vec2::ONE, Vec2::splat(MAX_CELLS_A_SIDE));
        (self.min, self.cells_per_pixel, self.last_cell) = (min, cells / size, cells - 1.0);
        self.columns = cells.x as usize;

        self.starts.clear();
        self.starts.resize(cells.element_product() as usize + 1, 0);
        for centroid in centroids {
            let cell = self.cell(centroid);
            self.starts[cell] += 1;
        }
        // Each cell's end, which the filling below counts down to its start.
        let mut total = 0;
        for start in &mut self.starts {
            total += (*start).min(CROWD);
            *start = total;
        }
        self.fill(centroids, total as usize);
    }

    fn fill(&mut self, centroids: &[Centroid], total: usize) {
        self.values.iter_mut().for_each(|row| row.resize(total + LANES, 0.0));
        self.owners.resize(total + LANES, 0);
        let ends = (total < centroids.len()).then(|| self.starts.clone());
        for centroid in centroids {
            let cell = self.cell(centroid);
            if ends.as_ref().is_some_and(|ends| ends[cell] - self.starts[cell] == CROWD) {
                continue;
            }
            self.starts[cell] -= 1;
            let place = self.starts[cell] as usize;
            for (row, value) in
                self.values.iter_mut().zip(centroid.at.extend(centroid.noise).to_array())
            {
                row[place] = value;
            }
            self.owners[place] = centroid.owner;
        }
        for bits in [&mut self.hidden, &mut self.doubtful] {
            bits.clear();
            bits.resize(total / LANES + 1, 0);
        }
    }

    #[inline(always)]
    fn cell(&self, centroid: &Centroid) -> usize {
        self.along(1, centroid.at.y) * self.columns + self.along(0, centroid.at.x)
    }

    #[inline(always)]
    fn along(&self, axis: usize, position: f32) -> usize {
        /// Adding this leaves the nearest integer in the low bits.
        const ROUND: f32 = (1 << 23) as f32;
        let cell = (position - self.min[axis]) * self.cells_per_pixel[axis] - 0.5;
        let cell = if cell > 0.0 { cell } else { 0.0 };
        let cell = if cell < self.last_cell[axis] { cell } else { self.last_cell[axis] };
        (cell + ROUND).to_bits() as usize % (1 << 23)
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, stencil: &Stencil, owner: u32) {
        let height = self.cells_per_pixel.y.recip();
        for row in self.along(1, stencil.min.y)..self.along(1, stencil.max.y) + 1 {
            let top = self.min.y + row as f32 * height;
            let [left, right] = stencil.span(top - 0.25 * height, top + 1.25 * height);
            let starts = &self.starts[row * self.columns..];
            let (mut next, end) =
                (starts[self.along(0, left)] as usize, starts[self.along(0, right) + 1] as usize);
            // The lanes past the end hold other centroids, for which the tests are as true.
            while next < end {
                let [x, y, nearness, noise] = &self.values;
                let cover = stencil.cover(vector(simd, x, next), vector(simd, y, next));
                let clearance = cover.nearness - vector(simd, nearness, next);
                let error =
                    vector(simd, noise, next).mul_add(stencil.error_per_noise, stencil.error);
                let is_own = u32x16::from_slice(simd, &self.owners[next..][..LANES]).simd_eq(owner);
                let hidden = cover.surely & clearance.simd_gt(error) & !is_own;
                let doubtful = cover.perhaps & !clearance.simd_lt(-stencil.error) & !is_own;
                self.hidden[next / LANES] |= (hidden.to_bitmask() as u32) << (next % LANES);
                self.doubtful[next / LANES] |= (doubtful.to_bitmask() as u32) << (next % LANES);
                next += LANES;
            }
        }
    }

    /// Reports the owner of each centroid that is surely hidden or surely not, and whether it is seen.
    #[inline]
    pub fn read(&self, mut report: impl FnMut(u32, bool)) {
        let owners = &self.owners[..self.owners.len() - LANES];
        let mut carried = [0, 0];
        for ((owners, hidden), doubtful) in
            owners.chunks(LANES).zip(&self.hidden).zip(&self.doubtful)
        {
            let (is_hidden, is_doubtful) = (hidden | carried[0], doubtful | carried[1]);
            carried = [hidden >> LANES, doubtful >> LANES];
            for (lane, &owner) in owners.iter().enumerate() {
                if (is_hidden | !is_doubtful) >> lane & 1 == 1 {
                    report(owner, is_hidden >> lane & 1 == 0);
                }
            }
        }
    }
}

#[inline(always)]
fn vector<S: Simd>(simd: S, row: &[f32], first: usize) -> f32x16<S> {
    f32x16::from_slice(simd, &row[first..][..LANES])
}
