//! A ray in an index's space.
//!
//! The slab test is padded after Ize, "Robust BVH Ray Traversal" (2013). Vertices are sheared along
//! the ray as in Woop, Benthin and Wald (2013).

use fearless_simd::{f32x16, i8x32, i32x16, mask32x16, prelude::*, u8x32, u32x16};
use glam::{BVec3A, DVec3, Vec3A, Vec3Swizzles};

use super::SLACK;
use crate::index::tree::Node;
use crate::math::{Bounds, NOISE, Placement, ROUNDING};
use crate::simd::{Floats, max, min};
use crate::view::Ray;

/// Past this, a transform's inverse is too rough to carry a ray.
const MAX_CONDITION: f64 = 1e9;
/// Stands in for a zero component of a direction, whose reciprocal would make NaNs.
const TINY: f32 = 1e-18;
/// Any larger coordinate could overflow when it is divided by that.
const MAX_COORDINATE: f64 = 1e19;
/// An origin this many times further out than the box is first moved up to it, to stay precise in f32.
const FAR_AWAY: f64 = 8.0;

/// A ray in object space, still in f64. Its direction's largest component is at least a half.
pub(super) struct Carried {
    origin: DVec3,
    direction: DVec3,
    /// Lengths of the direction in one world unit.
    rate: f64,
    pad: f64,
    is_far_away: bool,
}

pub(in crate::index) struct Line {
    /// For where the ray enters and leaves a slab: a factor and a term, erring outwards.
    enter: (Vec3A, Vec3A),
    leave: (Vec3A, Vec3A),
    /// A bit for each axis that the ray runs against.
    backward: u32,
    /// The uncertainty of where the ray starts.
    pad: f32,
    /// The world distance of that start.
    start: f64,
    rate: f64,
    shear: Shear,
}

/// All in the order of `axes`, whose last is the one that the ray runs along most.
#[derive(Clone, Copy, Default)]
struct Shear {
    axes: [Axis; 3],
    centre: [f32; 3],
    /// How far the ray goes along the first two, and along itself, for a unit of the last.
    slopes: [f32; 3],
    /// The object's largest coordinate, plus the centre's.
    magnitude: f32,
}

/// As an index it needs no bounds check.
#[derive(Clone, Copy, Default)]
#[repr(u32)]
enum Axis {
    #[default]
    X,
    Y,
    Z,
}

impl Shear {
    #[inline(always)]
    fn new(centre: Vec3A, direction: Vec3A, bounds: &Bounds) -> Self {
        use std::hint::select_unpredictable as choose;

        use Axis::{X, Y, Z};
        let [x, y, z] = direction.abs().to_array();
        let (is_x, is_y) = ((x > y) & (x > z), y > z);
        let turn = |vector: Vec3A| {
            let rest = Vec3A::select(BVec3A::splat(is_y), vector.zxy(), vector);
            Vec3A::select(BVec3A::splat(is_x), vector.yzx(), rest)
        };
        let direction = turn(direction);
        Self {
            axes: choose(is_x, [Y, Z, X], choose(is_y, [Z, X, Y], [X, Y, Z])),
            centre: turn(centre).into(),
            slopes: (direction.with_z(1.0) / direction.zzz()).into(),
            magnitude: (bounds.max.max(-bounds.min) + centre.abs()).max_element(),
        }
    }
}

impl Line {
    /// `None` if f32 cannot follow the ray there.
    #[inline(always)]
    pub(super) fn carry(ray: &Ray, placement: &Placement, bounds: &Bounds) -> Option<Carried> {
        let (origin, direction, length, condition) = if placement.is_shift {
            (-placement.offset, ray.heading, ray.length, 1.0)
        } else {
            let adjugate = placement.cofactors().transpose();
            let reciprocal = adjugate.row(2).dot(placement.linear.z_axis).recip();
            let origin = adjugate * placement.offset * -reciprocal;
            let direction = adjugate * ray.heading * (reciprocal * placement.gain);
            (
                origin,
                direction,
                placement.gain * ray.length,
                (placement.gain.powi(3) * reciprocal).abs(),
            )
        };
        let (reach, size) = (origin.abs().element_sum(), bounds.magnitude());
        let pad = 32.0 * ROUNDING * condition * (reach + size);
        let is_far_away = reach > FAR_AWAY * size;
        let rate = length.recip();
        (condition * ray.length < MAX_CONDITION && reach + size < MAX_COORDINATE)
            .then_some(Carried { origin, direction, rate, pad, is_far_away })
    }

    /// `None` if the ray misses `bounds`.
    #[inline(always)]
    pub(super) fn new(carried: &Carried, ray: &Ray, bounds: &Bounds) -> Option<Self> {
        let Carried { origin, direction, rate, pad, is_far_away } = *carried;
        let (centre, start) = if is_far_away || ray.near < 0.0 {
            let start = carried.entry(bounds).max(ray.near * rate);
            let centre = (origin + direction * start)
                .clamp(bounds.min.as_dvec3() - pad, bounds.max.as_dvec3() + pad);
            // If the clamp did more than rounding's work, the ray misses the box.
            if (origin + direction * start - centre).abs().max_element() > pad {
                return None;
            }
            (centre.as_vec3a(), start / rate)
        } else {
            (origin.as_vec3a(), 0.0)
        };
        let pad = centre.abs().max_element() * SLACK + (4.0 * pad) as f32 + f32::MIN_POSITIVE;
        let direction = direction.as_vec3a();
        let lengths = direction.abs().max(Vec3A::splat(TINY));
        let forward = Vec3A::splat(pad).copysign(direction);
        let [enter, leave] = [1.0 - 2.0 * SLACK, 1.0 + 2.0 * SLACK]
            .map(|stretch| Vec3A::splat(stretch).copysign(direction) / lengths);
        let line = Self {
            enter: (enter, -(centre + forward) * enter),
            leave: (leave, -(centre - forward) * leave),
            backward: direction.is_negative_bitmask(),
            pad,
            start,
            rate,
            shear: Shear::default(),
        };
        line.admits(bounds, f32::INFINITY)
            .then(|| Self { shear: Shear::new(centre, direction, bounds), ..line })
    }

    pub(super) fn widened(&self, margin: f32) -> Self {
        let Self { enter, leave, .. } = *self;
        let enter = (enter.0, enter.1 - enter.0.abs() * margin);
        Self { enter, leave: (leave.0, leave.1 + leave.0.abs() * margin), ..*self }
    }

    /// A world distance in this line's units, erring onwards.
    #[inline(always)]
    pub(super) fn limit_at(&self, distance: f64) -> f32 {
        let ahead = ((distance + distance.abs() * NOISE - self.start) * self.rate) as f32;
        ahead * (1.0 + 2.0 * SLACK) + 2.0 * self.pad
    }

    #[inline(always)]
    pub(super) fn admits(&self, bounds: &Bounds, limit: f32) -> bool {
        let Self { enter, leave, .. } = self;
        let backward = enter.0.cmplt(Vec3A::ZERO);
        let near = Vec3A::select(backward, bounds.max, bounds.min) * enter.0 + enter.1;
        let far = Vec3A::select(backward, bounds.min, bounds.max) * leave.0 + leave.1;
        Vec3A::splat(near.max(Vec3A::ZERO).max_element()).cmple(far.min(Vec3A::splat(limit))).all()
    }

    #[inline(always)]
    pub(super) fn children<S: Simd>(
        &self,
        simd: S,
        node: &Node,
        limit: f32,
    ) -> (mask32x16<S>, f32x16<S>) {
        let Self { enter, leave, .. } = self;
        let (mut near, mut far) = ([f32x16::splat(simd, 0.0); 3], [f32x16::splat(simd, 0.0); 3]);
        for axis in 0..3 {
            let backward = self.backward >> axis & 1 == 1;
            near[axis] = f32x16::from_slice(simd, node.row(axis, backward))
                .mul_add(enter.0[axis], enter.1[axis]);
            far[axis] = f32x16::from_slice(simd, node.row(axis, !backward))
                .mul_add(leave.0[axis], leave.1[axis]);
        }
        let near = max(max(near[0], near[1]), max(near[2], f32x16::splat(simd, 0.0)));
        (near.simd_le(min(min(far[0], far[1]), min(far[2], f32x16::splat(simd, limit)))), near)
    }

    /// The main axis comes last.
    #[inline(always)]
    pub fn axes(&self) -> [usize; 3] {
        let [x, y, z] = self.shear.axes;
        [x as usize, y as usize, z as usize]
    }

    /// From coordinates in the order of [`Self::axes`] to two across the ray, and one along its main axis.
    #[inline(always)]
    pub fn shear<S: Simd, V: Floats<S>>(&self, [x, y, z]: [V; 3]) -> [V; 3] {
        let Shear { centre, slopes, .. } = &self.shear;
        let z = z - centre[2];
        [z.mul_add(-slopes[0], x - centre[0]), z.mul_add(-slopes[1], y - centre[1]), z]
    }

    /// Bounds the error of sheared coordinates, given the sum of their sizes.
    #[inline(always)]
    fn error<S: Simd, V: Floats<S>>(&self, size: V) -> V {
        size.mul_add(4.0 * SLACK, 4.0 * self.pad)
    }

    #[inline(always)]
    pub(super) fn outcodes<S: Simd>(&self, simd: S, rows: [f32x16<S>; 3]) -> u32x16<S> {
        let [x, y, z] = self.shear(rows);
        let pad = self.error(x.abs() + y.abs() + z.abs());
        let mut codes = u32x16::splat(simd, 0);
        // The diagonals make the test an octagon, which slanted slivers pass less often.
        for (pair, side) in [x, y, x + y, x - y].into_iter().enumerate() {
            codes = side.simd_gt(pad).select(codes | (1 << (2 * pair)), codes);
            codes = side.simd_lt(-pad).select(codes | (2 << (2 * pair)), codes);
        }
        codes
    }

    /// Like [`Self::outcodes`] for 32 vertices, in a third of the steps and with one error for all.
    #[inline(always)]
    pub fn coarse_outcodes<S: Simd>(&self, simd: S, halves: [[f32x16<S>; 3]; 2]) -> u8x32<S> {
        /// Adding this to a small number rounds it to an integer, which is left in the low bits.
        const ROUNDER: f32 = (3 << 22) as f32;
        /// Four units of error as [`Line::error`] bounds it, and four from the roundings here.
        const DOUBT: i8 = 8;
        let Shear { centre, slopes, magnitude, .. } = &self.shear;
        let units = (5.0 * SLACK * magnitude + self.pad).recip();
        let mut across = [[i32x16::splat(simd, 0); 2]; 2];
        for axis in 0..2 {
            let start = (slopes[axis] * centre[2] - centre[axis]) * units + ROUNDER;
            for half in 0..2 {
                let slide = halves[half][2].mul_add(-slopes[axis] * units, start);
                let bits: i32x16<S> = halves[half][axis].mul_add(units, slide).bitcast();
                across[axis][half] = bits - ROUNDER.to_bits() as i32;
            }
        }
        let [x, y] = across;
        let sides = [x, y, [x[0] + y[0], x[1] + y[1]], [x[0] - y[0], x[1] - y[1]]];
        let (mut codes, none) = (i8x32::splat(simd, 0), i8x32::splat(simd, 0));
        for (pair, [low, high]) in sides.into_iter().enumerate() {
            let (low, high) = low.saturating_narrow(high).split();
            let side: i8x32<S> = low.saturating_narrow(high);
            codes |= side.simd_gt(DOUBT).select(i8x32::splat(simd, 1 << (2 * pair)), none);
            codes |= side.simd_lt(-DOUBT).select(i8x32::splat(simd, 2 << (2 * pair)), none);
        }
        codes.bitcast()
    }

    /// Which sheared triangles the line may pass through, and how far on that is at least.
    #[inline(always)]
    pub fn triangles<S: Simd, V: Floats<S>>(
        &self,
        simd: S,
        [a, b, c]: [[V; 3]; 3],
    ) -> (V::Mask, V) {
        let areas = [
            b[0].mul_sub(c[1], b[1] * c[0]),
            c[0].mul_sub(a[1], c[1] * a[0]),
            a[0].mul_sub(b[1], a[1] * b[0]),
        ];
        let size =
            (a[0].abs() + a[1].abs()) + (b[0].abs() + b[1].abs()) + (c[0].abs() + c[1].abs());
        let (low, high) = (min(min(a[2], b[2]), c[2]), max(max(a[2], b[2]), c[2]));
        let base = self.error(max(high, -low));
        let error = size.mul_add(4.0 * SLACK, base);
        let doubt = error.mul_add(size + base, f32::MIN_POSITIVE);
        let (least, most) =
            (min(min(areas[0], areas[1]), areas[2]), max(max(areas[0], areas[1]), areas[2]));
        let is_missed = min(most, -least).simd_gt(doubt);

        let (area, slope) = (areas[0] + areas[1] + areas[2], self.shear.slopes[2]);
        let reciprocal = V::splat(simd, 1.0) / area;
        let depth =
            areas[1].mul_add(b[2] - a[2], areas[2] * (c[2] - a[2])).mul_add(reciprocal, a[2]);
        let share_in_doubt = doubt * 8.0 * reciprocal.abs();
        let slip = share_in_doubt.mul_add(high - low, error) * slope.abs();
        let nearest = min(low * slope, high * slope) - error * slope.abs();
        let nearest = share_in_doubt.simd_lt(1.0).select(depth.mul_sub(slope, slip), nearest);
        (!is_missed, nearest.simd_gt(0.0).select(nearest, V::splat(simd, 0.0)))
    }
}

impl Carried {
    /// Where the line has entered all three slabs of a box.
    #[inline]
    fn entry(&self, bounds: &Bounds) -> f64 {
        let lengths = self.direction.abs().max(DVec3::splat(TINY.into()));
        let side = DVec3::select(
            self.direction.cmplt(DVec3::ZERO),
            self.origin - bounds.max.as_dvec3(),
            bounds.min.as_dvec3() - self.origin,
        );
        ((side - self.pad) / lengths).max_element()
    }
}
