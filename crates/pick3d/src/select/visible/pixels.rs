//! A depth buffer over a tile's pixel centres that knows when it is not sure.

use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::{DVec2, IVec2, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4};

use super::raster::{TriangleSetup, nearest_cells};
use crate::View;
use crate::math::Rect;
use crate::simd::LANES;

const BLOCK_SIDE: i32 = 4;

/// A square of pixels, a lane each.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block {
    /// Something is surely drawn at least this near.
    floor: [f32; LANES],
    /// The nearest that any triangle may be, and the nearest that any other may be.
    first: [f32; LANES],
    second: [f32; LANES],
    owner: [u32; LANES],
}

const BLANK: Block = Block {
    floor: [f32::NEG_INFINITY; LANES],
    first: [f32::NEG_INFINITY; LANES],
    second: [f32::NEG_INFINITY; LANES],
    owner: [0; LANES],
};

#[derive(Default)]
pub(super) struct Pixels {
    blocks: Vec<Block>,
    /// The first pixel's centre, in the window and on the tile.
    first_in_window: DVec2,
    first: Vec2,
    counts: IVec2,
    blocks_in_a_row: i32,
    /// A setup's place, and the column and row of a block that it may cover.
    visits: Vec<[i32; 3]>,
    /// For each block, a nearness behind which a triangle changes nothing there.
    limits: Vec<f32>,
}

impl Pixels {
    /// Takes the pixel centres in a rectangle of the window, but not those on its far sides.
    pub fn reset(&mut self, window: &Rect, centre: DVec2) {
        let [first, end] = [window.min, window.max].map(|corner| (corner - 0.5).ceil());
        self.first_in_window = first + 0.5;
        self.first = (self.first_in_window - centre).as_vec2();
        self.counts = (end - first).as_ivec2();
        let blocks = (self.counts + (BLOCK_SIDE - 1)) / BLOCK_SIDE;
        self.blocks_in_a_row = blocks.x;
        self.blocks.clear();
        self.blocks.resize(blocks.element_product() as usize, BLANK);
    }

    #[inline(always)]
    pub fn draw<S: Simd>(&mut self, simd: S, setups: &[TriangleSetup]) {
        /// Rounding to the nearest from here finds the first and the last pixel centre in a box.
        const INWARD: Vec4 = Vec4::new(0.499, 0.499, -0.499, -0.499);
        let (first, last) = (self.first.xyxy(), (self.counts - 1).as_vec2().xyxy());
        let pixels = |sides: Vec4| nearest_cells(sides - first + INWARD, last).map(|it| it as i32);
        let mut visits = std::mem::take(&mut self.visits);
        for (place, setup) in (0..).zip(setups).filter(|_| !self.blocks.is_empty()) {
            let pixel_box @ [first_x, first_y, last_x, last_y] = pixels(setup.sides());
            let [mut left, top, mut right, bottom] = pixel_box.map(|it| it / BLOCK_SIDE);
            if (0..=1).contains(&((right - left) | (bottom - top))) {
                // How many blocks a small triangle meets cannot be predicted, so this has no branch.
                let has_pixels = (first_x <= last_x) & (first_y <= last_y);
                let count = i32::from(has_pixels) << (right - left + bottom - top);
                let length = visits.len() + count as usize;
                let corners = [[left, top], [right, bottom], [left, bottom], [right, top]];
                visits.extend_from_slice(&corners.map(|[column, row]| [place, column, row]));
                visits.truncate(length);
                continue;
            }
            for row in top..bottom + 1 {
                if setup.is_wide() {
                    let above = first.y + (row * BLOCK_SIDE) as f32;
                    let span = setup.span(above, above + (BLOCK_SIDE - 1) as f32);
                    [left, _, right, _] = pixels(span).map(|it| it / BLOCK_SIDE);
                }
                for column in left..right + 1 {
                    visits.push([place, column, row]);
                }
            }
        }
        for [place, column, row] in visits.drain(..) {
            self.draw_block(simd, &setups[place as usize], IVec2::new(column, row));
        }
        self.visits = visits;
    }

    #[inline(always)]
    fn draw_block<S: Simd>(&mut self, simd: S, setup: &TriangleSetup, block: IVec2) {
        let corner = self.first + (block * BLOCK_SIDE).as_vec2();
        let x = f32x16::from_fn(simd, |lane| (lane as i32 % BLOCK_SIDE) as f32) + corner.x;
        let y = f32x16::from_fn(simd, |lane| (lane as i32 / BLOCK_SIDE) as f32) + corner.y;
        let (cover, nowhere) = (setup.cover(x, y), f32x16::splat(simd, f32::NEG_INFINITY));
        let most = cover.perhaps.select(cover.nearness + setup.error, nowhere);
        let least = cover.surely.select(cover.nearness - setup.error, nowhere);

        let block = &mut self.blocks[(block.y * self.blocks_in_a_row + block.x) as usize];
        let (first, owners) =
            (f32x16::from_slice(simd, &block.first), u32x16::from_slice(simd, &block.owner));
        *block = Block {
            floor: least.max(f32x16::from_slice(simd, &block.floor)).to_array(),
            first: first.max(most).to_array(),
            second: first.min(most).max(f32x16::from_slice(simd, &block.second)).to_array(),
            owner: most.simd_gt(first).select(u32x16::splat(simd, setup.owner), owners).to_array(),
        };
    }

    /// Sets each block's limit to the deepest that its pixels may show, or to a deeper point in it.
    pub fn set_limits(&mut self, points: impl Iterator<Item = Vec3>) {
        let mut limits = std::mem::take(&mut self.limits);
        limits.clear();
        limits.extend((0..).zip(&self.blocks).map(|(place, block)| {
            let is_used = |lane: &usize| self.pixel(place, *lane).cmplt(self.counts).all();
            let floors = (0..LANES).filter(is_used).map(|lane| block.floor[lane]);
            floors.fold(f32::INFINITY, f32::min)
        }));
        for point in points.filter(|_| !self.blocks.is_empty()) {
            let [column, row, ..] = self.blocks_at(point.xyxy());
            let limit = &mut limits[(row * self.blocks_in_a_row + column) as usize];
            *limit = limit.min(point.z);
        }
        self.limits = limits;
    }

    /// Whether a small box is behind the limits, as in Greene's hierarchical z-buffer (1993).
    #[inline(always)]
    pub fn is_behind_limits(&self, (sides, nearness): (Vec4, f32)) -> bool {
        let [left, top, right, bottom] = self.blocks_at(sides);
        let is_behind = |column: i32, row: i32| {
            let limit = self.limits.get((row * self.blocks_in_a_row + column) as usize);
            limit.is_some_and(|&limit| nearness < limit)
        };
        ((right - left) | (bottom - top) <= 1)
            & is_behind(left, top)
            & is_behind(right, top)
            & is_behind(left, bottom)
            & is_behind(right, bottom)
    }

    /// The columns and rows of the blocks that are nearest to two points.
    #[inline(always)]
    fn blocks_at(&self, points: Vec4) -> [i32; 4] {
        let last = (self.counts - 1).max(IVec2::ZERO).as_vec2().xyxy();
        nearest_cells(points - self.first.xyxy(), last).map(|pixel| pixel as i32 / BLOCK_SIDE)
    }

    #[inline(always)]
    fn pixel(&self, block: i32, lane: usize) -> IVec2 {
        let corner = IVec2::new(block % self.blocks_in_a_row, block / self.blocks_in_a_row);
        corner * BLOCK_SIDE + IVec2::new(lane as i32 % BLOCK_SIDE, lane as i32 / BLOCK_SIDE)
    }

    /// Reports each pixel centre that may be covered, in the window, with what is surely seen there.
    pub fn read(&self, mut report: impl FnMut(DVec2, Option<u32>)) {
        for (place, block) in (0..).zip(&self.blocks) {
            for lane in 0..LANES {
                let pixel = self.pixel(place, lane);
                if block.first[lane] > f32::NEG_INFINITY && pixel.cmplt(self.counts).all() {
                    let owner =
                        (block.floor[lane] > block.second[lane]).then_some(block.owner[lane]);
                    report(self.first_in_window + pixel.as_dvec2(), owner);
                }
            }
        }
    }
}

/// Along one axis, the pixel centres in a rectangle of a view's screen.
pub(super) fn centres(view: &View, rect: &Rect, axis: usize) -> impl Iterator<Item = f64> + use<> {
    let offset = view.viewport().centre()[axis] - 0.5;
    let [low, high] = [rect.min, rect.max].map(|corner| corner[axis] + offset);
    (low.ceil() as i64..=high.floor() as i64).map(move |pixel| pixel as f64 - offset)
}
