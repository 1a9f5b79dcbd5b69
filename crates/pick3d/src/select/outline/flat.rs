//! Geometry on the screen.

use glam::DVec2;
use smallvec::SmallVec;

pub(in crate::select) type Segment = [DVec2; 2];
pub(in crate::select) type Polygon = SmallVec<[DVec2; 16]>;

/// A closed rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::select) struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub fn around(points: &[DVec2]) -> Self {
        points.iter().fold(Self::EMPTY, |rect, &point| rect.union(&Self { min: point, max: point }))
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
    pub fn meets(&self, [from, to]: Segment) -> bool {
        let reach = || 0.5 * (to - from).perp().abs().dot(self.size());
        self.overlaps(&Rect { min: from.min(to), max: from.max(to) })
            && (to - from).perp_dot(self.centre() - from).abs() <= reach()
    }

    /// How far along a segment it enters and leaves.
    pub fn span(&self, [from, to]: Segment) -> Option<[f64; 2]> {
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

/// The sides of a polygon. A segment has one, and so has a point.
pub(in crate::select) fn sides<T: Copy>(polygon: &[T]) -> impl Iterator<Item = [T; 2]> {
    let count = if polygon.len() == 2 { 1 } else { polygon.len() };
    (0..count).map(move |side| [polygon[side], polygon[(side + 1) % polygon.len()]])
}

/// How far along a segment some sides cross it, or start within `slack` of it, in order.
pub(super) fn cuts(
    [from, to]: Segment,
    sides: impl Iterator<Item = Segment>,
    slack: f64,
) -> SmallVec<[f64; 8]> {
    let mut cuts = SmallVec::new();
    for [start, end] in sides {
        let along = (start - from).dot(to - from) / (to - from).length_squared();
        let along = if along > 0.0 { along.min(1.0) } else { 0.0 };
        cuts.extend(((from - start + (to - from) * along).length() <= slack).then_some(along));
        let [left, right] = [start, end].map(|point| (to - from).perp_dot(point - from));
        let [before, after] = [from, to].map(|point| (end - start).perp_dot(point - start));
        cuts.extend(
            (left * right < 0.0 && before * after < 0.0).then(|| before / (before - after)),
        );
    }
    cuts.sort_unstable_by(f64::total_cmp);
    cuts
}

/// Whether a polygon winds round a point. One with no area winds round none.
pub(in crate::select) fn surrounds(polygon: &[DVec2], point: DVec2) -> bool {
    polygon.len() > 2 && sides(polygon).map(|side| turn(side, point, f64::MIN)).sum::<i32>() != 0
}

/// What a side adds to a point's winding number: whether it passes to its left, and which way.
/// The steps at the heights of its ends before `left` are taken off. They cancel round a closed
/// path, and the rest is constant over any rectangle from `left` on that the side misses.
pub(super) fn turn([from, to]: Segment, point: DVec2, left: f64) -> i32 {
    let [start, end] = [i32::from(from.y <= point.y), i32::from(to.y <= point.y)];
    let passes = start != end && f64::from(start - end) * (to - from).perp_dot(point - from) < 0.0;
    let passes = i32::from(passes);
    start * (passes - i32::from(from.x < left)) - end * (passes - i32::from(to.x < left))
}

/// The part of any polygon within a convex one. It keeps its winding numbers there.
pub(super) fn within_convex(mut polygon: Polygon, convex: &[DVec2]) -> Polygon {
    let areas = sides(convex).map(|[from, to]| (from - convex[0]).perp_dot(to - convex[0]));
    let inward = areas.sum::<f64>().signum();
    for [start, end] in sides(convex) {
        let depth = |point: DVec2| inward * (end - start).perp_dot(point - start);
        for [from, to] in sides(&std::mem::take(&mut polygon)) {
            let (before, after) = (depth(from), depth(to));
            if before >= 0.0 {
                polygon.push(from);
            }
            if (before >= 0.0) != (after >= 0.0) {
                polygon.push(from.lerp(to, before / (before - after)));
            }
        }
    }
    polygon
}
