//! A query's region in one index's space, in f32: it may admit too much, but never too little.
//!
//! The ray's slab test is padded after Ize, "Robust BVH Ray Traversal" (2013).

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use glam::{DVec3, Vec3A};

use super::tree::Node;
use crate::math::{Bounds, NOISE, Placement, Plane, ROUNDING};
use crate::view::{Lens, Ray};

/// Bounds the relative error of the few f32 operations in any test here.
const SLACK: f32 = 4.0 * f32::EPSILON;
/// Past this, a transform's inverse is too rough to carry a ray.
const MAX_CONDITION: f64 = 1e9;
/// Stands in for a zero component of a direction, whose reciprocal would make NaNs.
const TINY: f64 = 1e-30;

/// Where a query looks, for points measured from its origin.
#[derive(Clone, Copy)]
pub(crate) enum Region<'a> {
    Ray(&'a Ray),
    /// The near plane comes first.
    Frustum(&'a [Plane; 6]),
}

pub(crate) struct Sieve {
    shape: Shape,
    /// Points are measured from here, so that errors scale with their distance from it.
    centre: Vec3A,
    /// Nothing further on than this is wanted. Negative once the search is over.
    pub(super) limit: f32,
}

enum Shape {
    Line(Line),
    Planes([(Vec3A, f32); 6]),
}

/// A ray from the sieve's centre, with a direction whose largest component is 1.
struct Line {
    direction: Vec3A,
    /// The uncertainty of the centre.
    pad: f32,
    /// For where the ray enters and leaves a slab: an origin and a reciprocal, erring outwards.
    enter: (Vec3A, Vec3A),
    leave: (Vec3A, Vec3A),
    /// The world distance of the centre, and this line's units in one world unit.
    start: f64,
    rate: f64,
}

impl Sieve {
    /// `None` if the region misses `bounds`.
    #[inline(always)]
    pub fn new(region: Region, placement: &Placement, bounds: &Bounds) -> Option<Self> {
        if bounds.is_empty() {
            return None;
        }
        let ray = match region {
            Region::Ray(ray) => ray,
            Region::Frustum(planes) => return Self::within(planes, placement, bounds),
        };
        let adjugate = placement.cofactors().transpose();
        let reciprocal = adjugate.row(2).dot(placement.linear.z_axis).recip();
        let condition = (placement.gain.powi(3) * reciprocal).abs();
        if condition < MAX_CONDITION {
            let origin = adjugate * placement.offset * -reciprocal;
            Self::along(ray, origin, adjugate * ray.direction * reciprocal, condition, bounds)
        } else {
            Self::within(
                &Lens::tube(ray).frustum(glam::DVec2::ZERO, glam::DVec2::ZERO),
                placement,
                bounds,
            )
        }
    }

    #[inline(always)]
    fn along(
        ray: &Ray,
        origin: DVec3,
        direction: DVec3,
        condition: f64,
        bounds: &Bounds,
    ) -> Option<Self> {
        let rate = direction.abs().max_element();
        let direction = direction.abs().max(DVec3::splat(rate * TINY)).copysign(direction);
        let pad = 32.0 * ROUNDING * condition * (origin.abs().max_element() + bounds.magnitude());
        let reciprocal = direction.recip();
        let low = (bounds.min.as_dvec3() - pad - origin) * reciprocal;
        let high = (bounds.max.as_dvec3() + pad - origin) * reciprocal;
        // Starting at the box, however far the eye is, keeps the ray precise in f32.
        let start = low.min(high).max_element().max(ray.near);
        if start > low.max(high).min_element().min(ray.far) {
            return None;
        }
        let centre = (origin + direction * start).as_vec3a().clamp(Vec3A::MIN, Vec3A::MAX);
        let pad = centre.abs().max_element() * SLACK + (2.0 * pad) as f32 + f32::MIN_POSITIVE;
        let (direction, reciprocal) =
            ((direction / rate).as_vec3a(), (reciprocal * rate).as_vec3a());
        let forward = Vec3A::splat(pad).copysign(reciprocal);
        let enter = (centre + forward, reciprocal * (1.0 - SLACK));
        let leave = (centre - forward, reciprocal * (1.0 + SLACK));
        let line = Line { direction, pad, enter, leave, start, rate };
        let mut sieve = Self { shape: Shape::Line(line), centre, limit: f32::INFINITY };
        sieve.stop_at(ray.far);
        Some(sieve)
    }

    fn within(planes: &[Plane; 6], placement: &Placement, bounds: &Bounds) -> Option<Self> {
        let centre = Vec3A::ZERO.max(bounds.min).min(bounds.max);
        let rounding = 8.0 * placement.rounding(bounds.magnitude());
        let planes = planes.each_ref().map(|plane| {
            let local = placement.pull_back(plane);
            let offset = local.at(centre.as_dvec3()) + rounding * plane.normal.abs().element_sum();
            let unit = local.normal.abs().element_sum().max(f64::MIN_POSITIVE).recip();
            let offset = (offset + offset.abs() * f64::from(SLACK)) * unit;
            ((local.normal * unit).as_vec3a(), offset as f32 + f32::MIN_POSITIVE)
        });
        Some(Self { shape: Shape::Planes(planes), centre, limit: f32::INFINITY })
            .filter(|sieve| sieve.admits(bounds))
    }

    /// Lets the search skip what is further along the ray. Negative infinity ends any search.
    #[inline]
    pub fn stop_at(&mut self, distance: f64) {
        if distance == f64::NEG_INFINITY {
            self.limit = -1.0;
        } else if let Shape::Line(line) = &self.shape {
            let ahead = ((distance + distance.abs() * NOISE - line.start) * line.rate) as f32;
            self.limit = self.limit.min(ahead * (1.0 + SLACK) + line.pad);
        }
    }

    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.limit < 0.0
    }

    /// The scalar twin of [`Self::children`].
    #[inline(always)]
    pub(super) fn admits(&self, bounds: &Bounds) -> bool {
        match &self.shape {
            Shape::Line(Line { enter, leave, .. }) => {
                let backward = enter.1.cmplt(Vec3A::ZERO);
                let near = (Vec3A::select(backward, bounds.max, bounds.min) - enter.0) * enter.1;
                let far = (Vec3A::select(backward, bounds.min, bounds.max) - leave.0) * leave.1;
                near.max(Vec3A::ZERO).max_element()
                    <= far.min(Vec3A::splat(self.limit)).min_element()
            }
            Shape::Planes(planes) => {
                let (min, max) = (bounds.min - self.centre, bounds.max - self.centre);
                let pad = max.max(-min).element_sum() * SLACK;
                let cut_off = |&(normal, offset): &(Vec3A, f32)| {
                    (normal * min).max(normal * max).element_sum() + offset + pad < 0.0
                };
                !self.is_over() && !planes.iter().any(cut_off)
            }
        }
    }

    /// Which of a node's boxes the region may reach, and how far on each begins.
    #[inline(always)]
    pub(super) fn children<S: Simd>(&self, simd: S, node: &Node) -> (mask32x16<S>, f32x16<S>) {
        let zero = f32x16::splat(simd, 0.0);
        match &self.shape {
            Shape::Line(Line { enter, leave, .. }) => {
                let (mut near, mut far) = (zero, f32x16::splat(simd, self.limit));
                for axis in 0..3 {
                    let flip = 3 * usize::from(enter.1[axis] < 0.0);
                    let first = f32x16::from_slice(simd, node.row(axis + flip));
                    let last = f32x16::from_slice(simd, node.row(axis + 3 - flip));
                    near = near.max((first - enter.0[axis]) * enter.1[axis]);
                    far = far.min((last - leave.0[axis]) * leave.1[axis]);
                }
                (near.simd_le(far), near)
            }
            Shape::Planes(planes) => {
                let (mut sides, mut pad) = ([[zero; 2]; 3], zero);
                for (axis, [min, max]) in sides.iter_mut().enumerate() {
                    *min = f32x16::from_slice(simd, node.row(axis)) - self.centre[axis];
                    *max = f32x16::from_slice(simd, node.row(axis + 3)) - self.centre[axis];
                    pad += max.max(-*min) * SLACK;
                }
                let (mut outside, mut depth) = (mask32x16::splat(simd, false), zero);
                for (normal, offset) in planes.iter().rev() {
                    depth = pad + *offset;
                    for (axis, side) in sides.iter().enumerate() {
                        depth += side[usize::from(normal[axis] > 0.0)] * normal[axis];
                    }
                    outside |= depth.simd_lt(zero);
                }
                (!outside, depth.simd_gt(zero).select(depth, zero))
            }
        }
    }

    /// For each vertex, a bit for each of up to eight half-spaces that it is surely outside of.
    ///
    /// A primitive whose vertices share a bit misses the region. NaN gives no bits.
    #[inline(always)]
    pub(super) fn outcodes<S: Simd>(&self, simd: S, [x, y, z]: [f32x16<S>; 3]) -> u32x16<S> {
        let (x, y, z) = (x - self.centre.x, y - self.centre.y, z - self.centre.z);
        let pad = (x.abs() + y.abs() + z.abs()) * (4.0 * SLACK);
        let mut codes = u32x16::splat(simd, 0);
        match &self.shape {
            Shape::Line(line) => {
                let (a, b) = line.across();
                let a = x.mul_add(a.x, y.mul_add(a.y, z * a.z));
                let b = x.mul_add(b.x, y.mul_add(b.y, z * b.z));
                let pad = pad + 8.0 * line.pad;
                // The diagonals make the test an octagon, which slanted slivers pass less often.
                for (pair, side) in [a, b, a + b, a - b].into_iter().enumerate() {
                    codes = side.simd_gt(pad).select(codes | (1 << (2 * pair)), codes);
                    codes = side.simd_lt(-pad).select(codes | (2 << (2 * pair)), codes);
                }
            }
            Shape::Planes(planes) => {
                for (bit, (normal, offset)) in planes.iter().enumerate() {
                    let value = x
                        .mul_add(normal.x, y.mul_add(normal.y, z.mul_add(normal.z, pad + *offset)));
                    codes = value.simd_lt(0.0).select(codes | (1 << bit), codes);
                }
            }
        }
        codes
    }
}

impl Line {
    /// The normals of two planes through the line: the shear of Woop, Benthin and Wald (2013).
    #[inline(always)]
    fn across(&self) -> (Vec3A, Vec3A) {
        use glam::Vec3Swizzles;
        let main = Vec3A::AXES[self.direction.abs().max_position()];
        (self.direction.cross(main.yzx()), self.direction.cross(main.zxy()))
    }
}
