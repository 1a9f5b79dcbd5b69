//! What an area touches and encloses.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3};

use super::{Body, Oracle, Region, Shape, Spot};
use crate::Kind;

/// Where something is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presence {
    pub inside: bool,
    pub outside: bool,
}

impl Presence {
    pub fn is_taken(self, enclosed: bool) -> bool {
        self.inside && !(enclosed && self.outside)
    }

    pub fn or(self, other: Self) -> Self {
        Self { inside: self.inside || other.inside, outside: self.outside || other.outside }
    }

    fn of(region: &Region, points: impl IntoIterator<Item = DVec2>) -> Self {
        let each = points.into_iter().map(|point| region.contains(point));
        each.fold(Self::default(), |all, inside| all.or(Self { inside, outside: !inside }))
    }
}

impl Oracle<'_> {
    pub fn presence(&self, body: &Body, shape: &Shape, region: &Region) -> Presence {
        let figures =
            self.figures(body, shape, if region.overlaps(shape.extent) { 128 } else { 32 });
        let mut samples: Vec<_> =
            figures.iter().flat_map(|figure| region.samples(figure)).collect();
        if body.kind() == Kind::Sphere && region.overlaps(shape.extent) {
            let covers =
                |&point: &DVec2| !self.crossings_of(body, shape, point, |_| true).is_empty();
            samples.extend(region.landmarks().into_iter().filter(covers));
            // Round the eye, it has no rim and fills the screen.
            samples.extend(Some(region.extent[0] - 1.0).filter(covers));
        }
        Presence::of(region, samples)
    }

    /// Convex figures on the screen: all that is drawn, or for a sphere the chords of its rim.
    pub fn figures(&self, body: &Body, shape: &Shape, chords: u32) -> Vec<Vec<DVec2>> {
        if body.kind() != Kind::Sphere {
            let on_screen = |weights: &DVec3| self.eye.screen(shape.at(*weights));
            let polygons = self.polygons(body, shape);
            return polygons
                .iter()
                .map(|polygon| polygon.iter().map(on_screen).collect())
                .collect();
        }
        let on_screen = |spot: &Spot| self.eye.screen(spot.position);
        self.rim(body, shape, chords)
            .iter()
            .map(|ends| ends.iter().map(on_screen).collect())
            .collect()
    }

    pub fn rim(&self, body: &Body, sphere: &Shape, chords: u32) -> Vec<[Spot; 2]> {
        let (circles, step, mut rim) =
            (self.circles(body, sphere), TAU / f64::from(chords), Vec::new());
        for at in (0..circles.len()).filter(|&at| circles[at].w.abs() < 1.0) {
            let spot = |angle| self.on_circle(body, sphere, &circles, at, angle);
            let last_drawn = |from: f64, step: f64| {
                let further = |angle: f64, halvings| {
                    let next = angle + step * 0.5_f64.powi(halvings);
                    if spot(next).is_some() { next } else { angle }
                };
                spot((1..20).fold(from, further)).unwrap()
            };
            for angle in (0..chords).map(|chord| f64::from(chord) * step) {
                rim.extend(match (spot(angle), spot(angle + step)) {
                    (Some(from), Some(to)) => Some([from, to]),
                    (Some(from), None) => Some([from, last_drawn(angle, step)]),
                    (None, Some(to)) => Some([last_drawn(angle + step, -step), to]),
                    (None, None) => None,
                });
            }
        }
        rim
    }

    /// Points of the screen at which a body's caps are drawn, from a grid on each plane and along the outline.
    pub fn cap_samples(&self, body: &Body, region: &Region, steps: i32) -> Vec<DVec2> {
        if !body.thing.is_capped || body.cuts.is_empty() {
            return Vec::new();
        }
        let transform = body.thing.transform;
        let centre = transform.transform_point3(body.thing.mesh.centre);
        let reach = 2.0 * transform.matrix3.abs().mul_vec3(DVec3::ONE).max_element();
        let mut samples = region.fringe((steps * steps) as usize / 2);
        samples.extend(region.landmarks());
        for plane in body.cuts.iter().flat_map(|cut| &cut.planes) {
            let middle = centre - plane.truncate() * plane.dot(centre.extend(1.0));
            let (x, y) = plane.truncate().any_orthonormal_pair();
            let offsets = || (-steps..=steps).map(|at| f64::from(at) / f64::from(steps) * reach);
            let grid = offsets().flat_map(|u| offsets().map(move |v| middle + x * u + y * v));
            let kept =
                grid.filter(|&at| self.is_in_range(at) && self.clip_margin(body, at) > -1e-12);
            samples.extend(kept.map(|point| self.eye.screen(point)));
        }
        samples.retain(|&point| !self.caps(body, point, |_| true).is_empty());
        samples
    }

    pub fn cap_presence(&self, body: &Body, region: &Region, steps: i32) -> Presence {
        Presence::of(region, self.cap_samples(body, region, steps))
    }

    /// Each vertex that is drawn, once for each primitive that draws it.
    pub fn vertices(&self, body: &Body, shape: &Shape) -> Vec<(u32, Spot)> {
        let numbers = body.thing.mesh.primitives[shape.number as usize].iter().copied();
        let spots = numbers.zip(DVec3::AXES.map(|weights| self.spot(body, shape, weights)));
        spots.filter(|(_, spot)| !self.parts(body, shape, vec![spot.weights]).is_empty()).collect()
    }

    /// The vertices that are drawn in an area and that `count`, ascending.
    pub fn vertices_in(
        &self,
        body: &Body,
        region: &Region,
        count: impl Fn(&Spot) -> bool,
    ) -> Vec<u32> {
        let mut numbers = Vec::new();
        for shape in body.shapes.iter().filter(|shape| region.overlaps(shape.extent)) {
            let is_drawn =
                || body.kind() != Kind::Sphere || self.presence(body, shape, region).inside;
            let is_inside = |spot: &Spot| region.contains(self.eye.screen(spot.position));
            let vertices = self.vertices(body, shape).into_iter();
            numbers.extend(
                vertices
                    .filter(|(_, spot)| is_inside(spot) && is_drawn() && count(spot))
                    .map(|(at, _)| at),
            );
        }
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }
}
