//! A grid fitted to a sample of the items, whose cells are the buckets.

use glam::{Vec3A, Vec4};

use crate::math::{Aabb, ROUNDER};

/// One sample in this many is ignored at each end of an axis, so that strays do not stretch the grid.
const STRAY_SHARE: usize = 128;
/// An item this many times the median size is kept apart if it is also larger than a cell.
const OVERSIZE: f32 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    first_centre: Vec3A,
    cells_per_unit: f32,
    last_cell: Vec3A,
    oversize: f32,
}

impl Grid {
    fn new(extent: &Aabb, cell_size: f32, median_size: f32) -> Self {
        Self {
            first_centre: extent.min + 0.5 * cell_size,
            cells_per_unit: cell_size.recip(),
            last_cell: ((extent.size() / cell_size).ceil() - 1.0).max(Vec3A::ZERO),
            oversize: cell_size.max(OVERSIZE * median_size),
        }
    }

    /// Shrinks the cells until the sample fills about `buckets` of them. `None` if it has no extent.
    pub fn fit(sample: &[Aabb], buckets: usize, max_cells: usize) -> Option<Self> {
        let strays = sample.len() / STRAY_SHARE;
        let last = sample.len().checked_sub(1)?;
        let ranked = |rank: usize, measure: &dyn Fn(&Aabb) -> f32| {
            let mut values: Vec<f32> = sample.iter().map(measure).collect();
            *values.select_nth_unstable_by(rank, f32::total_cmp).1
        };
        let corner =
            |rank| Vec3A::from([0, 1, 2].map(|axis| ranked(rank, &|item| item.centre()[axis])));
        let extent = Aabb { min: corner(strays), max: corner(last - strays) };
        let median_size = ranked(last / 2, &|item| item.size().max_element());

        let mut cell_size = extent.size().max_element() * 0.5;
        let mut best = None;
        while cell_size.is_normal() && cell_size.recip().is_normal() {
            let grid = Self::new(&extent, cell_size, median_size);
            if grid.cell_count() > max_cells {
                break;
            }
            best = Some(grid);
            let shortfall = buckets as f32 / grid.occupied(sample) as f32;
            if shortfall < 1.25 {
                break;
            }
            // The cube root never overshoots, whether the items fill a volume or lie on a surface.
            cell_size /= shortfall.cbrt().min(2.0);
        }
        best
    }

    fn occupied(&self, sample: &[Aabb]) -> usize {
        let mut seen = vec![false; self.cell_count()];
        sample.iter().filter(|item| !std::mem::replace(&mut seen[self.cell(item)], true)).count()
    }

    /// There is one more cell, the first, for oversized items.
    pub fn cell_count(&self) -> usize {
        ((self.last_cell + 1.0).element_product() as usize).saturating_add(1)
    }

    #[inline(always)]
    pub fn cell(&self, item: &Aabb) -> usize {
        if item.size().cmpgt(Vec3A::splat(self.oversize)).any() {
            return 0;
        }
        self.nearest_cell(self.position(item.centre()).max(Vec3A::ZERO).min(self.last_cell))
    }

    /// `None` for a point that is outside the grid, or not finite.
    #[inline(always)]
    pub fn cell_around(&self, point: Vec3A) -> Option<usize> {
        let position = self.position(point);
        let within = position.max(Vec3A::ZERO).min(self.last_cell);
        (position - within).abs().cmple(Vec3A::ONE).all().then(|| self.nearest_cell(within))
    }

    fn position(&self, point: Vec3A) -> Vec3A {
        (point - self.first_centre) * self.cells_per_unit
    }

    fn nearest_cell(&self, position: Vec3A) -> usize {
        let counts = self.last_cell + 1.0;
        let strides = Vec3A::from_vec4(Vec4::new(1.0, counts.x, counts.x * counts.y, 0.0));
        1 + ((position + ROUNDER - ROUNDER).dot(strides) + ROUNDER).to_bits() as usize % (1 << 23)
    }
}
