//! One triangle, segment, point or sphere.

use glam::{DVec3, Vec3, Vec3A, Vec3Swizzles};

use crate::math::{Aabb, ROUNDING_F32};

/// What was hit, or what a geometry is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A triangle.
    Triangle,
    /// A line segment, round, with a width in pixels.
    Segment,
    /// A point, round, with a width in pixels.
    Point,
    /// A sphere, with a radius in object space.
    Sphere,
    /// The cut face of a clipped solid; see [`Object::with_cap`](crate::Object::with_cap).
    Cap,
}

impl Kind {
    /// The number of vertices in a primitive.
    pub(crate) fn arity(self) -> usize {
        match self {
            Self::Triangle => 3,
            Self::Segment => 2,
            Self::Point | Self::Sphere | Self::Cap => 1,
        }
    }

    /// Only surfaces hide, and only the rest have a width in pixels.
    pub(crate) fn is_surface(self) -> bool {
        !matches!(self, Self::Segment | Self::Point)
    }
}

/// One primitive in object space. With fewer than three vertices, the last is repeated.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Primitive {
    pub id: u32,
    pub corners: [Vec3; 3],
}

impl Primitive {
    /// The largest absolute coordinate.
    pub fn magnitude(&self) -> f64 {
        let [a, b, c] = self.corners.map(|corner| Vec3A::from(corner).abs());
        a.max(b).max(c).max_element().into()
    }

    pub fn wide_corners(&self) -> [DVec3; 3] {
        [self.corners[0].as_dvec3(), self.corners[1].as_dvec3(), self.corners[2].as_dvec3()]
    }

    /// The box around its vertices.
    pub fn aabb(&self) -> Aabb {
        Aabb::around(self.corners.map(Vec3A::from))
    }

    /// A key for each side that every primitive there agrees on, and whether this one runs along it.
    pub fn sides(&self) -> [([[u32; 3]; 2], bool); 3] {
        // Adding zero turns -0 into 0.
        let bits = self.corners.map(|corner| (corner + Vec3::ZERO).to_array().map(f32::to_bits));
        [0, 1, 2].map(|at| {
            let (from, to) = (bits[at], bits[(at + 1) % 3]);
            ([from.min(to), from.max(to)], from < to)
        })
    }

    /// Whether it is finite and has the extent that its kind needs. No other can be hit.
    pub fn is_proper(self, kind: Kind) -> bool {
        is_proper(self.corners.map(Vec3A::from), kind)
    }
}

/// See [`Primitive::is_proper`].
#[inline(always)]
pub(crate) fn is_proper(corners @ [a, b, c]: [Vec3A; 3], kind: Kind) -> bool {
    // Most triangles have a cross product that is far above its rounding, even in f32.
    let (left, right) = ((b - a) * (c - a).yzx(), (c - a) * (b - a).yzx());
    let error = (left.abs() + right.abs()) * (32.0 * ROUNDING_F32) + f32::MIN_POSITIVE;
    if (left - right).abs().cmpgt(error).any() & error.cmplt(Vec3A::INFINITY).all() {
        return true;
    }
    // In f64, differences and products of f32 do not overflow, and collinear points give zero.
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    let extent = match kind {
        Kind::Triangle => (b - a).cross(c - a),
        Kind::Segment => b - a,
        _ => return a.is_finite(),
    };
    let size = extent.abs().element_sum();
    size > 0.0 && size < f64::INFINITY
}
