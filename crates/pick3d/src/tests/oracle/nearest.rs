//! The spot on the outline of what is drawn that is nearest to the pointer on screen.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, DVec4};

use super::drawn::{Polygon, edges};
use super::{Body, Oracle, Shape, Spot};
use crate::Kind;

impl Oracle<'_> {
    pub fn nearest(&self, body: &Body, shape: &Shape, pointer: DVec2) -> Option<Spot> {
        match body.kind() {
            Kind::Sphere => self.nearest_spot(self.on_circles(body, shape, pointer), pointer),
            _ => self.nearest_of(body, shape, &self.polygons(body, shape), pointer),
        }
    }

    pub fn nearest_of(
        &self,
        body: &Body,
        shape: &Shape,
        polygons: &[Polygon],
        pointer: DVec2,
    ) -> Option<Spot> {
        let spots = polygons.iter().flat_map(|polygon| edges(polygon)).flat_map(|(from, to)| {
            let along = self.along(shape.at(from), shape.at(to), pointer);
            [from, from.lerp(to, along)].map(|at| self.spot(body, shape, at))
        });
        self.nearest_spot(spots.collect(), pointer)
    }

    fn nearest_spot(&self, mut spots: Vec<Spot>, pointer: DVec2) -> Option<Spot> {
        for spot in &mut spots {
            spot.gap = self.eye.screen(spot.position).distance(pointer);
        }
        // Of a primitive seen edge on, the eye sees the nearer side.
        let least = spots.iter().map(|spot| spot.gap).reduce(f64::min)?;
        spots.retain(|spot| spot.gap <= least + 1e-12);
        let distance = |spot: &Spot| self.eye.distance(spot.position);
        spots.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// How far along a segment, from 0 to 1, it comes nearest to the pointer, unless at an end.
    pub fn along(&self, from: DVec3, to: DVec3, pointer: DVec2) -> f64 {
        let [(a, a_w), (b, b_w)] = [from, to].map(|point| self.eye.homogeneous(point));
        let (a, b) = (a - pointer * a_w, b - pointer * b_w);
        let heading = b * a_w - a * b_w;
        let along = a.dot(heading) / (a - b).dot(heading);
        if (0.0..=1.0).contains(&along) { along } else { 0.0 }
    }

    /// The silhouette, and the circles that planes cut: each as a plane through the unit sphere.
    pub fn circles(&self, body: &Body, sphere: &Shape) -> Vec<DVec4> {
        let (axes, centre) = (body.axes(sphere), sphere.corners[0]);
        let silhouette = match self.eye.apex() {
            Some(apex) => (axes.inverse() * (apex - centre)).extend(-1.0),
            None => (axes.inverse() * -self.eye.forward()).extend(0.0),
        };
        let planes = body.cuts.iter().flat_map(|cut| cut.planes.clone()).chain(self.ends());
        let local = |plane: DVec4| {
            (axes.transpose() * plane.truncate()).extend(plane.dot(centre.extend(1.0)))
        };
        let circles = [silhouette].into_iter().chain(planes.map(local));
        circles.map(|plane| plane / plane.truncate().length()).collect()
    }

    /// The point at an angle on one of [`Self::circles`], if it is drawn.
    pub fn on_circle(
        &self,
        body: &Body,
        sphere: &Shape,
        circles: &[DVec4],
        at: usize,
        angle: f64,
    ) -> Option<Spot> {
        let (axis, height) = (circles[at].truncate(), -circles[at].w);
        let (x, y) = axis.any_orthonormal_pair();
        let spoke = (x * angle.cos() + y * angle.sin()) * (1.0 - height * height).sqrt();
        let unit = axis * height + spoke;
        let is_back =
            if at == 0 { body.culls(false) } else { circles[0].dot(unit.extend(1.0)) < 0.0 };
        let spot = body.on_sphere(sphere, unit, is_back);
        let ends = self.ends().map(|plane| plane.dot(spot.position.extend(1.0)));
        let margin = self.clip_margin(body, spot.position).min(ends[0]).min(ends[1]);
        (margin > -1e-12 && !body.culls(is_back)).then_some(spot)
    }

    /// Samples each circle, then closes in on each sample that beats its neighbours.
    fn on_circles(&self, body: &Body, sphere: &Shape, pointer: DVec2) -> Vec<Spot> {
        const SAMPLES: usize = 256;
        let (circles, step, mut spots) =
            (self.circles(body, sphere), TAU / SAMPLES as f64, Vec::new());
        for at in (0..circles.len()).filter(|&at| circles[at].w.abs() < 1.0) {
            let spot = |angle| self.on_circle(body, sphere, &circles, at, angle);
            let gap = |angle| {
                spot(angle)
                    .map_or(f64::INFINITY, |at| self.eye.screen(at.position).distance(pointer))
            };
            let gaps: Vec<f64> = (0..SAMPLES + 2).map(|sample| gap(sample as f64 * step)).collect();
            for (before, three) in gaps.windows(3).enumerate() {
                if three[1] < three[0] && three[1] <= three[2] {
                    let closer = |angle: f64, halvings| {
                        let step = step * 0.5_f64.powi(halvings);
                        let tries = [angle, angle - step, angle + step].map(|at| (gap(at), at));
                        tries.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
                    };
                    spots.extend(spot((1..20).fold((before + 1) as f64 * step, closer)));
                }
            }
        }
        spots
    }
}
