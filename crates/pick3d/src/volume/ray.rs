//! A ray in a tree's space.
//!
//! The slab test is padded after Ize, "Robust BVH Ray Traversal" (2013). Vertices are sheared along
//! the ray as in Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013).

use fearless_simd::{f32x8, f32x16, i8x32, i8x64, i32x8, i32x16, prelude::*, u8x32};
use glam::{DVec3, Mat3A, Vec3A};

use super::Axis::{self, X, Y, Z};
use super::{BoxRows, Corners, VertexRow};
use crate::Ray;
use crate::math::{Aabb, NOISE, ROUNDING, ROUNDING_F32, Transform};
use crate::simd::LANES;

/// Past this condition number, a transform's inverse is too rough to carry a ray.
pub(super) const MAX_CONDITION: f64 = 1e9;
/// This stands in for a zero component of a direction, whose reciprocal would make NaNs.
const TINY: f32 = 1e-18;
/// Any larger coordinate could overflow when it is divided by that.
pub(super) const MAX_COORDINATE: f64 = 1e19;
/// An origin this many times further out than the box is first moved up to it, to stay precise in f32.
const FAR_AWAY: f64 = 8.0;

/// f32 cannot follow the ray into the object.
pub(super) struct IllConditioned;
type Carried = Result<Option<LocalRay>, IllConditioned>;

#[derive(Clone)]
pub(crate) struct LocalRay {
    pub(super) slabs: Slabs,
    origin: Vec3A,
    /// Its largest component is at least a half.
    direction: Vec3A,
    /// The uncertainty of the origin.
    error: f32,
    /// How far a sheared coordinate may be off.
    doubt: f32,
    /// The world distance of the origin, and the lengths of the direction in one world unit.
    start: f64,
    rate: f64,
    /// The axis that the ray runs along most comes last.
    pub axes: [Axis; 3],
    /// What to add to a vertex, in the order of `axes`, so that the shear takes the origin to zero.
    shear: Vec3A,
    /// How far the ray goes along the first two axes, and along itself, for a unit of the last.
    slopes: Vec3A,
}

/// A ray enters and leaves a slab at `coordinate * factor + term`.
#[derive(Clone, Copy)]
pub(super) struct Slabs {
    factor: Vec3A,
    enter: Vec3A,
    leave: Vec3A,
    is_backward: [bool; 3],
}

/// The direction, its reciprocal, the product and the sum each round a distance by half an epsilon.
/// That is 8 ulps at most between two distances, and this leaves room to spare.
const ULPS: i32 = 32;

impl Slabs {
    /// `error` must cover `ROUNDING_F32` of the origin, for the rounding of the terms.
    #[inline(always)]
    fn new(origin: Vec3A, direction: Vec3A, error: f32) -> Self {
        let factor = direction.abs().max(Vec3A::splat(TINY)).copysign(direction).recip();
        let (term, pad) = (-origin * factor, factor.abs() * error);
        let is_backward = factor.cmplt(Vec3A::ZERO).into();
        Self { factor, enter: term - pad, leave: term + pad, is_backward }
    }

    #[inline(always)]
    pub fn overlaps(&self, aabb: &Aabb, t_max: f32) -> bool {
        let is_backward = self.factor.cmplt(Vec3A::ZERO);
        let near = Vec3A::select(is_backward, aabb.max, aabb.min) * self.factor + self.enter;
        let far = Vec3A::select(is_backward, aabb.min, aabb.max) * self.factor + self.leave;
        let far = (far * (1.0 + ULPS as f32 * f32::EPSILON)).min(Vec3A::splat(t_max));
        Vec3A::splat(near.max(Vec3A::ZERO).max_element()).cmple(far).all()
    }

    /// Floats that are not negative sort as their bits do, and integers are quicker to compare.
    #[inline(always)]
    pub fn boxes<S: Simd>(&self, simd: S, rows: &BoxRows, t_max: f32) -> (u64, i32x16<S>) {
        let mut near = i32x16::splat(simd, 0);
        let mut far = i32x16::splat(simd, t_max.to_bits() as i32);
        for (axis, (row, is_backward)) in rows.iter().zip(self.is_backward).enumerate() {
            let first = f32x16::from_slice(simd, &row[usize::from(is_backward)]);
            let second = f32x16::from_slice(simd, &row[usize::from(!is_backward)]);
            let (factor, enter, leave) = (self.factor[axis], self.enter[axis], self.leave[axis]);
            near = near.max(first.mul_add(factor, enter).bitcast::<i32x16<S>>());
            far = far.min(second.mul_add(factor, leave).bitcast::<i32x16<S>>());
        }
        ((far + ULPS).simd_gt(near).to_bitmask(), near)
    }
}

impl LocalRay {
    /// `None` if the ray misses `aabb`.
    #[inline(always)]
    pub(super) fn new(ray: &Ray, transform: &Transform, aabb: &Aabb) -> Carried {
        let (mut origin, mut direction, mut condition) = (-transform.offset, ray.direction, 1.0);
        if !transform.is_translation {
            let adjugate = transform.cofactors().transpose();
            let reciprocal = adjugate.row(2).dot(transform.linear.z_axis).recip();
            origin = adjugate * origin * reciprocal;
            direction = adjugate * direction * (reciprocal * transform.gain);
            condition = (transform.gain.powi(3) * reciprocal).abs();
        }
        let (reach, size) = (origin.abs().element_sum(), f64::from(aabb.magnitude()));
        if !(condition < MAX_CONDITION && reach + size < MAX_COORDINATE) {
            return Err(IllConditioned);
        }
        // The inverse magnifies its own rounding, and the exact test's, by the condition number.
        let error = 32.0 * ROUNDING * condition * (reach + size);
        let (rate, mut start) = (transform.gain.recip(), 0.0);
        if reach > FAR_AWAY * size || ray.near < 0.0 {
            let (min, max) = (aabb.min.as_dvec3() - error, aabb.max.as_dvec3() + error);
            let gaps = DVec3::select(direction.cmplt(DVec3::ZERO), origin - max, min - origin);
            let entry = (gaps / direction.abs().max(DVec3::splat(TINY.into()))).max_element();
            let t = entry.max(ray.near * rate);
            (origin, start) = (origin + direction * t, t / rate);
            if (min - origin).max(origin - max).max_element() > error {
                return Ok(None);
            }
        }
        let (origin, direction) = (origin.as_vec3a(), direction.as_vec3a());
        let reach = origin.abs().max_element();
        let error = reach * ROUNDING_F32 + (4.0 * error) as f32 + f32::MIN_POSITIVE;
        let slabs = Slabs::new(origin, direction, error);
        if !slabs.overlaps(aabb, f32::INFINITY) {
            return Ok(None);
        }
        let [x, y, z] = direction.abs().to_array();
        let main = usize::from(!((x > y) & (x > z))) << usize::from(y <= z);
        let axes @ [i, j, k] = [[Y, Z, X], [Z, X, Y], [X, Y, Z]][main];
        let (at, to) = (origin.to_array(), direction.to_array());
        let centre = Vec3A::new(at[i as usize], at[j as usize], at[k as usize]);
        let along = Vec3A::new(to[i as usize], to[j as usize], to[k as usize]);
        let slopes = along.with_z(1.0) / along.z;
        let shear = slopes.with_z(0.0) * centre.z - centre;
        // A sheared coordinate moves with two coordinates of the origin, and its slope, products
        // and sums round by under seven epsilons of the largest coordinates in all.
        let doubt = 2.0 * (ROUNDING_F32 * (size as f32 + reach) + error);
        Ok(Some(Self { slabs, origin, direction, error, doubt, start, rate, axes, shear, slopes }))
    }

    /// A world distance in this ray's units, erring onwards so that ties are still found.
    pub(super) fn t_at(&self, distance: f64) -> f32 {
        let ahead = ((distance + distance.abs() * NOISE - self.start) * self.rate) as f32;
        ahead * (1.0 + 4.0 * ROUNDING_F32) + 2.0 * self.error
    }

    /// The shift, its product and the sum each round once more.
    pub(super) fn shifted(&self, shift: Vec3A) -> Slabs {
        let (Slabs { enter, leave, .. }, term) = (self.slabs, shift * self.slabs.factor);
        let pad = term.abs() * ROUNDING_F32;
        Slabs { enter: enter + term - pad, leave: leave + term + pad, ..self.slabs }
    }

    /// The vertices, the origin and the direction are each rotated with an error like the shear's.
    pub(super) fn rotated(&self, frame: &Mat3A) -> Slabs {
        Slabs::new(*frame * self.origin, *frame * self.direction, 4.0 * self.doubt)
    }

    /// The half-spaces are the sides of an octagon round the ray, which slanted slivers pass less
    /// often than a square. Positions across the ray become small integers, so that 32 fit a vector.
    #[inline(always)]
    pub fn outcodes<'a, S: Simd>(&self, simd: S, row: impl Fn(Axis) -> &'a VertexRow) -> u8x32<S> {
        /// Adding this to a small number of either sign rounds it to an integer in the low bits.
        const SIGNED_ROUNDER: f32 = (3 << 22) as f32;
        /// A diagonal sums two coordinates. Each is off by a unit from the shear, and by two more
        /// from being rounded to an integer on the way.
        const DOUBT: i8 = 6;
        let (&Self { shear, slopes, axes, .. }, units) = (self, self.doubt.recip());
        let (starts, slides) = (shear * units + SIGNED_ROUNDER, slopes * -units);
        let mut across = [[i32x16::splat(simd, 0); 2]; 2];
        for axis in 0..2 {
            for (half, across) in across[axis].iter_mut().enumerate() {
                let main = f32x16::from_slice(simd, &row(axes[2])[half * LANES..][..LANES]);
                let side = f32x16::from_slice(simd, &row(axes[axis])[half * LANES..][..LANES]);
                let sheared = side.mul_add(units, main.mul_add(slides[axis], starts[axis]));
                *across = sheared.bitcast::<i32x16<S>>() - SIGNED_ROUNDER.to_bits() as i32;
            }
        }
        let [x, y] = across;
        let sides = [x, y, [x[0] + y[0], x[1] + y[1]], [x[0] - y[0], x[1] - y[1]]];
        let mut codes = i8x64::splat(simd, 0);
        for (pair, &[[a, b], [c, d]]) in sides.as_chunks().0.iter().enumerate() {
            let sides: i8x64<S> = a.saturating_narrow(b).saturating_narrow(c.saturating_narrow(d));
            let bits = i8x32::splat(simd, 1 << pair).combine(i8x32::splat(simd, 4 << pair));
            codes |= sides.simd_gt(DOUBT).to_vector() & bits;
            codes |= sides.simd_lt(-DOUBT).to_vector() & (bits << 4);
        }
        let (low, high) = codes.split();
        (low | high).bitcast()
    }

    /// A bit for each of `lanes` whose triangle the ray may cross, and how far on that is at least.
    #[inline(always)]
    pub fn cross<S: Simd>(&self, mut corners: Corners<S>, lanes: u64) -> Option<(u64, f32x8<S>)> {
        let Self { shear, slopes, doubt: error, .. } = *self;
        for [x, y, z] in &mut corners {
            (*x, *y) = (z.mul_add(-slopes[0], *x + shear[0]), z.mul_add(-slopes[1], *y + shear[1]));
        }
        let [a, b, c] = corners;
        // Each is twice the area between the ray and the edge opposite a corner.
        let u = b[0].mul_sub(c[1], b[1] * c[0]);
        let v = c[0].mul_sub(a[1], c[1] * a[0]);
        let w = a[0].mul_sub(b[1], a[1] * b[0]);
        // An area is two products, so it is off by each factor's error times the other factor.
        let size = a[0].abs() + a[1].abs() + (b[0].abs() + b[1].abs()) + (c[0].abs() + c[1].abs());
        let doubt = size.mul_add(2.0 * error, 4.0 * error * error + f32::MIN_POSITIVE);
        let is_missed = u.max(v).max(w).simd_gt(doubt) & u.min(v).min(w).simd_lt(-doubt);
        let crossed = Some(lanes & !is_missed.to_bitmask()).filter(|&crossed| crossed != 0)?;

        // A barycentric weight is off by at most 8 doubts in the whole area, and the depth by that
        // share of the span. A triangle that is seen edge on may begin anywhere.
        let (to_b, to_c, reciprocal) = (b[2] - a[2], c[2] - a[2], (u + v + w).recip());
        let depth = v.mul_add(to_b, w * to_c).mul_add(reciprocal, a[2] + shear[2]);
        let share = doubt * 8.0 * reciprocal.abs();
        let margin = share.mul_add(to_b.abs() + to_c.abs(), 4.0 * error);
        let t = depth.mul_sub(slopes[2], margin * slopes[2].abs());
        let is_known: i32x8<S> = (share.simd_lt(1.0) & t.simd_gt(0.0)).to_vector();
        Some((crossed, (t.bitcast::<i32x8<S>>() & is_known).bitcast()))
    }
}
