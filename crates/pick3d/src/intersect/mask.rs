//! Cutting a piece of a triangle down to its opaque texels.

use std::ops::RangeInclusive;

use glam::DVec2;

use super::contact::SurfacePoint;
use super::polygon::{ConvexPolygon, Emit};
use crate::AlphaMask;
use crate::math::{Flow, Rect};

/// A piece that spans more texels than an 8192 × 8192 texture has is taken as solid.
const MAX_TEXELS: f64 = (1 << 26) as f64;
/// So is one with more rows and runs than this, and than its mask has texels: it is tiled past seeing.
const MAX_RUNS: usize = 1 << 14;
/// Pieces stop this short of a texel's edge, so that a spot on one reads as its own texel.
const INSET: f64 = 1e-7;

/// A triangle under an alpha mask.
pub(crate) struct MaskedTriangle<'a> {
    mask: &'a AlphaMask,
    /// The continuous texel coordinates of its corners.
    texels: [DVec2; 3],
}

impl<'a> MaskedTriangle<'a> {
    pub fn new(mask: &'a AlphaMask, uvs: [DVec2; 3]) -> Self {
        Self { mask, texels: uvs.map(|uv| mask.texel_from_uv(uv)) }
    }

    fn at(&self, spot: &SurfacePoint) -> DVec2 {
        let [a, b, c] = self.texels;
        a + (b - a) * spot.coords.y + (c - a) * spot.coords.z
    }

    /// An edge at u = 1 reads the last texel, as the pixels there do, and not the next tile's first.
    fn read_at(&self, spot: &SurfacePoint) -> DVec2 {
        let [a, b, c] = self.texels;
        self.at(spot).min(a.max(b).max(c) - INSET).max(a.min(b).min(c))
    }

    fn extent(&self, piece: &ConvexPolygon) -> Rect {
        piece.0.iter().fold(Rect::EMPTY, |rect, spot| rect.union(&Rect::point(self.read_at(spot))))
    }

    pub fn is_opaque(&self, spot: &SurfacePoint) -> bool {
        let texel = self.read_at(spot).floor();
        self.mask.draws(texel.x as i64, texel.y as i64)
    }

    /// Emits a piece for each run of opaque texels in each row.
    pub fn opaque_parts(&self, piece: &ConvexPolygon, emit: Emit) -> Flow {
        let (mask, Rect { min, max }) = (self.mask, self.extent(piece));
        if !(min.is_finite() && max.is_finite()) || (max - min + 1.0).element_product() > MAX_TEXELS
        {
            return emit(&piece.0);
        }
        let mut allowance = 0..MAX_RUNS.max(mask.alpha().len());
        for row in texels(min.y, max.y) {
            if allowance.next().is_none() {
                return emit(&piece.0);
            }
            let strip = band(piece, row..=row, (min.y, max.y), |corner| self.at(corner).y);
            let Rect { min: left, max: right } = self.extent(&strip);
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
                let run = band(&strip, first..=last, (left.x, right.x), |corner| self.at(corner).x);
                if !run.0.is_empty() {
                    emit(&run.0)?;
                }
            }
        }
        Flow::Continue(())
    }
}

fn texels(min: f64, max: f64) -> RangeInclusive<i64> {
    min.floor() as i64..=max.floor() as i64
}

/// The part of a piece within some rows or columns, given its own extent along them.
fn band(
    piece: &ConvexPolygon,
    texels: RangeInclusive<i64>,
    (min, max): (f64, f64),
    along: impl Fn(&SurfacePoint) -> f64,
) -> ConvexPolygon {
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
