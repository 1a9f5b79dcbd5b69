//! Which sides of primitives are edges: segments, boundaries and creases.
//!
//! Sides are matched by position, which works on unwelded meshes too.

use std::f64::consts::PI;

use glam::DVec3;

use crate::Kind;
use crate::instance::Instance;
use crate::intersect::SurfacePoint;
use crate::mesh::Primitive;

/// One side of one primitive.
pub(super) struct Side {
    /// The bits of the ends, in an order that every primitive there agrees on.
    pub key: [[u32; 3]; 2],
    pub primitive: Primitive,
    first: usize,
}

impl Side {
    pub fn all_of(primitive: &Primitive, kind: Kind) -> impl Iterator<Item = Self> {
        let sides = primitive.sides().into_iter().take(if kind == Kind::Triangle { 3 } else { 1 });
        sides.zip(0..).map(|((key, _), first)| Self { key, primitive: *primitive, first })
    }

    pub fn ends(&self, instance: &Instance) -> [SurfacePoint; 2] {
        let corners = instance.corners(&self.primitive);
        [corners[self.first], corners[(self.first + 1) % 3]]
    }

    /// The direction in which a triangle leaves this side, and the angle that rounding may add.
    fn wing(&self, instance: &Instance) -> (DVec3, f64) {
        let corner = |step: usize| self.primitive.corners[(self.first + step) % 3].as_dvec3();
        let [edge, spoke] =
            [1, 2].map(|step| instance.transform.linear * (corner(step) - corner(0)));
        let wing = spoke.reject_from(edge);
        (wing, instance.transform.uncertainty(self.primitive.magnitude()) / wing.length())
    }
}

/// A side is no edge if the surface carries on across it, and does nothing else there.
///
/// Winding plays no part, and a triangle that is stored twice counts once.
pub(super) fn is_edge(group: &[Side], instance: &Instance, crease_angle: f64) -> bool {
    if instance.kind == Kind::Segment {
        return true;
    }
    let ((first, first_rounding), mut carries_on) = (group[0].wing(instance), false);
    for (wing, rounding) in group[1..].iter().map(|side| side.wing(instance)) {
        let angle = first.cross(wing).length().atan2(first.dot(wing));
        let tolerance = crease_angle + (rounding + first_rounding);
        if PI - angle <= tolerance {
            carries_on = true;
        } else if angle > tolerance {
            return true;
        }
    }
    !carries_on
}
