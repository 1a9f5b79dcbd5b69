//! Six half-spaces in a tree's space.
//!
//! Each normal's components sum to 1 in size. A plane's value at a point is then three subtractions,
//! products and sums of rounded inputs, and is off by at most `ROUNDING_F32` times the sizes in it.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u8x32, u32x16};
use glam::{Mat3A, Vec3A, Vec4};

use super::{BoxRows, VertexRows};
use crate::math::{Aabb, Plane, ROUNDING_F32, Transform};
use crate::simd::LANES;

#[derive(Clone)]
pub(crate) struct Frustum {
    /// Points are measured from here, so that errors scale with their distance from it.
    centre: Vec3A,
    /// Each is a normal and an offset. The near plane comes first.
    planes: [Vec4; 6],
    /// The largest coordinate in the tree.
    magnitude: f32,
}

impl Frustum {
    pub(super) const EVERYTHING: Self =
        Self { centre: Vec3A::ZERO, planes: [Vec4::W; 6], magnitude: 0.0 };

    #[inline(never)]
    pub(super) fn new(planes: &[Plane; 6], transform: &Transform, aabb: &Aabb) -> Self {
        let (centre, magnitude) = (Vec3A::ZERO.max(aabb.min).min(aabb.max), aabb.magnitude());
        // The exact tests keep what is within one rounding of a plane, and the pull-back adds its own.
        let rounding = 8.0 * transform.rounding(magnitude.into());
        let planes = planes.each_ref().map(|plane| {
            let local = transform.pull_back(plane);
            let offset = local.at(centre.as_dvec3()) + rounding * plane.normal.abs().element_sum();
            let unit = local.normal.abs().element_sum().max(f64::MIN_POSITIVE).recip();
            let offset = (offset + offset.abs() * f64::from(ROUNDING_F32)) * unit;
            (local.normal * unit).as_vec3().extend(offset as f32 + f32::MIN_POSITIVE)
        });
        Self { centre, planes, magnitude }
    }

    /// The new centre is off by the rounding of the shift and of the difference.
    pub(super) fn shifted(&self, shift: Vec3A) -> Self {
        let error = (shift.abs() + self.centre.abs()).max_element() * ROUNDING_F32;
        let planes = self.planes.map(|plane| plane + Vec4::W * error);
        Self { centre: self.centre - shift, planes, ..*self }
    }

    /// The vertices, the centre and the normals are each rotated with an error of a few ulps.
    pub(super) fn rotated(&self, frame: &Mat3A) -> Self {
        let error = 16.0 * ROUNDING_F32 * self.magnitude;
        let planes = self.planes.map(|it| (*frame * Vec3A::from_vec4(it)).extend(it.w + error));
        Self { centre: *frame * self.centre, planes, ..*self }
    }

    #[inline]
    pub(super) fn overlaps(&self, aabb: &Aabb) -> bool {
        let (min, max) = (aabb.min - self.centre, aabb.max - self.centre);
        let error = max.max(-min).element_sum() * ROUNDING_F32;
        !self.planes.iter().any(|&plane| {
            let normal = Vec3A::from_vec4(plane);
            let corner = Vec3A::select(normal.cmplt(Vec3A::ZERO), min, max);
            normal.dot(corner) + plane.w + error < 0.0
        })
    }

    /// A box's distance is its depth behind the near plane.
    #[inline(always)]
    pub(super) fn boxes<S: Simd>(&self, simd: S, rows: &BoxRows) -> (u64, i32x16<S>) {
        let zero = f32x16::splat(simd, 0.0);
        let (mut sides, mut error) = ([zero; 6], zero);
        for (row, side) in sides.iter_mut().enumerate() {
            *side = f32x16::from_slice(simd, &rows[row]) - self.centre[row % 3];
            error = side.abs().mul_add(ROUNDING_F32, error);
        }
        let (mut outside, mut depth) = (mask32x16::splat(simd, false), zero);
        for plane in self.planes.iter().rev() {
            depth = error + plane.w;
            for axis in 0..3 {
                let corner = sides[axis + 3 * usize::from(plane[axis] >= 0.0)];
                depth = corner.mul_add(plane[axis], depth);
            }
            outside |= depth.simd_lt(zero);
        }
        // An unused lane holds an empty box.
        outside |= f32x16::from_slice(simd, &rows[0]).simd_eq(f32::INFINITY);
        ((!outside).to_bitmask(), depth.simd_gt(zero).select(depth, zero).bitcast())
    }

    #[inline(always)]
    pub(super) fn outcodes<S: Simd>(&self, simd: S, rows: VertexRows) -> u8x32<S> {
        let mut halves = [u32x16::splat(simd, 0); 2];
        for (half, codes) in halves.iter_mut().enumerate() {
            let x = f32x16::from_slice(simd, &rows[0][half * LANES..][..LANES]) - self.centre.x;
            let y = f32x16::from_slice(simd, &rows[1][half * LANES..][..LANES]) - self.centre.y;
            let z = f32x16::from_slice(simd, &rows[2][half * LANES..][..LANES]) - self.centre.z;
            let error = (x.abs() + y.abs() + z.abs()) * (4.0 * ROUNDING_F32);
            for (bit, plane) in self.planes.iter().enumerate() {
                let value = x.mul_add(plane.x, y.mul_add(plane.y, z.mul_add(plane.z, error)));
                let outside: u32x16<S> = value.simd_lt(-plane.w).to_vector().bitcast();
                *codes |= outside & (1 << bit);
            }
        }
        let (low, high) = halves[0].narrow(halves[1]).split();
        low.narrow(high)
    }
}
