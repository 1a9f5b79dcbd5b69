//! Whether a spot can be seen.

use super::context::Context;
use super::ray::{Cutoff, Wanted};
use crate::instance::{Instance, Intersection};
use crate::math::{DAabb, ROUNDING};
use crate::view::Camera;

impl<'a> Context<'a> {
    pub fn is_occluded(&self, camera: &Camera, spot: &Intersection) -> bool {
        let (position, priority) = (spot.position(), spot.object.priority());
        let around = || DAabb::new(position, glam::DVec3::splat(spot.uncertainty()));
        if self.shadows.borrow().hide(camera.origin, priority, &around) {
            return true;
        }
        let Some(occluder) = self.occluder(camera, spot) else { return false };
        if let Some((beam, window)) = self.beam.zip(self.whole_window()) {
            let instance =
                || Instance::new(occluder.id, occluder.object, camera.origin, &self.filter);
            self.shadows.borrow_mut().add(&beam.camera, window, &occluder, &instance);
        }
        true
    }

    /// A surface that hides a spot.
    pub fn occluder(&self, camera: &Camera, spot: &Intersection) -> Option<Intersection<'a>> {
        let from_eye = spot.position() - camera.origin;
        let ray = camera.ray_through(from_eye).filter(|_| self.has_surfaces())?;
        let (priority, t_max) = (spot.object.priority(), camera.distance(from_eye));
        let mut occluder = None;
        self.cast(&ray, Wanted::TargetsAndBlockers, Cutoff { priority, t_max }, |found| {
            let hides = found.object.priority() > priority || {
                // The gap is measured across the surface, and not along the ray, which may graze it.
                let slant = found.normal().map_or(1.0, |normal| normal.dot(ray.direction).abs());
                let noise = spot.uncertainty() + found.uncertainty() + ROUNDING * t_max.abs();
                (t_max - found.contact.distance) * slant > noise
                    && (found.id, found.primitive.id) != (spot.id, spot.primitive.id)
            };
            occluder = occluder.or(hides.then_some(*found));
            occluder.map(|_| Cutoff::ALL)
        });
        occluder
    }
}
