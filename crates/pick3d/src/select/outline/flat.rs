//! Geometry on the screen.

use glam::DVec2;
use smallvec::SmallVec;

use crate::math::{clip, sides, sort_by};

pub(in crate::select) type Segment = [DVec2; 2];
pub(in crate::select) type Polygon = SmallVec<[DVec2; 16]>;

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
    sort_by(&mut cuts, f64::total_cmp);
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
        let depth = |point: &DVec2| inward * (end - start).perp_dot(point - start);
        polygon = clip(&polygon, &depth, |from, to, at| from.lerp(*to, at));
    }
    polygon
}
