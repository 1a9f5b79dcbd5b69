//! A depth buffer over a tile's pixel centres that knows when it is not sure.

use fearless_simd::{f32x16, prelude::*, u32x16};
use glam::{DVec2, IVec2, Vec2};

use super::facet::Stencil;
use crate::select::outline::flat::Rect;
use crate::simd::LANES;

const BLOCK_SIDE: i32 = 4;

/// A square of pixels, a lane each.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Block {
    /// Something is surely drawn at least this near.
    floor: [f32; LANES],
    /// The nearest that any facet may be, and the nearest that any other may be.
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
    pub fn draw<S: Simd>(&mut self, simd: S, stencil: &Stencil, owner: u32) {
        let lane_x = f32x16::from_fn(simd, |lane| (lane as i32 % BLOCK_SIDE) as f32);
        let lane_y = f32x16::from_fn(simd, |lane| (lane as i32 / BLOCK_SIDE) as f32);
        let nowhere = f32x16::splat(simd, f32::NEG_INFINITY);
        let blocks_between = |[low, high]: [f32; 2], first: f32, count: i32| {
            let low = ((low - first).ceil() as i32).max(0);
            let high = ((high - first).floor() as i32).min(count - 1);
            low >> BLOCK_SIDE.ilog2()..(high >> BLOCK_SIDE.ilog2()) + 1
        };
        for row in blocks_between([stencil.min.y, stencil.max.y], self.first.y, self.counts.y) {
            let top = self.first.y + (row * BLOCK_SIDE) as f32;
            let span = stencil.span(top, top + (BLOCK_SIDE - 1) as f32);
            for column in blocks_between(span, self.first.x, self.counts.x) {
                let left = self.first.x + (column * BLOCK_SIDE) as f32;
                let cover = stencil.cover(lane_x + left, lane_y + top);
                let block = &mut self.blocks[(row * self.blocks_in_a_row + column) as usize];
                let first = f32x16::from_slice(simd, &block.first);
                let most = cover.perhaps.select(cover.nearness + stencil.error, nowhere);
                let least = cover.surely.select(cover.nearness - stencil.error, nowhere);
                let owners = u32x16::from_slice(simd, &block.owner);
                *block = Block {
                    floor: least.max(f32x16::from_slice(simd, &block.floor)).to_array(),
                    first: first.max(most).to_array(),
                    second: first.min(most).max(f32x16::from_slice(simd, &block.second)).to_array(),
                    owner: most
                        .simd_gt(first)
                        .select(u32x16::splat(simd, owner), owners)
                        .to_array(),
                };
            }
        }
    }

    /// Reports each pixel centre that may be covered, in the window, with what is surely seen there.
    #[inline]
    pub fn read(&self, mut report: impl FnMut(DVec2, Option<u32>)) {
        for (place, block) in (0..).zip(&self.blocks) {
            let corner =
                IVec2::new(place % self.blocks_in_a_row, place / self.blocks_in_a_row) * BLOCK_SIDE;
            for lane in 0..LANES {
                let pixel = corner + IVec2::new(lane as i32 % BLOCK_SIDE, lane as i32 / BLOCK_SIDE);
                if block.first[lane] > f32::NEG_INFINITY && pixel.cmplt(self.counts).all() {
                    let is_sure = block.floor[lane] > block.second[lane];
                    report(
                        self.first_in_window + pixel.as_dvec2(),
                        is_sure.then_some(block.owner[lane]),
                    );
                }
            }
        }
    }
}
