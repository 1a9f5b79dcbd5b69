//! Cutting a piece of a triangle down to its opaque texels.

use std::ops::{ControlFlow, RangeInclusive};

use glam::DVec2;

use super::piece::{Emit, Piece};
use super::{Corner, Placed};
use crate::AlphaMask;
use crate::geometry::Primitive;

/// A piece that spans more texels than an 8192 × 8192 texture has is taken as solid.
const MAX_TEXELS: f64 = (1 << 26) as f64;
/// So is one with more rows and runs than this, and than its mask has texels: it is tiled past seeing.
const MAX_RUNS: usize = 1 << 14;
/// Pieces stop this short of a texel's edge, so that a spot on one reads as its own texel.
const INSET: f64 = 1e-7;

/// From the spots of one triangle to continuous texel coordinates.
struct TexelMap([DVec2; 3]);

impl TexelMap {
    fn at(&self, spot: &Corner) -> DVec2 {
        let [a, b, c] = self.0;
        a + (b - a) * spot.coords.y + (c - a) * spot.coords.z
    }

    /// An edge at u = 1 reads the last texel, as the pixels there do, and not the next tile's first.
    fn read_at(&self, spot: &Corner) -> DVec2 {
        let [a, b, c] = self.0;
        self.at(spot).min(a.max(b).max(c) - INSET).max(a.min(b).min(c))
    }

    fn extent(&self, piece: &Piece) -> (DVec2, DVec2) {
        let (empty, texels) =
            ((DVec2::INFINITY, DVec2::NEG_INFINITY), piece.0.iter().map(|spot| self.read_at(spot)));
        texels.fold(empty, |(min, max), texel| (min.min(texel), max.max(texel)))
    }
}

impl Placed<'_> {
    fn texel_map(&self, mask: &AlphaMask, primitive: u32) -> TexelMap {
        let geometry = self.object.geometry();
        TexelMap(glam::DVec3::AXES.map(|vertex| {
            mask.texel_from_uv(geometry.uv_at(primitive, vertex).unwrap_or_default())
        }))
    }

    pub(super) fn is_opaque(&self, mask: &AlphaMask, primitive: u32, spot: &Corner) -> bool {
        let texel = self.texel_map(mask, primitive).read_at(spot).floor();
        mask.draws(texel.x as i64, texel.y as i64)
    }

    /// Emits a piece for each run of opaque texels in each row.
    pub(super) fn unmasked(
        &self,
        mask: &AlphaMask,
        primitive: &Primitive,
        piece: &Piece,
        emit: Emit,
    ) -> ControlFlow<()> {
        let map = self.texel_map(mask, primitive.id);
        let (min, max) = map.extent(piece);
        if !(min.is_finite() && max.is_finite()) || (max - min + 1.0).element_product() > MAX_TEXELS
        {
            return emit(&piece.0);
        }
        let mut allowance = 0..MAX_RUNS.max(mask.alpha().len());
        for row in texels(min.y, max.y) {
            if allowance.next().is_none() {
                return emit(&piece.0);
            }
            let strip = band(piece, row..=row, (min.y, max.y), |corner| map.at(corner).y);
            let (left, right) = map.extent(&strip);
            let mut columns =
                texels(left.x, right.x).filter(|&column| mask.draws(column, row)).peekable();
            while let Some(first) = columns.next() {
                if allowance.next().is_none() {
                    return emit(&piece.0);
                }
                let mut last = first;
                while let Some(next) = columns.next_if(|&next| next - 1 == last) {
                    last = next;
                }
                let run = band(&strip, first..=last, (left.x, right.x), |corner| map.at(corner).x);
                if !run.0.is_empty() {
                    emit(&run.0)?;
                }
            }
        }
        ControlFlow::Continue(())
    }
}

fn texels(min: f64, max: f64) -> RangeInclusive<i64> {
    min.floor() as i64..=max.floor() as i64
}

/// The part of a piece within some rows or columns, given its own extent along them.
fn band(
    piece: &Piece,
    texels: RangeInclusive<i64>,
    (min, max): (f64, f64),
    along: impl Fn(&Corner) -> f64,
) -> Piece {
    let mut part = piece.clone();
    // A coordinate that does not vary has its one texel, even on an edge.
    if max - min > INSET {
        let (start, end) = (*texels.start() as f64, *texels.end() as f64 + 1.0);
        if start > min {
            part.cut(|corner| along(corner) - start - INSET);
        }
        if end < max {
            part.cut(|corner| end - INSET - along(corner));
        }
    }
    part
}
