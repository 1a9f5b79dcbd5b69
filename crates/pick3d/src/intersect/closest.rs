//! The spot on a convex piece that is nearest to the origin, in space.

use super::contact::SurfacePoint;
use crate::math::sides;

/// The piece is a point, a segment or a convex polygon.
pub(crate) fn closest_point(piece: &[SurfacePoint]) -> SurfacePoint {
    let first = &piece[0];
    let inside = piece[1..].array_windows().find_map(|[b, c]| foot_in_triangle(first, b, c));
    inside.unwrap_or_else(|| {
        // With the ends in one order, the two triangles at an edge give the very same spot.
        let on_sides = sides(piece)
            .map(|[a, b]| if a.precedes(&b) { on_segment(&a, &b) } else { on_segment(&b, &a) });
        let length = |spot: &SurfacePoint| spot.at.length_squared();
        on_sides.min_by(|a, b| length(a).total_cmp(&length(b))).unwrap_or(*first)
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

fn on_segment(from: &SurfacePoint, to: &SurfacePoint) -> SurfacePoint {
    let step = to.at - from.at;
    // A point gives NaN, which `max` drops.
    from.lerp(to, (-from.at.dot(step) / step.length_squared()).max(0.0))
}
