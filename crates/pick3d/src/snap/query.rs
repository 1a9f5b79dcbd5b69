//! What a snap asks, and what it answers.

use glam::DVec3;

use crate::math::vec3;
use crate::{Curve, Curves, Edges, Error, Filter, ObjectId, Query, Scene, View};

const DEFAULT_RADIUS: f64 = 10.0;
const DEFAULT_CREASE_ANGLE: f64 = 1.0_f64.to_radians();

/// What a pointer can snap to.
///
/// The order of preference is vertex, intersection, midpoint, centre, perpendicular, edge and face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SnapKind {
    /// A corner of a triangle, an end of a segment, or a point. With curves, an end of an open one, or a point.
    Vertex,
    /// The middle of an edge. With curves, half-way along an open one, by length.
    Midpoint,
    /// Anywhere on an edge: a segment, or a boundary or crease of a mesh. With curves, anywhere on one.
    Edge,
    /// Anywhere on a surface.
    Face,
    /// With curves only: where two cross in space, in one object or two.
    Intersection,
    /// With curves only: the centre of a hole or an arc. It may be in thin air.
    Centre,
    /// With curves only: the foot of the perpendicular [from a point](SnapQuery::with_from).
    Perpendicular,
}

impl SnapKind {
    pub(super) const BY_PREFERENCE: [Self; 7] = [
        Self::Vertex,
        Self::Intersection,
        Self::Midpoint,
        Self::Centre,
        Self::Perpendicular,
        Self::Edge,
        Self::Face,
    ];

    pub(super) fn preference(self) -> usize {
        Self::BY_PREFERENCE.iter().take_while(|&&kind| kind != self).count()
    }
}

/// Where and to what to snap. Made by [`View::snap_at`].
#[derive(Clone, Copy, Debug)]
pub struct SnapQuery<'a> {
    pub(super) query: Query<'a>,
    pub(super) settings: Settings,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    kinds: u8,
    edges: Option<Edges>,
    pub to_curves: bool,
    pub from: Option<DVec3>,
}

impl View {
    /// Asks what a pointer snaps to: any kind, within 10 pixels, with creases over 1° as edges.
    pub fn snap_at(&self, pixel: [impl Into<f64>; 2]) -> SnapQuery<'_> {
        let query = self.at(pixel).with_radius(DEFAULT_RADIUS);
        SnapQuery {
            query,
            settings: Settings { kinds: u8::MAX, edges: None, to_curves: false, from: None },
        }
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
        let kinds = kinds.iter().fold(0, |bits, &kind| bits | 1 << kind as u8);
        Self { settings: Settings { kinds, ..self.settings }, ..self }
    }

    /// Two triangles make an edge where they meet at more than this angle, in radians.
    ///
    /// The default is 1°, or 30° with curves. An angle that is negative or NaN snaps to nothing.
    #[must_use]
    pub fn with_crease_angle(self, crease_angle: f64) -> Self {
        self.with_edges(Edges::Creases(crease_angle))
    }

    /// Sets which sides are edges. With [`Edges::All`] there are no curves.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { settings: Settings { edges: Some(edges), ..self.settings }, ..self }
    }

    /// Snaps to the part and not to its triangles: to the corners, middles and centres of its [`Curves`].
    #[must_use]
    pub fn with_curves(self, to_curves: bool) -> Self {
        Self { settings: Settings { to_curves, ..self.settings }, ..self }
    }

    /// The world position that a [perpendicular](SnapKind::Perpendicular) is dropped from.
    #[must_use]
    pub fn with_from(self, position: [impl Into<f64>; 3]) -> Self {
        Self { settings: Settings { from: Some(vec3(position)), ..self.settings }, ..self }
    }

    /// Sets the roles of the objects, and the clip planes.
    #[must_use]
    pub fn with_filter(self, filter: Filter<'a>) -> Self {
        Self { query: self.query.with_filter(filter), ..self }
    }

    /// Makes a job for another thread, as [`Query::detach`] does.
    ///
    /// # Errors
    /// If its filter has a closure.
    pub fn detach<T, F>(&self, run: F) -> Result<impl Fn(&Scene) -> T + Send + use<T, F>, Error>
    where
        F: Fn(&Scene, &SnapQuery) -> T + Send,
    {
        let settings = self.settings;
        self.query.detach(move |scene, &query| run(scene, &SnapQuery { query, settings }))
    }

    pub(super) fn edges(&self) -> Edges {
        let angle =
            if self.settings.to_curves { Curves::DEFAULT_ANGLE } else { DEFAULT_CREASE_ANGLE };
        self.settings.edges.unwrap_or(Edges::Creases(angle))
    }

    pub(super) fn wants(&self, kind: SnapKind) -> bool {
        self.settings.kinds & 1 << kind as u8 != 0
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
    /// The lowest primitive that is drawn there. A cap has none, and a centre has one along its curve.
    pub primitive: Option<u32>,
    /// That primitive's [feature](crate::Geometry::with_features), if it has one.
    pub feature: Option<u32>,
    /// For a vertex, its number in the geometry. The corner of a cut has none.
    pub vertex: Option<u32>,
    /// For a midpoint, a perpendicular or an edge, the [number](crate::Geometry::edge_vertices) of the
    /// lowest side that lies there. The outline of a cut has none.
    pub edge: Option<u32>,
    /// With curves: the one that a midpoint, a centre, a perpendicular or an edge belongs to.
    pub curve: Option<Curve>,
    /// The place.
    pub position: [f64; 3],
    /// From the eye; in an orthographic view, from the eye's plane.
    pub distance: f64,
    /// The gap between the pointer and the place as drawn.
    pub pixel_distance: f64,
}
