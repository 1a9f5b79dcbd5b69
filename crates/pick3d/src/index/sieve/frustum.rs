//! Six half-spaces in an index's space.

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use glam::Vec3A;

use super::SLACK;
use crate::index::tree::Node;
use crate::math::{Bounds, Placement, Plane};
use crate::simd;

pub(super) struct Frustum {
    /// Points are measured from here, so that errors scale with their distance from it.
    centre: Vec3A,
    /// A normal and an offset each. The near plane comes first.
    planes: [[f32; 4]; 6],
}

impl Frustum {
    #[inline(never)]
    pub fn new(planes: &[Plane; 6], placement: &Placement, bounds: &Bounds) -> Self {
        let centre = Vec3A::ZERO.max(bounds.min).min(bounds.max);
        let rounding = 8.0 * placement.rounding(bounds.magnitude());
        let planes = planes.each_ref().map(|plane| {
            let local = placement.pull_back(plane);
            let offset = local.at(centre.as_dvec3()) + rounding * plane.normal.abs().element_sum();
            let unit = local.normal.abs().element_sum().max(f64::MIN_POSITIVE).recip();
            let offset = (offset + offset.abs() * f64::from(SLACK)) * unit;
            (local.normal * unit).as_vec3().extend(offset as f32 + f32::MIN_POSITIVE).to_array()
        });
        Self { centre, planes }
    }

    pub fn widened(&self, margin: f32) -> Self {
        Self { planes: self.planes.map(|[a, b, c, offset]| [a, b, c, offset + margin]), ..*self }
    }

    #[inline]
    pub fn admits(&self, bounds: &Bounds) -> bool {
        let (min, max) = (bounds.min - self.centre, bounds.max - self.centre);
        let pad = max.max(-min).element_sum() * SLACK;
        !self.planes.iter().any(|plane| {
            let normal = Vec3A::from_slice(plane);
            (normal * min).max(normal * max).element_sum() + plane[3] + pad < 0.0
        })
    }

    #[inline(always)]
    pub fn children<S: Simd>(&self, simd: S, node: &Node) -> (mask32x16<S>, f32x16<S>) {
        let zero = f32x16::splat(simd, 0.0);
        let (mut sides, mut pad) = ([[zero; 2]; 3], zero);
        for (axis, [min, max]) in sides.iter_mut().enumerate() {
            *min = f32x16::from_slice(simd, node.row(axis, false)) - self.centre[axis];
            *max = f32x16::from_slice(simd, node.row(axis, true)) - self.centre[axis];
            pad += simd::max(*max, -*min) * SLACK;
        }
        let (mut outside, mut depth) = (mask32x16::splat(simd, false), zero);
        for plane in self.planes.iter().rev() {
            depth = pad + plane[3];
            for (&[min, max], &slope) in sides.iter().zip(plane) {
                depth += simd::max(min * slope, max * slope);
            }
            outside |= depth.simd_lt(zero);
        }
        (!outside, depth.simd_gt(zero).select(depth, zero))
    }

    #[inline(always)]
    pub fn outcodes<S: Simd>(&self, simd: S, [x, y, z]: [f32x16<S>; 3]) -> u32x16<S> {
        let (x, y, z) = (x - self.centre.x, y - self.centre.y, z - self.centre.z);
        let pad = (x.abs() + y.abs() + z.abs()) * (4.0 * SLACK);
        let mut codes = u32x16::splat(simd, 0);
        for (bit, &[a, b, c, offset]) in self.planes.iter().enumerate() {
            let value = x.mul_add(a, y.mul_add(b, z.mul_add(c, pad + offset)));
            codes = value.simd_lt(0.0).select(codes | (1 << bit), codes);
        }
        codes
    }
}
