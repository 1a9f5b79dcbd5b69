//! A tile's centroids, sorted into a grid so that a triangle meets only those near it.

use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::{Vec2, Vec2Swizzles, Vec3, Vec3A, Vec3Swizzles, Vec4};

use super::raster::{TriangleSetup, nearest_cells};
use crate::simd::{LANES, lanes};

const CENTROIDS_IN_A_CELL: f32 = 3.0;
/// Cells are flat, so that a row's are cut finely while a triangle spans few rows.
const CELL_SHAPE: Vec2 = Vec2::new(0.5, 2.0);
const MAX_CELLS_A_SIDE: f32 = 1024.0;
/// Every triangle over a cell meets all of its centroids. Past this many, rays are quicker.
const CROWD: u32 = 256;
const DOUBT_SHIFT: usize = 2 * LANES;

#[derive(Clone, Copy)]
pub(super) struct Centroid {
    pub at: Vec3A,
    pub noise: f32,
    pub owner: u32,
}

#[derive(Default)]
pub(super) struct Centroids {
    /// These three hold x and y twice over.
    min: Vec4,
    cells_per_pixel: Vec4,
    last_cell: Vec4,
    columns: usize,
    /// Where each cell's centroids start, row by row.
    starts: Vec<u32>,
    /// The rows x, y, nearness and noise, each with a spare vector at its end.
    values: [Vec<f32>; 4],
    owners: Vec<u32>,
    /// Word `n` has a bit for each of the 32 centroids from `16 n` on, so that no vector straddles two.
    /// Its low half marks the hidden, and its high half the doubtful.
    marks: Vec<u64>,
    /// A setup's place, and the range of the centroids that it may cover in one row.
    runs: Vec<[u32; 3]>,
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
        (self.min, self.cells_per_pixel, self.last_cell) =
            (min.xyxy(), (cells / size).xyxy(), cells.xyxy() - 1.0);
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
        self.marks.clear();
        self.marks.resize(total / LANES + 1, 0);
    }

    #[inline(always)]
    fn cell(&self, centroid: &Centroid) -> usize {
        let [column, row, ..] = self.cells(centroid.at.xyxy());
        row * self.columns + column
    }

    /// The columns and rows of two points.
    #[inline(always)]
    fn cells(&self, points: Vec4) -> [usize; 4] {
        nearest_cells((points - self.min) * self.cells_per_pixel - 0.5, self.last_cell)
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, setups: &[TriangleSetup]) {
        let mut runs = std::mem::take(&mut self.runs);
        for (place, setup) in (0..).zip(setups) {
            let [mut left, top, mut right, bottom] = self.cells(setup.sides());
            for row in top..bottom + 1 {
                if setup.is_wide() {
                    let [above, below] = [-0.25, 1.25]
                        .map(|rows| self.min.y + (row as f32 + rows) / self.cells_per_pixel.y);
                    [left, _, right, _] = self.cells(setup.span(above, below));
                }
                let starts = &self.starts[row * self.columns..];
                runs.push([place, starts[left], starts[right + 1]]);
            }
        }
        for [place, start, end] in runs.drain(..) {
            // The lanes past the end hold other centroids, for which the tests are as true.
            let mut next = start as usize;
            loop {
                self.test(simd, &setups[place as usize], next);
                next += LANES;
                if next >= end as usize {
                    break;
                }
            }
        }
        self.runs = runs;
    }

    #[inline(always)]
    fn test<S: Simd>(&mut self, simd: S, setup: &TriangleSetup, first: usize) {
        let [x, y, nearness, noise] = &self.values;
        let cover = setup.cover(vector(simd, x, first), vector(simd, y, first));
        let clearance = cover.nearness - vector(simd, nearness, first);
        let error = vector(simd, noise, first).mul_add(setup.error_per_noise, setup.error);
        let is_own = u32x16::from_slice(simd, &self.owners[first..][..LANES]).simd_eq(setup.owner);
        let hidden = cover.surely & clearance.simd_gt(error) & !is_own;
        let doubtful = cover.perhaps & !clearance.simd_lt(-setup.error) & !is_own;
        self.marks[first / LANES] |=
            (hidden.to_bitmask() | doubtful.to_bitmask() << DOUBT_SHIFT) << (first % LANES);
    }

    /// For each vector of centroids, a bit for each that is hidden, and for each that is doubtful.
    fn verdicts(&self) -> impl Iterator<Item = [u16; 2]> {
        const FIRST_HALVES: u64 = 0xFFFF | 0xFFFF << DOUBT_SHIFT;
        self.marks.iter().scan(0, |carried, &marks| {
            let all = marks | std::mem::replace(carried, marks >> LANES & FIRST_HALVES);
            Some([all as u16, (all >> DOUBT_SHIFT) as u16])
        })
    }

    /// Those that nothing so far surely hides.
    pub fn unhidden(&self) -> impl Iterator<Item = Vec3> {
        let ([x, y, nearness, _], count) = (&self.values, self.owners.len() - LANES);
        let places = self.verdicts().enumerate().flat_map(|(vector, [hidden, _])| {
            lanes((!hidden).into()).map(move |lane| vector * LANES + lane)
        });
        places.filter(move |&at| at < count).map(|at| Vec3::new(x[at], y[at], nearness[at]))
    }

    /// Reports each centroid's owner, whether the verdict on it is sure, and whether it is surely seen.
    pub fn read(&self, mut report: impl FnMut(u32, bool, bool)) {
        let vectors = self.owners[..self.owners.len() - LANES].chunks(LANES);
        for (owners, verdicts) in vectors.zip(self.verdicts()) {
            for (lane, &owner) in owners.iter().enumerate() {
                let [is_hidden, is_doubtful] = verdicts.map(|bits| bits >> lane & 1 == 1);
                report(owner, is_hidden | !is_doubtful, !is_hidden & !is_doubtful);
            }
        }
    }
}

#[inline(always)]
fn vector<S: Simd>(simd: S, row: &[f32], first: usize) -> f32x16<S> {
    f32x16::from_slice(simd, &row[first..][..LANES])
}
