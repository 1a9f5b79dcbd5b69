//! A triangle on a tile, in f32, with bounds on its errors.

use fearless_simd::{f32x16, mask32x16, prelude::*};
use glam::{DMat4, DVec2, DVec3, DVec4, Vec2, Vec3A, Vec3Swizzles, Vec4};

use crate::math::{Aabb, Plane, ROUNDER, Transform};
use crate::view::{Camera, Projection};

/// Nearer than anything, yet small enough to square.
pub(super) const ON_TOP: f32 = 1e15;

/// Maps points to a tile: pixels from its centre, and a nearness that is affine in those.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// A point's x and y on the camera's screen and its nearness, each times the fourth.
    rows: [Plane; 4],
    pub centre: DVec2,
    /// The length in which noise is measured.
    unit: f64,
    pub gains: Gains,
}

/// How far a unit of noise moves a point, in nearness and in pixels, at a nearness of 1.
#[derive(Clone, Copy)]
pub(super) struct Gains {
    is_perspective: bool,
    nearness: f32,
    pixels: f32,
}

impl Frame {
    /// For points within `reach` pixels of `centre`, and about as deep as `typical`.
    pub fn new(camera: &Camera, centre: DVec2, reach: f64, typical: DVec3) -> Self {
        let spread = camera.x.normal.length() + camera.y.normal.length();
        // Nearness is measured against the typical depth, which keeps it small at any scale.
        let (row, unit, nearness, pixels) = match camera.projection {
            Projection::Perspective => {
                let (unit, gain) =
                    (typical.length().max(f64::MIN_POSITIVE), camera.w.normal.length());
                let pixels = spread / gain + centre.abs().element_sum() + 2.0 * reach;
                (Plane::new(DVec3::ZERO, unit * gain), unit, 1.0, pixels)
            }
            Projection::Orthographic { depth, .. } => {
                let row = Plane::new(-depth, depth.dot(typical)).scaled(spread);
                (row, spread.recip(), depth.length(), 1.0)
            }
        };
        let is_perspective = camera.projection == Projection::Perspective;
        let gains = Gains { is_perspective, nearness: nearness as f32, pixels: pixels as f32 };
        let divisor = if is_perspective { camera.w } else { Plane::ONE };
        Self { rows: [camera.x, camera.y, row, divisor], centre, unit, gains }
    }

    /// A point's place on the camera's screen, and its nearness.
    pub fn project(&self, point: DVec3) -> DVec3 {
        divide(self.rows.map(|row| row.at(point)).into())
    }

    /// The same projection from an object's space, before [`divide`].
    pub fn matrix(&self, transform: &Transform) -> DMat4 {
        let row = |row| transform.pull_back(row);
        let rows = self.rows.each_ref().map(row).map(|it| it.normal.extend(it.offset).to_array());
        DMat4::from_cols_array_2d(&rows).transpose()
    }

    pub fn narrow(&self, projected: DVec3) -> Vec3A {
        (projected - self.centre.extend(0.0)).as_vec3a()
    }

    pub fn noise(&self, uncertainty: f64) -> f32 {
        (uncertainty / self.unit) as f32
    }
}

/// The divisor is kept positive where rounding takes a point on the near plane behind the eye.
#[inline(always)]
pub(super) fn divide(homogeneous: DVec4) -> DVec3 {
    let divisor = if homogeneous.w > f64::MIN_POSITIVE { homogeneous.w } else { f64::MIN_POSITIVE };
    homogeneous.truncate() * divisor.recip()
}

#[derive(Clone, Copy)]
pub(super) struct ScreenTriangle {
    pub corners: [Vec3A; 3],
    /// The rounding of its vertices, within which it hides nothing.
    pub noise: f32,
    /// Its primitive's number in the tile.
    pub owner: u32,
    /// Whether it is surely drawn all over. If not, it only raises doubt.
    pub is_solid: bool,
}

struct Extent {
    min: Vec3A,
    max: Vec3A,
    magnitude: Vec3A,
    /// Its width plus its height.
    size: f32,
    /// What a gain is multiplied by at this nearness.
    scale: f32,
    /// How far a corner may be off on the tile.
    pad: f32,
}

impl ScreenTriangle {
    #[inline(always)]
    fn extent(&self, gains: Gains) -> Extent {
        /// This bounds the share of a triangle's noise that is f64 rounding.
        const F64_SHARE: f32 = 1.0 / (1 << 20) as f32;
        let Aabb { min, max } = Aabb::around(self.corners);
        let (magnitude, size) = (max.max(-min), (max - min).xy().element_sum());
        let scale = if gains.is_perspective { magnitude.z } else { 1.0 };
        let pad = 4.0 * f32::EPSILON * (magnitude.x + magnitude.y + 2.0 * size)
            + self.noise * scale * gains.pixels * F64_SHARE;
        Extent { min, max, magnitude, size, scale, pad }
    }

    /// Its box, as left, top, right and bottom, and a nearness that no point of it has.
    #[inline(always)]
    pub fn reach(&self, gains: Gains) -> (Vec4, f32) {
        let Extent { min, max, magnitude, scale, pad, .. } = self.extent(gains);
        let error = 8.0 * f32::EPSILON * magnitude.z + self.noise * scale * scale * gains.nearness;
        (Vec4::from((min.xy() - pad, max.xy() + pad)), max.z + error)
    }

    /// Whether it winds as a front face does. On screen, y runs down.
    #[inline(always)]
    pub fn is_front(&self) -> bool {
        let [a, b, c] = self.corners;
        (b - a).xy().perp_dot((c - a).xy()) <= 0.0
    }
}

/// A triangle as functions of a position on the tile.
pub(super) struct TriangleSetup {
    origin: Vec3A,
    /// The gradients of two barycentric weights, times `area`.
    weights: [Vec2; 2],
    area: f32,
    /// The nearness that each of those adds.
    rises: Vec2,
    /// Weights above the first are surely positive, and those below the second surely negative.
    thresholds: [f32; 2],
    /// The error of a nearness, and what a unit of noise in the thing behind adds to it.
    pub error: f32,
    pub error_per_noise: f32,
    pub owner: u32,
    pub min: Vec2,
    pub max: Vec2,
}

pub(super) struct Coverage<S: Simd> {
    pub surely: mask32x16<S>,
    pub perhaps: mask32x16<S>,
    pub nearness: f32x16<S>,
}

impl TriangleSetup {
    #[inline(always)]
    pub fn new(triangle: &ScreenTriangle, gains: Gains) -> Self {
        let ([a, b, c], Extent { min, max, magnitude, size, scale, pad }) =
            (triangle.corners, triangle.extent(gains));
        let (u, v) = (b - a, c - a);
        let doubt = 2.0 * pad * (size + pad);

        let signed_area = u.xy().perp_dot(v.xy());
        let (area, sign) = (signed_area.abs(), 1.0_f32.copysign(signed_area));
        // Edge on, it has no plane to speak of, and counts as being at its nearest all over.
        let has_area = area > 8.0 * doubt;
        let rises = Vec2::new(u.z, v.z) * if has_area { area.recip() } else { 0.0 };
        let inner = if has_area & triangle.is_solid { doubt } else { f32::INFINITY };
        let steepness = rises.abs().element_sum();
        let error_per_noise = scale * (scale * gains.nearness + gains.pixels * steepness * size);
        Self {
            origin: if has_area { a } else { a.with_z(max.z) },
            weights: [v.xy().perp() * -sign, u.xy().perp() * sign],
            area,
            rises,
            thresholds: [inner, -3.0 * doubt],
            error: 8.0 * (doubt * steepness + f32::EPSILON * magnitude.z)
                + triangle.noise * error_per_noise,
            error_per_noise,
            owner: triangle.owner,
            min: min.xy() - pad,
            max: max.xy() + pad,
        }
    }

    #[inline(always)]
    pub fn cover<S: Simd>(&self, x: f32x16<S>, y: f32x16<S>) -> Coverage<S> {
        let (x, y) = (x - self.origin.x, y - self.origin.y);
        let first = x.mul_add(self.weights[0].x, y * self.weights[0].y);
        let second = x.mul_add(self.weights[1].x, y * self.weights[1].y);
        let least = first.min(second).min(-(first + second) + self.area);
        Coverage {
            surely: least.simd_gt(self.thresholds[0]),
            perhaps: least.simd_ge(self.thresholds[1]),
            nearness: first.mul_add(self.rises.x, second.mul_add(self.rises.y, self.origin.z)),
        }
    }

    /// Whether its rows repay [`Self::span`].
    #[inline(always)]
    pub fn is_wide(&self) -> bool {
        const WIDE: f32 = 16.0;
        self.max.x - self.min.x > WIDE
    }

    /// Its box, as left, top, right and bottom.
    #[inline(always)]
    pub fn sides(&self) -> Vec4 {
        Vec4::from((self.min, self.max))
    }

    /// The box of its part between two heights.
    pub fn span(&self, top: f32, bottom: f32) -> Vec4 {
        let ([mut left, mut right], [first, second]) = ([self.min.x, self.max.x], self.weights);
        let heights = Vec2::new(top, bottom) - self.origin.y;
        for (gradient, offset) in [(first, 0.0), (second, 0.0), (-first - second, self.area)] {
            let most = (heights * gradient.y).max_element() + offset - 2.0 * self.thresholds[1];
            let end = self.origin.x - most / gradient.x;
            if gradient.x > 0.0 {
                left = left.max(end - 1.0);
            } else if gradient.x < 0.0 {
                right = right.min(end + 1.0);
            }
        }
        Vec4::new(left, top, right, bottom)
    }
}

/// The nearest whole numbers from 0 to `last`.
#[inline(always)]
pub(super) fn nearest_cells(positions: Vec4, last: Vec4) -> [usize; 4] {
    let [a, b, c, d] = (positions.max(Vec4::ZERO).min(last) + ROUNDER).to_array();
    [a.to_bits(), b.to_bits(), c.to_bits(), d.to_bits()].map(|bits| bits as usize % (1 << 23))
}
