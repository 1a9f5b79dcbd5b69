//! The shape of an area, on a camera's screen. Its rim is part of it.

pub(super) mod flat;
mod lasso;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod work;

use std::f64::consts::PI;

use flat::{Polygon, Segment};
use glam::DVec2;
use lasso::Lasso;
use smallvec::SmallVec;

use crate::math::{NOISE, Rect, sides};

/// How much of something lies within something else. `Partial` also stands for "not known".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Overlap {
    None,
    Partial,
    Full,
}

impl Overlap {
    pub fn new(any: bool, all: bool) -> Self {
        match (any, all) {
            (false, _) => Self::None,
            (true, false) => Self::Partial,
            (true, true) => Self::Full,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Outline {
    shape: Shape,
    /// With the slack.
    pub bounds: Rect,
    /// The rounding of a projected point. What is this near the rim is on it.
    pub slack: f64,
}

#[derive(Clone, Debug)]
enum Shape {
    Rectangle,
    Circle { centre: DVec2, radius: f64 },
    Lasso(Lasso),
}

impl Outline {
    pub fn rectangle(corners: [DVec2; 2], screen_size: f64) -> Self {
        Self::new(Shape::Rectangle, Rect::around(&corners), screen_size)
    }

    pub fn circle(centre: DVec2, radius: f64, screen_size: f64) -> Self {
        let bounds = Rect::point(centre).grown(radius);
        Self::new(Shape::Circle { centre, radius }, bounds, screen_size)
    }

    /// There must be a point.
    pub fn lasso(points: Vec<DVec2>, screen_size: f64) -> Self {
        let Self { bounds, slack, .. } =
            Self::new(Shape::Rectangle, Rect::around(&points), screen_size);
        Self { shape: Shape::Lasso(Lasso::new(points, bounds, slack)), bounds, slack }
    }

    fn new(shape: Shape, bounds: Rect, screen_size: f64) -> Self {
        let slack = NOISE * bounds.magnitude().max(screen_size);
        Self { shape, bounds: bounds.grown(slack), slack }
    }

    pub fn is_convex(&self) -> bool {
        !matches!(self.shape, Shape::Lasso(_))
    }

    pub fn is_rectangle(&self) -> bool {
        matches!(self.shape, Shape::Rectangle)
    }

    /// A point of the area.
    pub fn anchor(&self) -> DVec2 {
        match &self.shape {
            Shape::Lasso(lasso) => lasso.points[0],
            _ => self.bounds.centre(),
        }
    }

    #[inline(always)]
    pub fn contains(&self, point: DVec2) -> bool {
        self.overlap(&Rect::point(point)) != Overlap::None
    }

    /// How much of a rectangle is in the area.
    #[inline(always)]
    pub fn overlap(&self, rect: &Rect) -> Overlap {
        match &self.shape {
            _ if !self.bounds.overlaps(rect) => Overlap::None,
            Shape::Rectangle => Overlap::new(true, self.bounds.holds(rect)),
            Shape::Circle { centre, radius } => {
                let (low, high) = (rect.min - centre, centre - rect.max);
                let [nearest, furthest] = [low.max(high).max(DVec2::ZERO), low.min(high)]
                    .map(|offset| offset.length_squared() <= (radius + self.slack).powi(2));
                Overlap::new(nearest, furthest)
            }
            Shape::Lasso(lasso) => {
                let (any, all) = lasso.covers(&rect.grown(self.slack));
                Overlap::new(any, all)
            }
        }
    }

    /// How far along a segment it meets the rim, in order. It may also name points that are inside.
    fn cuts(&self, segment @ [from, to]: Segment) -> SmallVec<[f64; 8]> {
        let inset = 0.5 * self.slack;
        match &self.shape {
            Shape::Rectangle => {
                self.bounds.grown(-inset).span(segment).into_iter().flatten().collect()
            }
            Shape::Circle { centre, radius } => {
                let (length, radius) = (from.distance(to), radius + inset);
                let middle = (centre - from).dot(to - from) / (length * length);
                let gap = (to - from).perp_dot(centre - from) / length;
                let half = ((radius - gap) * (radius + gap)).sqrt() / length;
                let ends = [middle - half, middle + half];
                ends.into_iter().filter(|along| (0.0..=1.0).contains(along)).collect()
            }
            Shape::Lasso(lasso) => lasso.cuts(segment, inset),
        }
    }

    /// A segment's stretches between the places where it meets the rim, and whether each is inside.
    pub fn stretches(&self, [from, to]: Segment) -> impl Iterator<Item = ([f64; 2], bool)> {
        self.cuts([from, to]).into_iter().chain([1.0]).scan(0.0, move |start, end| {
            let start = std::mem::replace(start, end);
            Some(([start, end], self.contains(from.lerp(to, start.midpoint(end)))))
        })
    }

    /// A point of the area that lies on a side of a polygon.
    pub fn meets_sides(&self, polygon: &[DVec2]) -> Option<DVec2> {
        polygon.iter().copied().find(|&corner| self.contains(corner)).or_else(|| {
            sides(polygon).find_map(|side| Some(side[0].lerp(side[1], *self.cuts(side).first()?)))
        })
    }

    pub fn holds_sides(&self, polygon: &[DVec2]) -> bool {
        let holds = |side| self.stretches(side).all(|(_, is_inside)| is_inside);
        polygon.iter().all(|&corner| self.contains(corner))
            && (self.is_convex() || sides(polygon).all(holds))
    }

    /// Whether all of a convex polygon is in the area.
    pub fn holds(&self, polygon: &[DVec2]) -> bool {
        let covers = |point| flat::surrounds(polygon, point);
        self.holds_sides(polygon)
            && !(polygon.len() > 2 && self.has_hole_under(&Rect::around(polygon), &covers))
    }

    /// Whether a figure within `window`, whose rim is in the area, covers a hole in it.
    pub fn has_hole_under(&self, window: &Rect, covers: &dyn Fn(DVec2) -> bool) -> bool {
        matches!(&self.shape, Shape::Lasso(lasso) if lasso.has_gap(window, covers))
    }

    /// The part of the area within a convex polygon.
    pub fn part_within(&self, convex: &[DVec2]) -> Polygon {
        let window = Rect::around(convex);
        let near = match &self.shape {
            Shape::Rectangle => Polygon::from_slice(&self.bounds.corners()),
            Shape::Circle { centre, radius } => sector(*centre, *radius, &window),
            Shape::Lasso(lasso) => lasso.near(&window),
        };
        flat::within_convex(near, convex)
    }
}

/// The slice of a disc that holds all of it within `window`. Its chords shrink with the window.
fn sector(centre: DVec2, radius: f64, window: &Rect) -> Polygon {
    const CHORDS_IN_A_HALF: i32 = 8;
    const CHORDS_PER_RADIAN: f64 = 32.0;
    let towards = window.centre() - centre;
    let sine = 0.5 * window.size().length() / towards.length();
    // An angle is less than its tangent.
    let half_angle = if sine < 0.7 { sine / (1.0 - sine * sine).sqrt() } else { PI };
    let chords = CHORDS_IN_A_HALF.max((half_angle * CHORDS_PER_RADIAN) as i32);
    let step = DVec2::from_angle(half_angle / f64::from(chords));
    let first = DVec2::from_angle(-half_angle).rotate(towards.normalize_or(DVec2::X)) * radius;
    let spokes = std::iter::successors(Some(first), |&spoke| Some(step.rotate(spoke)));
    spokes.take(2 * chords as usize + 1).map(|spoke| centre + spoke).chain([centre]).collect()
}
