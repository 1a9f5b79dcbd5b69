//! Axis-aligned boxes in f32.

use glam::{DVec3, Vec3A};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    #[inline]
    pub fn point(point: Vec3A) -> Self {
        Self { min: point, max: point }
    }

    /// A finite box that holds the given one, whichever way the narrowing rounds.
    #[inline]
    pub fn enclosing(centre: DVec3, half_size: DVec3) -> Self {
        let rounding = (centre.abs() + half_size) * f64::from(f32::EPSILON);
        let reach = half_size + rounding + f64::from(f32::MIN_POSITIVE);
        let narrow = |corner: DVec3| corner.as_vec3a().max(Vec3A::MIN).min(Vec3A::MAX);
        Self { min: narrow(centre - reach), max: narrow(centre + reach) }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    #[inline]
    pub fn size(&self) -> Vec3A {
        self.max - self.min
    }

    #[inline]
    pub fn centre(&self) -> Vec3A {
        self.min * 0.5 + self.max * 0.5
    }

    #[inline]
    pub fn centre_and_half_size(&self) -> (DVec3, DVec3) {
        let (min, max) = (self.min.as_dvec3(), self.max.as_dvec3());
        ((min + max) * 0.5, (max - min) * 0.5)
    }

    /// The largest absolute coordinate.
    #[inline]
    pub fn magnitude(&self) -> f64 {
        self.max.max(-self.min).max_element().into()
    }

    #[inline]
    pub fn half_area(&self) -> f32 {
        let size = self.size();
        size.dot(glam::Vec3Swizzles::yzx(size))
    }
}
