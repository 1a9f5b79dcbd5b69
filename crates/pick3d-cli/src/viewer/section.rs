//! The section plane, square to an axis.

use glam::{DVec3, DVec4};

use crate::model::Bounds;

#[derive(Clone, Copy, PartialEq)]
pub struct Section {
    pub is_on: bool,
    /// 0, 1 or 2 for X, Y or Z.
    pub axis: usize,
    /// From 0 at the model's least coordinate to 1 at its greatest.
    pub share: f64,
    /// Keeps the side of the greater coordinates, not the lesser.
    pub is_flipped: bool,
}

impl Section {
    /// Off, and ready to take the top half away.
    pub fn across(up: DVec3) -> Self {
        Self { is_on: false, axis: up.abs().max_position(), share: 0.5, is_flipped: false }
    }

    /// Where it crosses its axis.
    pub fn coordinate(self, bounds: Bounds) -> f64 {
        bounds.low.lerp(bounds.high, self.share)[self.axis]
    }

    /// As [`pick3d::Clip`] takes it.
    pub fn plane(self, bounds: Bounds) -> Option<DVec4> {
        let side = if self.is_flipped { 1.0 } else { -1.0 };
        self.is_on.then(|| DVec3::AXES[self.axis].extend(-self.coordinate(bounds)) * side)
    }

    /// The corners of a rectangle in the plane, a little larger than the model.
    pub fn outline(self, bounds: Bounds) -> [DVec3; 4] {
        let reach = (bounds.high - bounds.low) / 2.0 + bounds.size() / 50.0;
        let [u, v] = [1, 2].map(|step| DVec3::AXES[(self.axis + step) % 3] * reach);
        let mut centre = bounds.centre();
        centre[self.axis] = self.coordinate(bounds);
        [u + v, u - v, -u - v, v - u].map(|offset| centre + offset)
    }
}
