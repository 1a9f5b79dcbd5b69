//! What is drawn of a primitive, as convex pieces.

use std::ops::ControlFlow;

use glam::DVec3;
use smallvec::SmallVec;

use super::Placed;
use crate::geometry::Primitive;
use crate::math::Plane;
use crate::view::Lens;
use crate::{Clip, Cull, Kind};

/// A point on a primitive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Corner {
    /// Measured from the query's origin.
    pub at: DVec3,
    /// Barycentric weights, or a point on the unit sphere.
    pub coords: DVec3,
}

impl Corner {
    /// Exact at both ends.
    #[inline]
    pub fn lerp(&self, other: &Self, along: f64) -> Self {
        if along >= 1.0 {
            return *other;
        }
        Self {
            at: self.at + (other.at - self.at) * along,
            coords: self.coords + (other.coords - self.coords) * along,
        }
    }

    /// Even steps on screen are uneven in space.
    #[inline]
    pub fn lerp_on_screen(&self, other: &Self, along: f64, lens: &Lens) -> Self {
        let (near, far) = ((1.0 - along) * lens.divisor(other.at), along * lens.divisor(self.at));
        self.lerp(other, far / (near + far))
    }

    /// An order for the ends of an edge, so that the two triangles there round alike.
    #[inline]
    pub fn precedes(&self, other: &Self) -> bool {
        self.at.to_array() <= other.at.to_array()
    }
}

/// A point, a segment or a convex polygon.
#[derive(Clone)]
pub(crate) struct Piece(pub SmallVec<[Corner; 8]>);

impl Piece {
    #[inline]
    fn within(corners: &[Corner], bounds: &[Plane]) -> Self {
        let mut piece = Self(SmallVec::from_slice(corners));
        bounds.iter().for_each(|plane| piece.cut_by(plane));
        piece
    }

    /// Keeps the part where an affine function is not negative (Sutherland and Hodgman, 1974).
    #[inline]
    pub fn cut(&mut self, value: impl Fn(&Corner) -> f64) {
        if !self.0.iter().all(|corner| value(corner) >= 0.0) {
            self.cut_across(&value);
        }
    }

    #[inline(never)]
    fn cut_across(&mut self, value: &dyn Fn(&Corner) -> f64) {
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

    #[inline]
    fn cut_by(&mut self, plane: &Plane) {
        self.cut(|corner| plane.margin(corner.at));
    }
}

/// Receives the corners of each piece, and may end the search for more.
pub(crate) type Emit<'a> = &'a mut dyn FnMut(&[Corner]) -> ControlFlow<()>;

impl Placed<'_> {
    /// The vertices of a triangle, a segment or a point.
    #[inline]
    pub fn corners(&self, primitive: &Primitive) -> [Corner; 3] {
        [0, 1, 2].map(|at| Corner {
            at: self.placement.apply(primitive.corners[at]),
            coords: DVec3::AXES[at],
        })
    }

    /// Emits what is drawn of a primitive within `bounds`, in pieces that may overlap.
    ///
    /// A sphere gives its outline only: the silhouette, and the rims that planes cut.
    pub fn pieces(
        &self,
        lens: &Lens,
        bounds: &[Plane],
        primitive: &Primitive,
        emit: Emit,
    ) -> ControlFlow<()> {
        if !self.is_proper(primitive) || self.is_culled(lens, primitive) {
            ControlFlow::Continue(())
        } else if self.kind == Kind::Sphere {
            self.outline(lens, bounds, primitive, emit)
        } else {
            self.trim(&self.corners(primitive)[..self.kind.arity()], bounds, primitive, emit)
        }
    }

    /// Emits what `bounds`, the clip planes and the alpha mask leave of a part of a primitive.
    pub fn trim(
        &self,
        part: &[Corner],
        bounds: &[Plane],
        primitive: &Primitive,
        emit: Emit,
    ) -> ControlFlow<()> {
        self.clip(Piece::within(part, bounds), &self.clips, &mut |piece| match self
            .object
            .alpha_mask()
        {
            Some(mask) => self.unmasked(mask, primitive, piece, emit),
            None => emit(&piece.0),
        })
    }

    /// Like [`Self::trim`], for what has no texture.
    pub fn trim_solid(&self, part: &[Corner], bounds: &[Plane], emit: Emit) -> ControlFlow<()> {
        self.clip(Piece::within(part, bounds), &self.clips, &mut |piece| emit(&piece.0))
    }

    fn clip(
        &self,
        mut piece: Piece,
        clips: &[Option<&Clip>],
        emit: &mut dyn FnMut(&Piece) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for (done, clip) in clips.iter().enumerate() {
            let Some(clip) = clip else { continue };
            let mut planes = clip.half_spaces().map(|plane| plane.seen_from(self.origin));
            if clip.is_union() {
                return planes.try_for_each(|plane| {
                    let mut part = piece.clone();
                    part.cut_by(&plane);
                    self.clip(part, &clips[done + 1..], emit)
                });
            }
            planes.for_each(|plane| piece.cut_by(&plane));
        }
        if piece.0.is_empty() { ControlFlow::Continue(()) } else { emit(&piece) }
    }

    fn outline(
        &self,
        lens: &Lens,
        bounds: &[Plane],
        primitive: &Primitive,
        emit: Emit,
    ) -> ControlFlow<()> {
        let ellipsoid = self.ellipsoid(primitive);
        let facing = ellipsoid.facing(lens);
        for chord in ellipsoid.circle(facing) {
            self.trim(&chord, bounds, primitive, emit)?;
        }
        let drawn_side = match self.object.cull() {
            Cull::None => Plane::ONE,
            Cull::Back => facing.scaled(-1.0),
            Cull::Front => facing,
        };
        let clip_planes =
            self.clips().flat_map(Clip::half_spaces).map(|plane| plane.seen_from(self.origin));
        for plane in clip_planes.chain(lens.ends) {
            for chord in ellipsoid.circle(ellipsoid.section(&plane)) {
                let mut piece = Piece(SmallVec::from_slice(&chord));
                piece.cut(|corner| drawn_side.at(corner.coords));
                self.trim(&piece.0, bounds, primitive, emit)?;
            }
        }
        ControlFlow::Continue(())
    }
}
