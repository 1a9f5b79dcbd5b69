//! Which sides of primitives are edges: segments, boundaries and creases.

use std::f64::consts::PI;

use glam::DVec3;

use crate::math::Transform;
use crate::mesh::{MeshView, Primitive};
use crate::{Error, Kind};

/// Which sides of triangles count as edges. A segment always does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edges {
    /// Every side, the diagonal of a flat face too, as in a mesh editor.
    All,
    /// Boundaries, and where two triangles meet at more than this angle, in radians.
    Creases(f64),
}

impl Edges {
    pub(crate) fn checked(crease_angle: f64) -> Result<Self, Error> {
        const BAD: Error = Error::Invalid("the angle must not be negative or NaN");
        Some(Self::Creases(crease_angle)).filter(|it| it.is_valid()).ok_or(BAD)
    }

    pub(crate) fn crease_angle(self) -> Option<f64> {
        if let Self::Creases(angle) = self { Some(angle) } else { None }
    }

    /// An angle that is negative or NaN finds nothing.
    pub(crate) fn is_valid(self) -> bool {
        !matches!(self, Self::Creases(angle) if angle.is_nan() || angle < 0.0)
    }

    /// Whether some sides that lie on one another make an edge.
    ///
    /// They do not if the surface carries on across them, and does nothing else there. Winding plays
    /// no part, and a triangle that is stored twice counts once.
    pub(crate) fn include(
        self,
        kind: Kind,
        sides: impl Iterator<Item = Side>,
        to: &Transform,
    ) -> bool {
        let (Self::Creases(crease_angle), Kind::Triangle) = (self, kind) else { return true };
        let (mut wings, mut carries_on) = (sides.map(|side| side.wing(to)), false);
        let Some((first, first_rounding)) = wings.next() else { return false };
        for (wing, rounding) in wings {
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
}

/// One side of one primitive, from its corner `first` to the next.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub primitive: Primitive,
    pub first: usize,
}

impl Side {
    pub fn new(mesh: &MeshView, number: u32) -> Self {
        Self { primitive: mesh.get(number / 3), first: number as usize % 3 }
    }

    /// The number of sides that a primitive has.
    pub fn count(kind: Kind) -> usize {
        kind.arity() * (kind.arity() - 1) / 2
    }

    pub fn number(&self) -> u32 {
        3 * self.primitive.id + self.first as u32
    }

    /// The corners at its ends.
    pub fn corners(&self) -> [usize; 2] {
        [self.first, (self.first + 1) % 3]
    }

    /// The direction in which a triangle leaves this side, and the angle that rounding may add.
    pub(super) fn wing(&self, transform: &Transform) -> (DVec3, f64) {
        let corner = |step: usize| self.primitive.corners[(self.first + step) % 3].as_dvec3();
        let [edge, spoke] = [1, 2].map(|step| transform.vector(corner(step) - corner(0)));
        let wing = spoke.reject_from(edge);
        (wing, transform.uncertainty(self.primitive.magnitude()) / wing.length())
    }
}
