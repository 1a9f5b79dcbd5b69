//! Cutting convex polygons by planes.

use smallvec::SmallVec;

use super::contact::SurfacePoint;
use crate::math::{Flow, Plane};

/// A point, a segment or a convex polygon.
#[derive(Clone)]
pub(crate) struct ConvexPolygon(pub SmallVec<[SurfacePoint; 8]>);

impl ConvexPolygon {
    pub fn within(corners: &[SurfacePoint], bounds: &[Plane]) -> Self {
        let mut piece = Self(SmallVec::from_slice(corners));
        bounds.iter().for_each(|plane| piece.cut_by(plane));
        piece
    }

    /// Keeps the part where an affine function is not negative (Sutherland and Hodgman, 1974).
    pub fn cut(&mut self, value: impl Fn(&SurfacePoint) -> f64) {
        if !self.0.iter().all(|corner| value(corner) >= 0.0) {
            self.cut_across(&value);
        }
    }

    #[inline(never)]
    fn cut_across(&mut self, value: &dyn Fn(&SurfacePoint) -> f64) {
        let corners = std::mem::take(&mut self.0);
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (start, end) = (value(from), value(to));
            if start >= 0.0 {
                self.0.push(*from);
            }
            // From the kept end, so that an edge gives one point in either direction.
            if start >= 0.0 && end < 0.0 {
                self.0.push(from.lerp(to, start / (start - end)));
            } else if start < 0.0 && end >= 0.0 {
                self.0.push(to.lerp(from, end / (end - start)));
            }
        }
        self.0.dedup();
    }

    pub fn cut_by(&mut self, plane: &Plane) {
        self.cut(|corner| plane.margin(corner.at));
    }
}

/// Receives the corners of each piece, and may end the search for more.
pub(crate) type Emit<'a> = &'a mut dyn FnMut(&[SurfacePoint]) -> Flow;
