//! Boxes that say whether a stale object is worth bringing up to date.

use bevy_math::{Affine3A, DVec3, Vec3, Vec3A};
use pick3d::Ray;

#[derive(Clone, Copy)]
pub(crate) struct Aabb {
    low: Vec3,
    high: Vec3,
}

impl Aabb {
    pub const EMPTY: Self = Self { low: Vec3::INFINITY, high: Vec3::NEG_INFINITY };

    pub fn between(corners: [[f64; 3]; 2]) -> Self {
        let [low, high] = corners.map(|corner| DVec3::from(corner).as_vec3());
        Self { low, high }
    }

    pub fn with(self, point: Vec3) -> Self {
        self.union(Self { low: point, high: point })
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn padded(self, by: f32) -> Self {
        Self { low: self.low - by, high: self.high + by }
    }

    pub fn transformed(self, by: Affine3A) -> Self {
        if self.low.cmpgt(self.high).any() {
            return Self::EMPTY;
        }
        let centre = by.transform_point3a(self.low.midpoint(self.high).into());
        let half = by.matrix3.abs() * Vec3A::from(self.high - self.low) / 2.0;
        Self { low: (centre - half).into(), high: (centre + half).into() }
    }

    /// Whether the ray's line meets the sphere around it, grown to cover the rounding of `f32`.
    pub fn may_meet(self, ray: &Ray) -> bool {
        let centre = self.low.midpoint(self.high);
        let radius = 0.505 * self.low.distance(self.high) + 16.0 * f32::EPSILON * centre.length();
        let offset = centre.as_dvec3() - DVec3::from(ray.origin());
        offset.cross(ray.direction().into()).length() <= radius.into()
    }
}
