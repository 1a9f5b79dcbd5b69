//! What is drawn of a primitive, with no view.

use std::f64::consts::PI;

use glam::{DVec3, DVec4};

use super::drawn::{cut, edges};
use super::{Body, Eye, Oracle, Shape};
use crate::tests::random::{Aim, Sift, World};
use crate::{Cull, Kind};

const SAMPLES: u32 = 3000;

impl<'a> Oracle<'a> {
    /// Facing plays no part, so this turns the world's culling off. Stage it first.
    pub fn in_space(world: &'a mut World, sift: &'a Sift) -> Self {
        world.things.iter_mut().for_each(|thing| thing.cull = Cull::None);
        let direction = DVec3::new(0.48, 0.6, 0.64);
        let origin = -100.0 * direction;
        Self::new(
            world,
            Eye::aimed(&Aim::Free { origin, direction, near: 0.0, far: 1e3, is_cone: false }),
            sift,
        )
    }

    /// Convex polygons in the world, and how far what is drawn may be from them. A sphere is sampled.
    pub fn drawn_in_space(&self, body: &Body, shape: &Shape) -> (Vec<Vec<DVec3>>, f64) {
        if body.kind() != Kind::Sphere {
            let place = |polygon: Vec<DVec3>| polygon.into_iter().map(|it| shape.at(it)).collect();
            return (self.polygons(body, shape).into_iter().map(place).collect(), 0.0);
        }
        let axes =
            body.thing.transform.matrix3 * f64::from(body.thing.mesh.radii[shape.number as usize]);
        let samples = (0..SAMPLES).map(f64::from).map(|at| {
            let (z, turn) =
                (1.0 - (2.0 * at + 1.0) / f64::from(SAMPLES), at * PI * (3.0 - 5_f64.sqrt()));
            let ring = (1.0 - z * z).sqrt();
            shape.corners[0] + axes * DVec3::new(ring * turn.cos(), ring * turn.sin(), z)
        });
        let kept = samples.filter(|&it| self.clip_margin(body, it) >= 0.0).map(|it| vec![it]);
        (kept.collect(), 0.3 * (axes.abs() * DVec3::ONE).max_element())
    }

    /// How much is drawn of the stretch in which a plane cuts a triangle.
    pub fn cut_length(&self, body: &Body, shape: &Shape, plane: DVec4) -> f64 {
        let height = |weights| plane.dot(shape.at(weights).extend(1.0));
        DVec3::AXES.iter().for_each(|&corner| self.doubt_if(height(corner).abs() < 1e-4));
        let ends: Vec<_> = cut(&DVec3::AXES.to_vec(), height)
            .into_iter()
            .filter(|it| !DVec3::AXES.contains(it))
            .collect();
        let Some(&start) = ends.first() else { return 0.0 };
        let span = |part: &Vec<DVec3>| {
            let along = part.iter().map(|&it| shape.at(it).distance(shape.at(start)));
            (along.clone().fold(f64::MAX, f64::min), along.fold(0.0, f64::max))
        };
        let mut spans: Vec<_> = self.parts(body, shape, ends).iter().map(span).collect();
        spans.sort_by(|a, b| a.0.total_cmp(&b.0));
        let add = |(sum, done): (f64, f64), &(from, to): &(f64, f64)| {
            (sum + (to - from.max(done)).max(0.0), done.max(to))
        };
        spans.iter().fold((0.0, 0.0), add).0
    }

    pub fn distance_to(polygon: &[DVec3], point: DVec3) -> f64 {
        let to_side = |(a, b): (DVec3, DVec3)| {
            let along = if a == b { 0.0 } else { (point - a).dot(b - a) / a.distance_squared(b) };
            a.lerp(b, along.clamp(0.0, 1.0)).distance(point)
        };
        let normal: DVec3 =
            edges(polygon).map(|(a, b)| (a - polygon[0]).cross(b - polygon[0])).sum();
        let is_over = normal.length() > 1e-12
            && edges(polygon).all(|(a, b)| (b - a).cross(point - a).dot(normal) >= 0.0);
        let to_plane =
            if is_over { (point - polygon[0]).dot(normal.normalize()).abs() } else { f64::MAX };
        edges(polygon).map(to_side).fold(to_plane, f64::min)
    }

    pub fn meets(polygon: &[DVec3], planes: &[DVec4]) -> bool {
        let by = |kept, plane: &DVec4| cut(&kept, |point| plane.dot(point.extend(1.0)));
        !planes.iter().fold(polygon.to_vec(), by).is_empty()
    }
}
