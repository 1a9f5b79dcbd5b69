//! What a snap asks, and what it answers.

use crate::{Filter, ObjectId, Query, View};

const DEFAULT_RADIUS: f64 = 10.0;
const DEFAULT_CREASE_ANGLE: f64 = 1.0_f64.to_radians();

/// What a pointer can snap to, in order of preference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SnapKind {
    /// A corner of a triangle, an end of a segment, or a point.
    Vertex,
    /// The middle of an edge.
    Midpoint,
    /// Anywhere on an edge: a segment, or a boundary or crease of a mesh.
    Edge,
    /// Anywhere on a surface.
    Face,
}

/// Where and to what to snap. Made by [`View::snap_at`].
#[derive(Clone, Copy, Debug)]
pub struct SnapQuery<'a> {
    pub(super) query: Query<'a>,
    kinds: u8,
    pub(super) crease_angle: f64,
}

impl View {
    /// Asks what a pointer snaps to: any kind, within 10 pixels, with creases over 1° as edges.
    pub fn snap_at(&self, pixel: [impl Into<f64>; 2]) -> SnapQuery<'_> {
        let query = self.at(pixel).with_radius(DEFAULT_RADIUS);
        SnapQuery { query, kinds: u8::MAX, crease_angle: DEFAULT_CREASE_ANGLE }
    }
}

impl<'a> SnapQuery<'a> {
    /// Sets the reach, in pixels. A radius that is negative or NaN snaps to nothing.
    #[must_use]
    pub fn with_radius(self, radius: f64) -> Self {
        Self { query: self.query.with_radius(radius), ..self }
    }

    /// Snaps only to these kinds. Their order does not matter.
    #[must_use]
    pub fn with_kinds(self, kinds: &[SnapKind]) -> Self {
        Self { kinds: kinds.iter().fold(0, |bits, &kind| bits | 1 << kind as u8), ..self }
    }

    /// Two triangles make an edge where they meet at more than this angle, in radians.
    ///
    /// An angle that is negative or NaN snaps to nothing.
    #[must_use]
    pub fn with_crease_angle(self, crease_angle: f64) -> Self {
        Self { crease_angle, ..self }
    }

    /// Sets the roles of the objects, and the clip planes.
    #[must_use]
    pub fn with_filter(self, filter: Filter<'a>) -> Self {
        Self { query: self.query.with_filter(filter), ..self }
    }

    pub(super) fn wants(&self, kind: SnapKind) -> bool {
        self.kinds & 1 << kind as u8 != 0
    }
}

/// What a pointer snapped to, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snap {
    /// What kind of place it is.
    pub kind: SnapKind,
    /// The object.
    pub object: ObjectId,
    /// The caller's tag for it.
    pub tag: u64,
    /// The lowest primitive that is drawn there. A cap has none.
    pub primitive: Option<u32>,
    /// The place.
    pub position: [f64; 3],
    /// From the eye; in an orthographic view, from the eye's plane.
    pub distance: f64,
    /// The gap between the pointer and the place as drawn.
    pub pixel_distance: f64,
}
