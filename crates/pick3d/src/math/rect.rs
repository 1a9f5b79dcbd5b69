//! A closed rectangle on a screen or a texture.

use glam::DVec2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub fn point(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    pub fn around(points: &[DVec2]) -> Self {
        points.iter().fold(Self::EMPTY, |rect, &point| rect.union(&Self::point(point)))
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn intersection(&self, other: &Self) -> Option<Self> {
        self.overlaps(other)
            .then(|| Self { min: self.min.max(other.min), max: self.max.min(other.max) })
    }

    pub fn grown(&self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    pub fn holds(&self, other: &Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    pub fn centre(&self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> DVec2 {
        self.max - self.min
    }

    /// The largest absolute coordinate.
    pub fn magnitude(&self) -> f64 {
        self.max.max(-self.min).max_element()
    }

    pub fn corners(&self) -> [DVec2; 4] {
        let Self { min, max } = *self;
        [min, min.with_x(max.x), max, max.with_x(min.x)]
    }

    /// Whether neither an axis nor the segment's own line separates it from the rectangle.
    pub fn meets(&self, [from, to]: [DVec2; 2]) -> bool {
        let reach = || 0.5 * (to - from).perp().abs().dot(self.size());
        self.overlaps(&Rect { min: from.min(to), max: from.max(to) })
            && (to - from).perp_dot(self.centre() - from).abs() <= reach()
    }

    /// How far along a segment it enters and leaves.
    pub fn span(&self, [from, to]: [DVec2; 2]) -> Option<[f64; 2]> {
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for axis in 0..2 {
            let step = to[axis] - from[axis];
            let (low, high) = (self.min[axis] - from[axis], self.max[axis] - from[axis]);
            if step != 0.0 {
                enter = enter.max((low / step).min(high / step));
                leave = leave.min((low / step).max(high / step));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enter <= leave).then_some([enter, leave])
    }
}
