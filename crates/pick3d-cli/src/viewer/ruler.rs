//! Measuring between two snapped points.

use glam::DVec3;
use pick3d::{Curve, Snap};

#[derive(Default)]
pub struct Ruler {
    /// None, one or both.
    pub ends: Vec<Snap>,
    /// Where a click would put the next end.
    pub candidate: Option<Snap>,
    /// The curve by the pointer, with its vertices.
    pub curve: Option<(Curve, Vec<[f64; 3]>)>,
}

impl Ruler {
    /// A third end starts a new measurement.
    pub fn place(&mut self, end: Snap) {
        if self.ends.len() == 2 {
            self.ends.clear();
        }
        self.ends.push(end);
    }

    /// From the first end to the second, or until that is placed, to the candidate.
    pub fn span(&self) -> Option<[DVec3; 2]> {
        let ends = [self.ends.first()?, self.ends.get(1).or(self.candidate.as_ref())?];
        Some(ends.map(|end| end.position.into()))
    }
}
