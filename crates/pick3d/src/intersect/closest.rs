//! The spot on a convex piece that is nearest to the origin, in space.

use std::hint::select_unpredictable;

use super::contact::SurfacePoint;
use crate::math::sides;

/// The piece is a point, a segment or a convex polygon.
#[inline]
pub(crate) fn closest_point(piece: &[SurfacePoint]) -> SurfacePoint {
    let first = &piece[0];
    let inside = piece[1..].array_windows().find_map(|[b, c]| foot_in_triangle(first, b, c));
    inside.unwrap_or_else(|| {
        let mut best = (f64::INFINITY, [*first; 2], 0.0);
        for [a, b] in sides(piece) {
            // With the ends in one order, the two triangles at an edge give the very same spot.
            let ends @ [from, to] = select_unpredictable(a.precedes(&b), [a, b], [b, a]);
            let step = to.at - from.at;
            // A point gives NaN, which `max` drops.
            let along = (-from.at.dot(step) / step.length_squared()).max(0.0);
            let at = select_unpredictable(along >= 1.0, to.at, from.at + step * along);
            let distance = at.length_squared();
            best = select_unpredictable(distance < best.0, (distance, ends, along), best);
        }
        let (_, [from, to], along) = best;
        from.lerp(&to, along)
    })
}

fn foot_in_triangle(a: &SurfacePoint, b: &SurfacePoint, c: &SurfacePoint) -> Option<SurfacePoint> {
    let (to_b, to_c) = (b.at - a.at, c.at - a.at);
    let normal = to_b.cross(to_c);
    let area = normal.length_squared();
    let (v, w) = (normal.dot(to_c.cross(a.at)), normal.dot(a.at.cross(to_b)));
    (v > 0.0 && w > 0.0 && v + w < area).then(|| SurfacePoint {
        at: a.at + to_b * (v / area) + to_c * (w / area),
        coords: a.coords + (b.coords - a.coords) * (v / area) + (c.coords - a.coords) * (w / area),
    })
}
