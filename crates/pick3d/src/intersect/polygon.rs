//! Cutting convex polygons by planes.

use smallvec::SmallVec;

use super::contact::SurfacePoint;
use crate::math::{Flow, Plane, clip};

/// A point, a segment or a convex polygon.
#[derive(Clone)]
pub(crate) struct ConvexPolygon(pub SmallVec<[SurfacePoint; 8]>);

impl ConvexPolygon {
    pub fn within(corners: &[SurfacePoint], bounds: &[Plane]) -> Self {
        let mut piece = Self(SmallVec::from_slice(corners));
        bounds.iter().for_each(|plane| piece.cut_by(plane));
        piece
    }

    /// Keeps the part where an affine function is not negative.
    pub fn cut(&mut self, value: impl Fn(&SurfacePoint) -> f64) {
        if !self.0.iter().all(|corner| value(corner) >= 0.0) {
            self.0 = clip(&self.0, &value, SurfacePoint::lerp);
            self.0.dedup();
        }
    }

    pub fn cut_by(&mut self, plane: &Plane) {
        self.cut(|corner| plane.margin(corner.at));
    }
}

/// Receives the corners of each piece, and may end the search for more.
pub(crate) type Emit<'a> = &'a mut dyn FnMut(&[SurfacePoint]) -> Flow;
