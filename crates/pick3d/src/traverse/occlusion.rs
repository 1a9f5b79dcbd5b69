//! Whether a spot can be seen.

use std::cell::OnceCell;

use glam::DVec3;

use super::context::Context;
use super::ray::Cutoff;
use super::shadow::Shadow;
use crate::instance::{Instance, Intersection, Spot};
use crate::math::{DAabb, ROUNDING};
use crate::view::Camera;
use crate::volume::Region;
use crate::{Ray, Role};

impl<'a> Context<'a> {
    pub fn is_occluded(&self, camera: &Camera, spot: &Spot) -> bool {
        let has_discs = self.counts().opaque > 0 && self.beam.is_none_or(|beam| beam.has_pixels);
        self.is_behind_surface(camera, spot) || (has_discs && self.is_behind_points(camera, spot))
    }

    /// Looks along a ray for a triangle that covers the query's window, and culls what lies behind it.
    pub fn cull_behind_wall(&self, camera: &Camera, ray: &Ray) {
        let Some(Region::Window(_, window)) = self.whole_window() else { return };
        let mut wall = None;
        self.cast(ray, Role::Blocker, Cutoff::NONE, &mut |found| {
            let instance = Instance::new(found.id, found.object, camera.origin, self.filter);
            let shadow = Shadow::new(camera, window, found, &instance).filter(Shadow::is_whole)?;
            wall = Some(((found.id, found.primitive.id), Some(shadow).into()));
            Some(Cutoff { priority: found.object.priority(), t_max: found.contact.distance })
        });
        self.occluders.borrow_mut().extend(wall);
    }

    fn is_behind_surface(&self, camera: &Camera, spot: &Spot) -> bool {
        /// Each costs a test for every box.
        const MAX_OCCLUDERS: usize = 12;
        let around = || DAabb::new(spot.position, DVec3::splat(spot.uncertainty));
        if self.is_shadowed(spot.priority, &around) {
            return true;
        }
        let Some(found) = self.occluder(camera, spot) else { return false };
        let Some(Region::Window(_, window)) = self.whole_window() else { return true };
        let (key, mut occluders) = ((found.id, found.primitive.id), self.occluders.borrow_mut());
        let Some((_, shadow)) = occluders.iter().find(|it| it.0 == key) else {
            occluders.insert(0, (key, OnceCell::new()));
            occluders.truncate(MAX_OCCLUDERS);
            return true;
        };
        let instance = Instance::new(found.id, found.object, camera.origin, self.filter);
        if shadow.get().is_none()
            && let Some(new) = shadow.get_or_init(|| Shadow::new(camera, window, &found, &instance))
        {
            let mut others = occluders.iter().filter(|it| it.0.0 == found.id);
            let joined = others.find_map(|it| new.joined(it.1.get()?.as_ref()?));
            occluders.splice(..0, joined.map(|joined| (key, Some(joined).into())));
        }
        true
    }

    /// A surface that hides a spot.
    fn occluder(&self, camera: &Camera, spot: &Spot) -> Option<Intersection<'a>> {
        let from_eye = spot.position - camera.origin;
        let ray = camera.ray_through(from_eye).filter(|_| self.has_surfaces())?;
        let (priority, t_max) = (spot.priority, camera.distance(from_eye));
        let mut occluder = None;
        self.cast(&ray, Role::Blocker, Cutoff { priority, t_max }, &mut |found| {
            let hides = found.object.priority() > priority || {
                // The gap is measured across the surface, and not along the ray, which may graze it.
                let slant = found.normal().map_or(1.0, |normal| normal.dot(ray.direction).abs());
                let noise = spot.uncertainty + found.uncertainty() + ROUNDING * t_max.abs();
                (t_max - found.contact.distance) * slant > noise
                    && (found.id, found.primitive.id) != spot.owner
            };
            occluder = occluder.or(hides.then_some(*found));
            occluder.map(|_| Cutoff::ALL)
        });
        occluder
    }
}
