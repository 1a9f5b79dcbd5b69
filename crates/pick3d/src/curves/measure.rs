//! The length, the middle and the circle of a curve.

use glam::DVec3;

use super::circle::{Fit, fit};
use crate::math::Transform;

/// A chain of edges that runs from corner to corner, or all the way round. It is in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Curve {
    /// Its place among its object's [`Curves`](crate::Curves), under the same angle and filter.
    pub number: u32,
    /// Whether it has no ends, as the rim of a hole has none.
    pub closed: bool,
    /// Its first and last points. Those of a closed curve are the same.
    pub ends: [[f64; 3]; 2],
    /// The sum of its edges.
    pub length: f64,
    /// The circle that five or more vertices lie on, to a thousandth of its radius.
    pub circle: Option<Circle>,
}

/// The circle of a hole or an arc.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Circle {
    /// Its centre.
    pub centre: [f64; 3],
    /// Its unit axis, round which the curve runs anticlockwise.
    pub axis: [f64; 3],
    /// Its radius.
    pub radius: f64,
}

#[derive(Clone)]
pub(crate) struct Measure {
    pub is_closed: bool,
    pub length: f64,
    /// An edge, and how far along it the middle is.
    pub middle: (u32, f64),
    pub circle: Option<Box<Fit>>,
}

impl Measure {
    /// Each point may be off by `noise`. The first of a closed curve is repeated at its end.
    pub fn new(points: &[DVec3], is_closed: bool, noise: f64) -> Self {
        let sides = || points.array_windows().map(|[a, b]| a.distance(*b));
        let length: f64 = sides().sum();
        let (mut rest, mut middle) = (0.5 * length, (0, 0.5));
        for (edge, side) in (0..).zip(sides()).filter(|it| it.1 > 0.0) {
            middle = (edge, (rest / side).min(1.0));
            rest -= side;
            if rest <= 0.0 {
                break;
            }
        }
        let circle = (points.len() > 4).then(|| fit(points, is_closed, noise)).flatten();
        Self { is_closed, length, middle, circle: circle.map(Box::new) }
    }

    /// The curve in the world, where a similarity takes the space that it was measured in.
    pub fn curve(&self, number: u32, ends: [DVec3; 2], to_world: &Transform) -> Curve {
        let columns = to_world.linear.to_cols_array();
        let scale = (columns.iter().map(|it| it * it).sum::<f64>() / 3.0).sqrt();
        let circle = self.circle.as_deref().map(|fit| Circle {
            centre: (to_world.vector(fit.centre) + to_world.offset).into(),
            // Adding zero turns -0 into 0.
            axis: (to_world.vector(fit.normal).normalize() * to_world.winding() + 0.0).into(),
            radius: fit.radius * scale,
        });
        let Self { is_closed, length, .. } = *self;
        Curve {
            number,
            closed: is_closed,
            ends: ends.map(Into::into),
            length: length * scale,
            circle,
        }
    }
}

/// Whether a chain goes on from one step to the next, whose ends may each be off by `noise`.
pub(super) fn runs_on(from: DVec3, to: DVec3, angle: f64, noise: f64) -> bool {
    // Most turns are far from the limit, and an angle is less than its tangent.
    let (sine, cosine) = (from.cross(to).length(), from.dot(to));
    if sine < 0.99 * angle * cosine {
        return true;
    }
    let rounding = noise / from.length() + noise / to.length();
    // The corners of a 12-sided prism turn by just the default angle, and must all fall on one side of it.
    sine.atan2(cosine) < angle - rounding.min(1e-3 * angle)
}
