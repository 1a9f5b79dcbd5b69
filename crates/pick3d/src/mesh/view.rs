//! Reading primitives out of a mesh's arrays.

use glam::{DVec3, Vec3, Vec3A, Vec4};

use super::buffers::IndexSlice;
use super::primitive::{Kind, Primitive};
use crate::math::{Aabb, DAabb};

/// A mesh's arrays as slices. Borrowing the caller's buffers takes a virtual call, so it is done once.
#[derive(Clone, Copy)]
pub(crate) struct MeshView<'a> {
    pub kind: Kind,
    pub count: usize,
    pub vertex_count: usize,
    pub floats: &'a [f32],
    pub stride: usize,
    pub indices: IndexSlice<'a>,
    pub radii: &'a [f32],
}

impl MeshView<'_> {
    #[inline(always)]
    pub fn position(&self, vertex: u32) -> Vec3A {
        let start = vertex as usize * self.stride;
        // One load does for three wherever a fourth float follows.
        match self.floats.get(start..start + 4) {
            Some(four) => Vec3A::from_vec4(Vec4::from_slice(four)),
            None => Vec3A::from_slice(&self.floats[start..]),
        }
    }

    /// Hints that a position is about to be read.
    pub fn prefetch(&self, vertex: u32) {
        crate::simd::prefetch::<1>(
            self.floats.as_ptr().wrapping_add(vertex as usize * self.stride).cast(),
        );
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
    pub fn positions(&self, [a, b, c]: [u32; 3]) -> [Vec3A; 3] {
        [self.position(a), self.position(b), self.position(c)]
    }

    pub fn get(&self, id: u32) -> Primitive {
        Primitive { id, corners: self.positions(self.vertices(id)).map(Vec3::from) }
    }

    /// `None` if the primitive is not finite, or is a sphere with no radius.
    #[inline(always)]
    pub fn aabb(&self, id: u32) -> Option<Aabb> {
        let corners @ [a, b, c] = self.positions(self.vertices(id));
        // Only a finite value times zero is zero.
        (!(a * 0.0 + b * 0.0 + c * 0.0).is_nan()).then(|| self.aabb_of(id, corners))?
    }

    /// The same for a primitive with these corners, if they are finite.
    #[inline(always)]
    pub fn aabb_of(&self, id: u32, corners: [Vec3A; 3]) -> Option<Aabb> {
        let Some(&radius) = self.radii.get(id as usize) else { return Some(Aabb::around(corners)) };
        let wide = DAabb::new(corners[0].as_dvec3(), DVec3::splat(radius.into()));
        let Aabb { min, max } = wide.relative_to(DVec3::ZERO);
        (radius > 0.0 && radius.is_finite())
            .then(|| Aabb { min: min.max(Vec3A::MIN), max: max.min(Vec3A::MAX) })
    }

    /// Whether a pass over the vertices is cheaper than one over the primitives.
    pub fn favours_vertices(&self) -> bool {
        self.kind != Kind::Sphere && self.vertex_count <= self.count * self.kind.arity()
    }
}
