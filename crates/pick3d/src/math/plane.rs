//! Affine functions of a point.

use glam::{DVec3, DVec4, Vec4Swizzles};

use super::ROUNDING;

/// `normal · p + offset`. As a half-space, it keeps the points where that is not negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

impl Plane {
    /// One everywhere, so it keeps everything.
    pub const ONE: Self = Self::new(DVec3::ZERO, 1.0);

    pub const fn new(normal: DVec3, offset: f64) -> Self {
        Self { normal, offset }
    }

    pub fn from_row(row: DVec4) -> Self {
        Self::new(row.xyz(), row.w)
    }

    pub fn at(&self, point: DVec3) -> f64 {
        self.normal.dot(point) + self.offset
    }

    /// The value plus its own rounding error, so that what lies in the plane is kept.
    pub fn margin(&self, point: DVec3) -> f64 {
        self.at(point) + ROUNDING * self.normal.abs().dot(point.abs())
    }

    /// The same half-space for points measured from `origin`, erring towards keeping.
    pub fn seen_from(&self, origin: DVec3) -> Self {
        // Less slack than `margin`: an origin on a map grid would make that a fifth of a micron.
        let slack = 2.0 * f64::EPSILON * self.normal.abs().dot(origin.abs());
        Self::new(self.normal, self.at(origin) + slack)
    }

    /// `self + factor * other`.
    pub fn plus(&self, factor: f64, other: &Self) -> Self {
        Self::new(self.normal + factor * other.normal, self.offset + factor * other.offset)
    }

    pub fn scaled(&self, factor: f64) -> Self {
        Self::new(self.normal * factor, self.offset * factor)
    }
}
