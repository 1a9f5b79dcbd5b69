//! A line through a triangle, watertight.
//!
//! The corners are projected along the line, as in Woop, Benthin and Wald (2013). Whatever passes
//! within the rounding error of that projection counts as passing through, so there is no gap at a
//! shared edge, at a T-junction or between two objects. Such a contact is computed from the edge
//! or the vertex alone, so that every triangle there reports the very same one.

use glam::{DVec2, DVec3};

use super::contact::{Contact, SurfacePoint, Touch};
use crate::Kind;
use crate::math::Transform;
use crate::mesh::Primitive;

/// The normal of the front side, of any length.
#[inline(always)]
pub fn normal(transform: &Transform, triangle: &Primitive) -> DVec3 {
    let [a, b, c] = triangle.wide_corners();
    transform.vector(b - a).cross(transform.vector(c - a)) * transform.winding()
}

/// Where the line from the origin along a unit `direction` passes through, unless it is edge on.
#[inline(always)]
pub fn cross(transform: &Transform, direction: DVec3, triangle: &Primitive) -> Option<Contact> {
    let (x, y) = direction.any_orthonormal_pair();
    let [a, b, c] = triangle.corners;
    let points = [transform.point(a), transform.point(b), transform.point(c)];
    let [a, b, c] = points.map(|point| DVec2::new(x.dot(point), y.dot(point)));
    let error = transform.rounding(triangle.magnitude());

    // Each is twice the area between the line and the edge opposite a corner.
    let areas = DVec3::new(b.perp_dot(c - b), c.perp_dot(a - c), a.perp_dot(b - a));
    let (min, max) = (a.min(b).min(c), a.max(b).max(c));
    // An area is an edge times a distance from the line, and that distance is off by `error`.
    let doubt = error * (max - min).element_sum();
    let (least, most) = (areas.min_element(), areas.max_element());
    // The signs are sound only near the triangle; far off they would give phantom hits.
    let is_near = min.max(-max).max_element() <= error;
    if !is_near | (least < -doubt) & (most > doubt) {
        return None;
    }

    let area = areas.element_sum();
    let is_clear = least > doubt || most < -doubt;
    let has_area = area.abs() > doubt / 8.0 && (is_clear || triangle.is_proper(Kind::Triangle));
    let rim = if is_clear || !has_area { None } else { on_rim([a, b, c], points, error) };
    let (spot, touch) = match rim {
        Some(spot) => (spot, Touch::Rim),
        None if has_area && (least >= 0.0 || most <= 0.0) => {
            let coords = areas / area + 0.0;
            let at =
                points[0] + (points[1] - points[0]) * coords.y + (points[2] - points[0]) * coords.z;
            (SurfacePoint { at, coords }, Touch::Through)
        }
        None => return None,
    };
    Some(Contact::crossing(spot, direction, area * transform.winding() > 0.0, touch))
}

/// The vertex, or else the spot on an edge, that lies within `error` of the line.
#[cold]
fn on_rim(projected: [DVec2; 3], points: [DVec3; 3], error: f64) -> Option<SurfacePoint> {
    let corner = |at: usize| SurfacePoint { at: points[at], coords: DVec3::AXES[at] };
    // Wider than for edges, so that a line near two of them is more likely given their vertex.
    if let Some(at) = (0..3).find(|&at| projected[at].length() <= 2.0 * error) {
        return Some(corner(at));
    }
    [(0, 1), (1, 2), (2, 0)].into_iter().find_map(|(from, to)| {
        let (from, to) = if corner(from).precedes(&corner(to)) { (from, to) } else { (to, from) };
        let edge = projected[to] - projected[from];
        let along = (-projected[from].dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
        ((projected[from] + edge * along).length() <= error)
            .then(|| corner(from).lerp(&corner(to), along))
    })
}
