//! The places that a pointer can snap to.

use std::f64::consts::PI;

use glam::DVec3;

use super::drawn::edges;
use super::{Body, CLOSE, Oracle, Reach, Shape, Spot};
use crate::{Kind, SnapKind};

impl Oracle<'_> {
    /// The nearest unhidden place of a kind, and then those that only rounding parts from it.
    pub fn snap(&self, reach: &Reach, kind: SnapKind, crease_angle: f64) -> Vec<Spot> {
        if kind == SnapKind::Face {
            let mut all = self.all(reach);
            all.retain(|spot| self.body(spot.thing).is_surface());
            return self.best(reach, &all);
        }
        let mut spots = Vec::new();
        for body in self.targets().filter(|body| body.kind() != Kind::Sphere) {
            let limit = reach.radius + reach.half_width(body);
            for shape in body.shapes_near(reach.pointer, limit) {
                let corners = &DVec3::AXES[..shape.corners.len()];
                let sides = edges(corners).take([0, 1, 3][corners.len() - 1]);
                let sides = sides.filter(|&(a, b)| {
                    self.is_edge(body, [a, b].map(|at| shape.at(at)), crease_angle)
                });
                let places: Vec<_> = match kind {
                    SnapKind::Vertex => corners.iter().map(|&corner| vec![corner]).collect(),
                    SnapKind::Midpoint => sides.map(|(a, b)| vec![a.midpoint(b)]).collect(),
                    _ => sides.map(|(a, b)| vec![a, b]).collect(),
                };
                let nearest = places.into_iter().filter_map(|place| {
                    self.nearest_of(body, shape, &self.parts(body, shape, place), reach.pointer)
                });
                spots
                    .extend(nearest.filter(|spot| {
                        self.is_positive(limit - spot.gap) && !self.is_hidden(spot)
                    }));
            }
        }
        self.keep_least(&mut spots, |spot| spot.gap, |spot| reach.tolerance(spot));
        self.keep_least(&mut spots, |spot| self.eye.distance(spot.position), |_| CLOSE);
        spots.sort_by_key(|spot| (spot.thing, spot.primitive));
        spots
    }

    /// Whether a side is a segment, a boundary or a crease.
    pub(super) fn is_edge(&self, body: &Body, [from, to]: [DVec3; 2], crease_angle: f64) -> bool {
        let apex = |shape: &Shape| {
            let has_side = shape.corners.contains(&from) && shape.corners.contains(&to);
            shape.corners.iter().copied().find(|corner| has_side && ![from, to].contains(corner))
        };
        let apexes: Vec<DVec3> = body.shapes.iter().filter_map(apex).collect();
        let normal = (to - from).cross(apexes.first().unwrap_or(&to) - from).normalize();
        let (mut carries_on, mut branches) = (false, false);
        for other in apexes.iter().filter(|&other| *other != apexes[0]) {
            let bend =
                normal.dot((other - from).cross(to - from).normalize()).clamp(-1.0, 1.0).acos();
            // What folds back onto the first triangle is the same sheet again, as in a flat box.
            let [excess, opening] = [bend, PI - bend].map(|angle| angle - crease_angle);
            self.doubt_if(excess.abs() < 1e-3 || (apexes.len() > 2 && opening.abs() < 1e-3));
            carries_on |= excess <= 0.0;
            branches |= excess > 0.0 && opening > 0.0;
        }
        branches || !carries_on
    }
}
