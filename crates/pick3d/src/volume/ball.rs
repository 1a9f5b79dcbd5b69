//! A ball in a tree's space, where a transform may have made it an ellipsoid.
//!
//! Each axis has a weight, such that a vector's weighted length is at most its length in the world.
//! Distances are squares of weighted lengths.

use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};
use glam::{DVec3, Mat3A, Vec3A};

use super::frustum::Frustum;
use super::ray::{MAX_CONDITION, MAX_COORDINATE};
use super::{Axis, BoxRows, OUTCODE_LANES, VertexRow};
use crate::math::{Aabb, NOISE, ROUNDING, ROUNDING_F32, Transform};
use crate::simd::LANES;

/// A weighted length is a handful of roundings from its inputs. This leaves room to spare.
const ERROR: f32 = 4.0 * ROUNDING_F32;

#[derive(Clone, Copy)]
pub(crate) struct Ball {
    centre: Vec3A,
    /// The uncertainty of the centre.
    error: f32,
    weights: Vec3A,
    /// The largest coordinate in the tree.
    size: f32,
    /// The weighted length of a world unit.
    rate: f64,
}

impl Ball {
    /// The ball about the origin that `transform` is relative to; `None` if f32 cannot follow it.
    pub(super) fn new(transform: &Transform, aabb: &Aabb) -> Option<Self> {
        let (mut centre, mut lengths, mut condition) = (-transform.offset, DVec3::ONE, 1.0);
        if !transform.is_translation {
            let linear = transform.linear * transform.gain.recip();
            let determinant = linear.determinant().abs();
            lengths = DVec3::from_array([0, 1, 2].map(|axis| linear.col(axis).length()));
            let [x, y, z] = [0, 1, 2].map(|axis| linear.col(axis) / lengths[axis]);
            // Shear shortens some vectors by the root of the least eigenvalue of the axes' cosines.
            // Gershgorin's discs bound that, and so does the determinant: the other two sum to 3 at most.
            let cosines = DVec3::new(x.dot(y), y.dot(z), z.dot(x)).abs();
            let by_volume = (determinant / lengths.element_product()).powi(2) * (4.0 / 9.0);
            lengths *= by_volume.max(1.0 - cosines.element_sum()).sqrt();
            (centre, condition) = (linear.inverse() * centre / transform.gain, determinant.recip());
        }
        let (reach, size) = (centre.abs().element_sum(), aabb.magnitude());
        let span = reach + f64::from(size) + MAX_COORDINATE.recip();
        let error = 32.0 * ROUNDING * condition * span + f64::from(ERROR) * reach;
        (condition < MAX_CONDITION && span < MAX_COORDINATE).then(|| Self {
            centre: centre.as_vec3a(),
            error: error as f32 + f32::MIN_POSITIVE,
            // Dividing by the span keeps the squares in range.
            weights: (lengths / span).as_vec3a() * (1.0 - ERROR),
            size,
            rate: (transform.gain * span).recip(),
        })
    }

    /// A world radius as a distance here, erring outwards so that ties are still found.
    pub(super) fn t_at(&self, radius: f64) -> f32 {
        let square = (radius * (1.0 + NOISE) * self.rate).powi(2) as f32;
        (square * (1.0 + ERROR) + f32::MIN_POSITIVE).min(f32::MAX)
    }

    pub(super) fn shifted(&self, shift: Vec3A) -> Self {
        let error = self.error + ERROR * shift.abs().max_element();
        Self { centre: self.centre - shift, error, ..*self }
    }

    pub(super) fn rotated(&self, frame: &Mat3A) -> Self {
        let (error, weights) = (3.0 * (self.error + ERROR * self.size), self.weights.min_element());
        Self { centre: *frame * self.centre, error, weights: Vec3A::splat(weights), ..*self }
    }

    pub fn distance(&self, aabb: &Aabb) -> f32 {
        let gap = (aabb.min - self.centre).max(self.centre - aabb.max) - self.error;
        (gap.max(Vec3A::ZERO) * self.weights).length_squared()
    }

    #[inline(always)]
    pub(super) fn boxes<S: Simd>(&self, simd: S, rows: &BoxRows, t_max: f32) -> (u64, i32x16<S>) {
        let mut distance = f32x16::splat(simd, 0.0);
        for (axis, [min, max]) in rows.iter().enumerate() {
            let below = f32x16::from_slice(simd, min) - (self.centre[axis] + self.error);
            let above = -f32x16::from_slice(simd, max) + (self.centre[axis] - self.error);
            let gap = below.max(above).max(f32x16::splat(simd, 0.0)) * self.weights[axis];
            distance = gap.mul_add(gap, distance);
        }
        (distance.simd_le(t_max).to_bitmask(), distance.bitcast())
    }

    /// About the nearest of the first `count` vertices in some rows.
    #[inline(always)]
    pub fn nearest<'a, S: Simd>(
        &self,
        simd: S,
        row: impl Fn(Axis) -> &'a VertexRow,
        count: usize,
    ) -> usize {
        let mut least = u32x16::splat(simd, u32::MAX);
        for first in (0..count).step_by(LANES) {
            let mut distance = f32x16::splat(simd, 0.0);
            for axis in [Axis::X, Axis::Y, Axis::Z] {
                let along = f32x16::from_slice(simd, &row(axis)[first..][..LANES]);
                let gap = (along - self.centre[axis as usize]) * self.weights[axis as usize];
                distance = gap.mul_add(gap, distance);
            }
            // Each distance carries its vertex's number in its low bits.
            let numbers = u32x16::from_fn(simd, |lane| lane as u32) + first as u32;
            let keys = distance.bitcast::<u32x16<S>>() & !(OUTCODE_LANES as u32 - 1) | numbers;
            least = numbers.simd_lt(count as u32).select(least.min(keys), least);
        }
        least.reduce_min() as usize % OUTCODE_LANES
    }

    /// A cube around the ball, with one face towards a point. It fits best near that point.
    pub fn cube(&self, towards: Vec3A, t_max: f32) -> Frustum {
        let forward = ((towards - self.centre) * self.weights).normalize_or(Vec3A::X);
        let (right, up) = forward.any_orthonormal_pair();
        let radius = t_max.max(0.0).sqrt() * (1.0 + 2.0 * ERROR);
        let [[a, b], [c, d], [e, f]] = [forward, right, up].map(|axis| {
            let unit = (axis * self.weights).abs().element_sum().recip();
            let (normal, half) = (axis * self.weights * unit, radius * unit + 2.0 * self.error);
            [normal, -normal].map(|normal| normal.extend(half - normal.dot(self.centre)))
        });
        Frustum([a, b, c, d, e, f])
    }

    /// Whether a primitive may be in the ball, by the plane that faces its centroid.
    #[inline(always)]
    pub fn may_reach(&self, corners: [Vec3A; 3], t_max: f32) -> bool {
        let [a, b, c] = corners.map(|corner| (corner - self.centre) * self.weights);
        let normal = a + b + c;
        let error = self.weights * self.error + a.abs().max(b.abs()).max(c.abs()) * ERROR;
        let least = normal.dot(a).min(normal.dot(b)).min(normal.dot(c)) - normal.abs().dot(error);
        least <= t_max.sqrt() * normal.length() + f32::MIN_POSITIVE.sqrt()
    }
}
