//! An outline on the screen, against points and convex polygons.

use std::f64::consts::TAU;

use glam::DVec2;

use super::drawn::edges;
use crate::tests::random::Outline;

pub struct Region {
    /// Empty for a circle.
    pub corners: Vec<DVec2>,
    circle: Option<(DVec2, f64)>,
    pub extent: [DVec2; 2],
    /// The x of each corner and of each place where the path crosses itself.
    events: Vec<f64>,
}

impl Region {
    pub fn of(outline: &Outline) -> Self {
        let (corners, circle) = match *outline {
            Outline::Rectangle(a, b) => (vec![a, a.with_x(b.x), b, b.with_x(a.x)], None),
            Outline::Circle(centre, radius) => (Vec::new(), Some((centre, radius))),
            Outline::Lasso(ref points) => (points.clone(), None),
        };
        let extent =
            circle.map_or_else(|| extent(&corners), |(at, radius)| [at - radius, at + radius]);
        let mut region = Self { corners, circle, extent, events: Vec::new() };
        let points = edges(&region.corners).flat_map(|side| region.splits(side));
        region.events = points.map(|point| point.x).collect();
        region
    }

    pub fn contains(&self, point: DVec2) -> bool {
        match self.circle {
            Some((centre, radius)) => point.distance(centre) <= radius,
            None => {
                point == point.clamp(self.extent[0], self.extent[1])
                    && winding(&self.corners, point) != 0
            }
        }
    }

    pub fn overlaps(&self, [min, max]: [DVec2; 2]) -> bool {
        min.cmple(self.extent[1]).all() && max.cmpge(self.extent[0]).all()
    }

    /// Points of a convex polygon, such that it has no part inside or outside that lacks one.
    pub fn samples(&self, polygon: &[DVec2]) -> Vec<DVec2> {
        let (mut samples, [min, max]) = (polygon.to_vec(), extent(polygon));
        if !self.overlaps([min, max]) {
            return samples;
        }
        let mut events = Vec::new();
        for side in edges(polygon) {
            let splits = self.splits(side);
            samples.extend(splits.windows(2).map(|pair| pair[0].midpoint(pair[1])));
            events.extend(splits.iter().map(|point| point.x));
        }
        let covers = |point: &DVec2| polygon.len() > 2 && winding(polygon, *point) != 0;
        samples.extend(self.circle.map(|(centre, _)| centre).filter(covers));
        if polygon.len() > 2 {
            events.extend(self.events.iter().filter(|x| (min.x..max.x).contains(x)));
            samples.extend(self.cells(events, polygon).filter(covers));
        }
        samples
    }

    /// A point in each part into which the outline divides its own extent.
    pub fn landmarks(&self) -> Vec<DVec2> {
        self.cells(self.events.clone(), &[]).chain(self.circle.map(|(centre, _)| centre)).collect()
    }

    /// About `count` points along the outline, each a hair to one side of it.
    pub fn fringe(&self, count: usize) -> Vec<DVec2> {
        let steps = |count: usize| (0..count).map(move |step| step as f64 / count as f64);
        let on_outline: Vec<DVec2> = match self.circle {
            Some((centre, radius)) => {
                steps(count).map(|at| centre + DVec2::from_angle(at * TAU) * radius).collect()
            }
            None => edges(&self.corners)
                .flat_map(|(from, to)| {
                    steps(count / self.corners.len()).map(move |at| from.lerp(to, at))
                })
                .collect(),
        };
        let hair = DVec2::new(1e-4, 0.7e-4);
        on_outline.into_iter().flat_map(|point| [point + hair, point - hair]).collect()
    }

    /// No two sides cross between two events, so those slabs fall into cells. This is a point in each.
    fn cells(&self, events: Vec<f64>, polygon: &[DVec2]) -> impl Iterator<Item = DVec2> {
        midpoints(events).into_iter().flat_map(move |x| {
            let sides = edges(&self.corners).chain(edges(polygon));
            let across = sides.filter(|(a, b)| (a.x < x) != (b.x < x));
            let heights = across.map(|(a, b)| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x));
            midpoints(heights.collect()).into_iter().map(move |y| DVec2::new(x, y))
        })
    }

    /// A segment's ends and the places where it crosses the outline, in order.
    pub fn splits(&self, (from, to): (DVec2, DVec2)) -> Vec<DVec2> {
        let (step, mut alongs) = (to - from, vec![0.0, 1.0]);
        for (a, b) in edges(&self.corners) {
            let [along, across] =
                [b - a, step].map(|side| (a - from).perp_dot(side) / step.perp_dot(b - a));
            alongs.extend((0.0..=1.0).contains(&across).then_some(along));
        }
        if let Some((centre, radius)) = self.circle {
            let middle = (centre - from).dot(step) / step.length_squared();
            let half = (radius * radius - centre.distance_squared(from + step * middle)).sqrt();
            alongs.extend([middle - half / step.length(), middle + half / step.length()]);
        }
        alongs.retain(|along| (0.0..=1.0).contains(along));
        alongs.sort_by(f64::total_cmp);
        alongs.into_iter().map(|along| from + step * along).collect()
    }
}

fn midpoints(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    let apart = values.windows(2).filter(|pair| pair[1] - pair[0] > 1e-9);
    apart.map(|pair| pair[0].midpoint(pair[1])).collect()
}

fn extent(points: &[DVec2]) -> [DVec2; 2] {
    points.iter().fold([DVec2::MAX, DVec2::MIN], |[min, max], &at| [min.min(at), max.max(at)])
}

/// By the sides that pass above the point.
fn winding(path: &[DVec2], point: DVec2) -> i32 {
    let above = edges(path).filter(|(a, b)| {
        (a.x < point.x) != (b.x < point.x)
            && a.y + (b.y - a.y) * (point.x - a.x) / (b.x - a.x) < point.y
    });
    above.map(|(a, b)| if a.x < b.x { 1 } else { -1 }).sum()
}
