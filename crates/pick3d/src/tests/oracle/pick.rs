//! Reach and ranking.

use std::cmp::Reverse;

use glam::DVec2;

use super::{Body, CLOSE, Oracle, Spot};
use crate::Kind;
use crate::tests::random::{Aim, Question};

/// A disc on the eye's screen.
pub struct Reach {
    pub pointer: DVec2,
    pub radius: f64,
    has_pixels: bool,
}

impl Reach {
    /// `None` outside the viewport.
    pub fn of(Question { aim, radius, .. }: &Question) -> Option<Self> {
        let (pointer, radius, has_pixels) = match *aim {
            Aim::Pointer(camera, pixel) => {
                let inside = (pixel - camera.corner) / camera.pixels;
                (inside.floor() == DVec2::ZERO).then_some((pixel, *radius, true))?
            }
            Aim::Free { is_cone, .. } => {
                (DVec2::ZERO, if is_cone { radius.tan() } else { *radius }, false)
            }
        };
        Some(Self { pointer, radius, has_pixels })
    }

    pub fn half_width(&self, body: &Body) -> f64 {
        if self.has_pixels && !body.is_surface() { body.thing.width / 2.0 } else { 0.0 }
    }

    /// How well a gap is known. The library follows a sphere's outline in chords.
    pub fn tolerance(&self, spot: &Spot) -> f64 {
        let is_chord = spot.kind == Kind::Sphere && spot.gap > 0.0;
        (if is_chord { 2e-4 } else { CLOSE }) * if self.has_pixels { 50.0 } else { 1.0 }
    }
}

impl Oracle<'_> {
    /// Every target in reach, front to back.
    pub fn all(&self, reach: &Reach) -> Vec<Spot> {
        let mut spots = Vec::new();
        for body in self.targets() {
            let crossings = self.crossings(body, reach.pointer, |_| true);
            let limit = reach.radius + reach.half_width(body);
            for shape in body.shapes_near(reach.pointer, limit).filter(|_| limit > 0.0) {
                if crossings.iter().all(|spot| spot.primitive != Some(shape.number))
                    && let Some(spot) = self.nearest(body, shape, reach.pointer)
                {
                    self.doubt_if((spot.gap - limit).abs() < reach.tolerance(&spot));
                    spots.extend((spot.gap <= limit).then_some(spot));
                }
            }
            spots.extend(crossings);
        }
        spots.sort_by(|a, b| {
            self.eye.distance(a.position).total_cmp(&self.eye.distance(b.position))
        });
        spots
    }

    pub fn pixel_distance(&self, reach: &Reach, spot: &Spot) -> f64 {
        (spot.gap - reach.half_width(self.body(spot.thing))).max(0.0)
    }

    /// The best of [`Self::all`] that is not hidden, and then those that only rounding parts from it.
    pub fn best(&self, reach: &Reach, all: &[Spot]) -> Vec<Spot> {
        let class = |spot: &Spot| {
            let dimensions =
                [Kind::Point, Kind::Segment].iter().position(|&kind| kind == spot.kind);
            (Reverse(self.body(spot.thing).thing.priority), dimensions.unwrap_or(2))
        };
        let mut spots: Vec<Spot> =
            all.iter().filter(|spot| !self.is_hidden(spot)).copied().collect();
        let best_class = spots.iter().map(class).min();
        spots.retain(|spot| Some(class(spot)) == best_class);

        let gap = |spot: &Spot| self.pixel_distance(reach, spot);
        self.keep_least(&mut spots, gap, |spot| reach.tolerance(spot));
        self.keep_least(&mut spots, |spot| self.eye.distance(spot.position), |_| CLOSE);
        spots.sort_by_key(|spot| (spot.thing, spot.primitive));
        spots
    }

    pub fn keep_least(
        &self,
        spots: &mut Vec<Spot>,
        measure: impl Fn(&Spot) -> f64,
        tolerance: impl Fn(&Spot) -> f64,
    ) {
        let Some(least) = spots.iter().copied().min_by(|a, b| measure(a).total_cmp(&measure(b)))
        else {
            return;
        };
        spots.retain(|spot| {
            let excess = measure(spot) - measure(&least);
            self.doubt_if((1e-11..tolerance(spot).max(tolerance(&least))).contains(&excess));
            excess < 1e-11
        });
    }
}
