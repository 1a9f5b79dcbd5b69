//! Reading primitives out of a geometry's arrays.

use glam::{Vec3, Vec3A};

use super::buffers::IndexSlice;
use crate::math::Bounds;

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
    #[inline]
    pub(crate) fn arity(self) -> usize {
        match self {
            Self::Triangle => 3,
            Self::Segment => 2,
            Self::Point | Self::Sphere | Self::Cap => 1,
        }
    }

    /// Only surfaces hide, and only the rest have a width in pixels.
    #[inline]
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
    #[inline]
    pub fn magnitude(&self) -> f64 {
        let [a, b, c] = self.corners.map(|corner| Vec3A::from(corner).abs());
        a.max(b).max(c).max_element().into()
    }

    /// Whether it is finite and has the extent that its kind needs. No other can be hit.
    #[inline]
    pub fn is_proper(&self, kind: Kind) -> bool {
        // In f64, differences and products of f32 do not overflow, and collinear points give zero.
        let [a, b, c] = self.corners.map(|corner| corner.as_dvec3());
        let extent = match kind {
            Kind::Triangle => (b - a).cross(c - a),
            Kind::Segment => b - a,
            _ => return a.is_finite(),
        };
        let size = extent.abs().element_sum();
        size > 0.0 && size < f64::INFINITY
    }
}

/// A geometry's arrays, borrowed.
#[derive(Clone, Copy)]
pub(crate) struct Primitives<'a> {
    pub kind: Kind,
    pub count: usize,
    pub vertex_count: usize,
    pub floats: &'a [f32],
    pub stride: usize,
    pub indices: IndexSlice<'a>,
    pub radii: &'a [f32],
}

impl Primitives<'_> {
    #[inline(always)]
    pub fn position(&self, vertex: u32) -> Vec3A {
        let start = vertex as usize * self.stride;
        // One load, in place of three, wherever a fourth float follows.
        match self.floats.get(start..start + 4) {
            Some(four) => Vec3A::from_vec4(glam::Vec4::from_slice(four)),
            None => Vec3A::from_slice(&self.floats[start..]),
        }
    }

    #[inline(always)]
    pub fn vertices(&self, id: u32) -> [u32; 3] {
        let arity = self.kind.arity();
        let first = id as usize * arity;
        let slots = [first, first + arity / 2, first + arity - 1];
        match self.indices {
            IndexSlice::U32(indices) => [indices[slots[0]], indices[slots[1]], indices[slots[2]]],
            IndexSlice::U16(indices) => slots.map(|slot| indices[slot].into()),
            IndexSlice::Sequential => slots.map(|slot| slot as u32),
        }
    }

    #[inline(always)]
    pub fn corners(&self, id: u32) -> [Vec3A; 3] {
        let [a, b, c] = self.vertices(id);
        [self.position(a), self.position(b), self.position(c)]
    }

    #[inline(always)]
    pub fn get(&self, id: u32) -> Primitive {
        Primitive { id, corners: self.corners(id).map(Vec3::from) }
    }

    /// `None` if the primitive is not finite, or is a sphere with no radius.
    #[inline(always)]
    pub fn bounds(&self, id: u32) -> Option<Bounds> {
        let [a, b, c] = self.corners(id);
        if (a * 0.0 + b * 0.0 + c * 0.0).is_nan() {
            return None;
        }
        match self.radii.get(id as usize) {
            None => Some(Bounds { min: a.min(b).min(c), max: a.max(b).max(c) }),
            Some(&radius) => (radius > 0.0 && radius.is_finite())
                .then(|| Bounds::enclosing(a.as_dvec3(), glam::DVec3::splat(radius.into()))),
        }
    }

    /// Whether a pass over the vertices is cheaper than one over the primitives.
    pub fn favours_vertices(&self) -> bool {
        self.kind != Kind::Sphere && self.vertex_count <= self.count * self.kind.arity()
    }
}
