//! The answer to a pick.

use crate::{Kind, ObjectId};

/// A side of a surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The side that winds anticlockwise, or the outside of a sphere or a cap.
    Front,
    /// The other side.
    Back,
}

/// What a pick found, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The object.
    pub object: ObjectId,
    /// The caller's tag for it.
    pub tag: u64,
    /// What was hit.
    pub kind: Kind,
    /// The spot on the primitive that is nearest to the pointer on screen.
    pub position: [f64; 3],
    /// From the eye; in an orthographic view, from the eye's plane.
    pub distance: f64,
    /// The gap between the pointer and the primitive as drawn: 0 when it is under the pointer.
    ///
    /// For a free ray it is in the unit of the radius.
    pub pixel_distance: f64,
    /// In the caller's numbering. A cap has none.
    pub primitive: Option<u32>,
    /// The primitive's [feature](crate::Geometry::with_features), if it has one.
    pub feature: Option<u32>,
    /// A surface's unit geometric normal, of its front side whichever side was hit.
    pub normal: Option<[f64; 3]>,
    /// The side of a surface that was hit.
    pub side: Option<Side>,
    /// The weights of a triangle's vertices, or of a segment's two ends and then 0.
    pub barycentric: Option<[f64; 3]>,
    /// The texture coordinates, if the geometry has them.
    pub uv: Option<[f64; 2]>,
}
