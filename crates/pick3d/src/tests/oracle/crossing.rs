//! Lines of sight through surfaces, and what those hide.

use glam::{DMat3, DVec2, DVec3};

use super::{Body, CLOSE, Oracle, Shape, Spot};
use crate::Kind;

impl Body<'_> {
    /// From the unit sphere to a sphere's place, less its centre.
    pub fn axes(&self, sphere: &Shape) -> DMat3 {
        self.thing.transform.matrix3 * f64::from(self.thing.mesh.radii[sphere.number as usize])
    }

    pub fn on_sphere(&self, sphere: &Shape, unit: DVec3, is_back: bool) -> Spot {
        let axes = self.axes(sphere);
        Spot {
            thing: self.number,
            primitive: Some(sphere.number),
            kind: Kind::Sphere,
            position: sphere.corners[0] + axes * unit,
            weights: unit,
            normal: Some((axes.inverse().transpose() * unit).normalize()),
            is_back,
            gap: 0.0,
        }
    }

    /// More than the rounding of its vertices can move it.
    fn noise(&self) -> f64 {
        let size = self.thing.mesh.centre.abs().max_element() + 3.0;
        4e-6 * size
    }
}

impl Oracle<'_> {
    /// Where the whole line of sight meets a shape, drawn or not, and how well inside its edges.
    fn meetings(&self, body: &Body, shape: &Shape, screen: DVec2) -> Vec<(Spot, f64)> {
        let (start, direction) = self.eye.line(screen);
        if let [a, b, c] = shape.corners[..] {
            let system = DMat3::from_cols(b - a, c - a, -direction);
            if system.determinant().abs() < 1e-14 {
                return Vec::new();
            }
            let solution = system.inverse() * (start - a);
            let weights = DVec3::new(1.0 - solution.x - solution.y, solution.x, solution.y);
            let spot = self.spot(body, shape, weights);
            let is_back = spot.normal.unwrap().dot(direction) > 0.0;
            return vec![(Spot { is_back, ..spot }, weights.min_element())];
        }
        let inverse = body.axes(shape).inverse();
        let (start, step) =
            (inverse * (start - shape.corners[0]), (inverse * direction).normalize());
        let closest = start - step * start.dot(step);
        let inside = 1.0 - closest.length_squared();
        let half_chord = step * inside.max(0.0).sqrt();
        let ends = [(closest - half_chord, false), (closest + half_chord, true)];
        ends.map(|(unit, is_back)| (body.on_sphere(shape, unit, is_back), inside)).to_vec()
    }

    /// What is drawn of a body at a point of the screen, among the spots that `matter`.
    pub fn crossings(
        &self,
        body: &Body,
        screen: DVec2,
        matter: impl Fn(&Spot) -> bool,
    ) -> Vec<Spot> {
        if !body.is_surface() {
            return Vec::new();
        }
        let mut spots = self.caps(body, screen, &matter);
        for shape in body.shapes_near(screen, 0.0) {
            spots.extend(self.crossings_of(body, shape, screen, &matter));
        }
        spots
    }

    pub fn crossings_of(
        &self,
        body: &Body,
        shape: &Shape,
        screen: DVec2,
        matter: impl Fn(&Spot) -> bool,
    ) -> Vec<Spot> {
        let drawn = self.meetings(body, shape, screen).into_iter().filter(|(spot, inside)| {
            *inside > -CLOSE
                && matter(spot)
                && self.is_drawn(body, shape, spot)
                && self.is_positive(*inside)
        });
        drawn.map(|(spot, _)| spot).collect()
    }

    pub fn caps(&self, body: &Body, screen: DVec2, matter: impl Fn(&Spot) -> bool) -> Vec<Spot> {
        let (start, direction) = self.eye.line(screen);
        let planes = body.cuts.iter().flat_map(|cut| &cut.planes).filter(|_| body.thing.is_capped);
        let caps = planes.map(|plane| {
            let slope = plane.truncate().dot(direction);
            Spot {
                thing: body.number,
                primitive: None,
                kind: Kind::Cap,
                position: start - direction * (plane.dot(start.extend(1.0)) / slope),
                weights: DVec3::ZERO,
                normal: Some(-plane.truncate()),
                is_back: slope < 0.0,
                gap: 0.0,
            }
        });
        caps.filter(|cap| {
            cap.position.length() < 100.0
                && self.clip_margin(body, cap.position).abs() < 1e-12
                && !body.culls(cap.is_back)
                && matter(cap)
                && self.is_in_range(cap.position)
                && self.is_inside(body, screen, cap.position)
        })
        .collect()
    }

    /// On the way from the eye's side to a point in a solid, more of it is entered than left.
    fn is_inside(&self, body: &Body, screen: DVec2, point: DVec3) -> bool {
        let direction = self.eye.line(screen).1;
        let meetings = body.shapes_near(screen, 0.0).flat_map(|at| self.meetings(body, at, screen));
        let before = meetings.filter(|(spot, inside)| {
            self.is_positive(*inside) && self.is_positive((point - spot.position).dot(direction))
        });
        before.map(|(spot, _)| if spot.is_back { -1 } else { 1 }).sum::<i32>() > 0
    }

    pub fn is_hidden(&self, spot: &Spot) -> bool {
        let (owner, screen) = (self.body(spot.thing), self.eye.screen(spot.position));
        let direction = self.eye.towards(spot.position);
        let mut covers =
            self.bodies.iter().filter(|body| body.thing.priority >= owner.thing.priority);
        covers.any(|body| {
            let clearance = |cover: &Spot| {
                let ahead = (spot.position - cover.position).dot(direction);
                let is_own = (cover.thing, cover.primitive) == (spot.thing, spot.primitive);
                match body.thing.priority > owner.thing.priority {
                    true => f64::INFINITY,
                    false if is_own && spot.kind != Kind::Cap => 0.0,
                    false => ahead * cover.normal.unwrap().dot(direction).abs(),
                }
            };
            let covers = self.crossings(body, screen, |cover| clearance(cover) > 1e-10);
            let most = covers.iter().map(clearance).fold(0.0, f64::max);
            self.doubt_if(most > 0.0 && most < owner.noise() + body.noise());
            most > 0.0
        })
    }
}
