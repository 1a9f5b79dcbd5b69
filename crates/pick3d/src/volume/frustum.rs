//! Six half-spaces in a tree's space.
//!
//! Each normal's components sum to 1 in size. A plane's value at a point is three products and three
//! sums of rounded inputs, so it is off by at most `ROUNDING_F32` times the offset and the coordinates.

use fearless_simd::{f32x8, f32x16, i32x16, prelude::*, u8x32, u32x16};
use glam::{Mat3A, Vec3A, Vec4};

use super::{BoxRows, Corners, VertexRow};
use crate::math::{Aabb, Plane, ROUNDING_F32, Transform};
use crate::simd::{LANES, inlined};

/// Each plane is a normal and an offset with its error added. They are in `Camera::frustum`'s order.
#[derive(Clone)]
pub(crate) struct Frustum(pub(super) [Vec4; 6]);

/// A rotated node's coordinates and normals are each off by a few ulps more than that.
const ERROR: f32 = 4.0 * ROUNDING_F32;

impl Frustum {
    pub(super) const EVERYTHING: Self = Self([Vec4::W; 6]);

    #[inline(never)]
    pub fn new(planes: &[Plane; 6], transform: &Transform, aabb: &Aabb) -> Self {
        // The exact tests keep what is within one rounding of a plane, and the pull-back adds its own.
        let (rounding, mut frustum) =
            (8.0 * transform.rounding(aabb.magnitude().into()), Self::EVERYTHING);
        for (local, plane) in frustum.0.iter_mut().zip(planes) {
            let Plane { normal, offset } = transform.pull_back(plane);
            let offset = offset
                + offset.abs() * f64::from(ERROR)
                + rounding * plane.normal.abs().element_sum();
            let unit = (normal.abs().element_sum() + f64::MIN_POSITIVE).recip();
            *local = (normal.extend(offset) * unit).as_vec4() + Vec4::W * f32::MIN_POSITIVE;
        }
        frustum
    }

    #[inline(always)]
    pub(super) fn shifted(&self, shift: Vec3A) -> Self {
        let (error, mut moved) = (shift.abs().max_element() * ERROR, self.clone());
        moved.0.iter_mut().for_each(|plane| plane.w += Vec3A::from_vec4(*plane).dot(shift) + error);
        moved
    }

    pub(super) fn rotated(&self, frame: &Mat3A) -> Self {
        Self(self.0.map(|plane| (*frame * Vec3A::from_vec4(plane)).extend(plane.w)))
    }

    pub(super) fn overlaps(&self, aabb: &Aabb) -> bool {
        !self.0.iter().any(|&plane| is_outside(plane, aabb))
    }

    /// A bit for each plane that a box is surely outside of.
    #[inline]
    pub fn outcode(&self, aabb: &Aabb) -> u8 {
        self.0.iter().rfold(0, |code, &plane| code << 1 | u8::from(is_outside(plane, aabb)))
    }

    /// A box's distance is its depth behind the near plane.
    #[inline(always)]
    pub(super) fn boxes<S: Simd>(&self, simd: S, rows: &BoxRows) -> (u64, i32x16<S>) {
        let mut error = f32x16::splat(simd, 0.0);
        for row in rows.as_flattened() {
            error = f32x16::from_slice(simd, row).abs().mul_add(ERROR, error);
        }
        // An unused lane holds an empty box.
        let (mut outside, mut depth) =
            (f32x16::from_slice(simd, &rows[0][0]).simd_eq(f32::INFINITY), error);
        for plane in self.0.iter().rev() {
            depth = error + plane.w;
            for (row, &slope) in rows.iter().zip(plane.as_ref()) {
                depth = f32x16::from_slice(simd, &row[usize::from(slope.is_sign_positive())])
                    .mul_add(slope, depth);
            }
            outside |= depth.simd_lt(0.0);
        }
        ((!outside).to_bitmask(), depth.bitcast::<i32x16<S>>() & depth.simd_gt(0.0).to_vector())
    }

    /// For each vertex, a bit for each plane that it is surely outside of.
    #[inline(always)]
    pub fn outcodes<S: Simd>(&self, simd: S, rows: [&VertexRow; 3]) -> u8x32<S> {
        let mut halves = [u32x16::splat(simd, 0); 2];
        for (half, codes) in halves.iter_mut().enumerate() {
            let x = f32x16::from_slice(simd, &rows[0][half * LANES..][..LANES]);
            let y = f32x16::from_slice(simd, &rows[1][half * LANES..][..LANES]);
            let z = f32x16::from_slice(simd, &rows[2][half * LANES..][..LANES]);
            let error = (x.abs() + y.abs() + z.abs()) * ERROR;
            for (bit, plane) in self.0.iter().enumerate() {
                let value = x.mul_add(plane.x, y.mul_add(plane.y, z.mul_add(plane.z, error)));
                *codes |= value.simd_lt(-plane.w).to_vector().bitcast::<u32x16<S>>() & (1 << bit);
            }
        }
        let (low, high) = halves[0].narrow(halves[1]).split();
        low.narrow(high)
    }

    /// A bit for each triangle that passes outside a corner of the window, as slanted slivers do.
    ///
    /// A weighted sum of two sides is negative only outside, and rounding cannot make it so.
    /// Each side's weight is the triangle's extent across the other, so the sum runs along it.
    #[inline(always)]
    pub fn passed_by<S: Simd>(&self, [a, b, c]: Corners<S>) -> u64 {
        let at = inlined!(|plane: Vec4, [x, y, z]: [f32x8<S>; 3]| {
            let error = (x.abs() + y.abs() + z.abs()).mul_add(ERROR, plane.w);
            x.mul_add(plane.x, y.mul_add(plane.y, z.mul_add(plane.z, error)))
        });
        let side = inlined!(|plane: Vec4| {
            let [a, b, c] = [at(plane, a), at(plane, b), at(plane, c)];
            ([a, b, c], a.max(b).max(c) - a.min(b).min(c))
        });
        let mut passed = 0;
        for (p, width) in [side(self.0[2]), side(self.0[3])] {
            for (q, height) in [side(self.0[4]), side(self.0[5])] {
                let is_out = inlined!(|at: usize| (p[at] * height + q[at] * width).simd_lt(0.0));
                passed |= (is_out(0) & is_out(1) & is_out(2)).to_bitmask();
            }
        }
        passed
    }
}

#[inline(always)]
fn is_outside(plane: Vec4, Aabb { min, max }: &Aabb) -> bool {
    let (normal, error) = (Vec3A::from_vec4(plane), max.max(-*min).element_sum() * ERROR);
    normal.dot(Vec3A::select(normal.cmplt(Vec3A::ZERO), *min, *max)) + plane.w + error < 0.0
}
