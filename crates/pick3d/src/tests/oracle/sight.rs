//! What can be seen in an area.

use glam::{DVec2, DVec3};

use super::drawn::{Polygon, cut, edges};
use super::{Body, Oracle, Region, Shape, Spot};
use crate::Kind;
use crate::tests::random::{Camera, Outline};

impl Oracle<'_> {
    /// The target that a ray through each pixel centre in the area sees, where that is clear.
    pub fn seen_at_pixels(&self, camera: &Camera, region: &Region) -> Vec<Spot> {
        let (width, height) = camera.pixels.as_uvec2().into();
        let pixels =
            (0..width * height).map(|at| DVec2::new((at % width).into(), (at / width).into()));
        let centres =
            pixels.map(|pixel| camera.corner + pixel + 0.5).filter(|&at| region.contains(at));
        let seen = centres.filter_map(|centre| {
            self.take_doubt();
            let crossings =
                self.bodies.iter().flat_map(|body| self.crossings(body, centre, |_| true));
            let mut spots: Vec<Spot> = crossings.collect();
            self.keep_least(
                &mut spots,
                |spot| -f64::from(self.body(spot.thing).thing.priority),
                |_| 0.5,
            );
            self.keep_least(&mut spots, |spot| self.eye.distance(spot.position), |_| 1e-3);
            let [spot] = spots[..] else { return None };
            (self.body(spot.thing).is_target && !self.take_doubt()).then_some(spot)
        });
        seen.collect()
    }

    /// The centroid of a primitive's part in the area, if that part is one convex polygon.
    pub fn centroid(
        &self,
        body: &Body,
        shape: &Shape,
        outline: &Outline,
        region: &Region,
    ) -> Option<Spot> {
        let polygons =
            if body.kind() == Kind::Sphere { return None } else { self.polygons(body, shape) };
        let [polygon] = &polygons[..] else { return None };
        let part = if let Outline::Rectangle(..) = outline {
            (0..4).fold(polygon.clone(), |polygon, side| {
                cut(&polygon, |weights| {
                    let (scaled, w) = self.eye.homogeneous(shape.at(weights));
                    (scaled - region.extent[side / 2] * w)[side % 2] * [1.0, -1.0][side / 2]
                })
            })
        } else if self.presence(body, shape, region).outside {
            return None;
        } else {
            polygon.clone()
        };
        let first = *part.first()?;
        let weights = if body.kind() == Kind::Triangle {
            let triangles =
                edges(&part).map(|(b, c)| (first + b + c) * (b - first).cross(c - first).length());
            triangles.sum()
        } else {
            let ends = [DVec3::min, DVec3::max].map(|end| part.iter().copied().fold(first, end));
            ends[0] + ends[1]
        };
        Some(self.spot(body, shape, weights / weights.element_sum()))
            .filter(|spot| spot.position.is_finite())
    }

    /// Searches a primitive's part in the area, ever more finely, for a spot that nothing hides.
    pub fn shows(&self, body: &Body, shape: &Shape, region: &Region) -> bool {
        let is_inside = |spot: &Spot| {
            let point = self.eye.screen(spot.position);
            [DVec2::ZERO, DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y]
                .iter()
                .any(|by| region.contains(point + by * 1e-3))
        };
        let is_seen = |spot: &Spot| is_inside(spot) && !self.is_hidden(spot);
        let under = |point| self.crossings_of(body, shape, point, |_| true).iter().any(is_seen);
        let beside = |point| self.nearest(body, shape, point).is_some_and(|spot| is_seen(&spot));
        let figures = self.figures(body, shape, 64);
        let on_rim =
            figures.iter().flat_map(|figure| edges(figure)).flat_map(|side| region.splits(side));
        let mut on_rim = on_rim.filter(|_| body.kind() != Kind::Sphere);
        let in_cells = figures.iter().flat_map(|figure| region.samples(figure));
        let in_cells = region.corners.iter().copied().chain(in_cells);
        [4, 24, 200].into_iter().any(|steps| match body.kind() {
            Kind::Sphere => {
                let [min, max] =
                    [shape.extent[0].max(region.extent[0]), shape.extent[1].min(region.extent[1])];
                self.rim(body, shape, 16 * steps).as_flattened().iter().any(is_seen)
                    || grid(steps).any(|at| under(min + (max - min) * at))
            }
            _ => self.polygons(body, shape).iter().any(|polygon| {
                spread(polygon, steps).any(|weights| is_seen(&self.spot(body, shape, weights)))
            }),
        }) || on_rim.any(beside)
            || (body.is_surface() && in_cells.chain(region.landmarks()).any(under))
    }
}

fn grid(steps: u32) -> impl Iterator<Item = DVec2> {
    let along = move || (0..=steps).map(move |at| f64::from(at) / f64::from(steps));
    along().flat_map(move |x| along().map(move |y| DVec2::new(x, y)))
}

fn spread(polygon: &Polygon, steps: u32) -> impl Iterator<Item = DVec3> {
    let middle = polygon.iter().sum::<DVec3>() / polygon.len() as f64;
    edges(polygon)
        .flat_map(move |(a, b)| grid(steps).map(move |at| middle.lerp(a.lerp(b, at.x), at.y)))
}
