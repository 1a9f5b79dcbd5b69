//! Occlusion culling by whole surfaces, however fine their triangles.
//!
//! Count a line of sight's crossings of a surface as far as some plane, front faces up and back faces
//! down. The count can change only where the line passes the surface's boundary, or where the surface
//! meets the plane. If neither happens in a window, and one line counts 1, all of the window is covered.

use glam::DVec2;
use smallvec::SmallVec;

use super::context::Context;
use super::ray::{Cutoff, Wanted};
use crate::accel::Visitor;
use crate::instance::{Instance, Intersection};
use crate::math::Plane;
use crate::view::Camera;
use crate::volume::{Region, Volume};
use crate::{Geometry, Kind, Ray};

/// Only this many of the surfaces in front are tried.
const MAX_OCCLUDERS: usize = 6;

/// What may be hidden: a priority, and the least that any function can be on it.
pub(crate) type Occludee<'a> = (i32, &'a dyn Fn(&Plane) -> f64);

impl Context<'_> {
    /// Whether one surface hides all of something within a window. `ray` must pass through the window.
    pub fn is_covered(
        &self,
        camera: &Camera,
        window: [DVec2; 2],
        ray: &Ray,
        occludee: Occludee,
    ) -> bool {
        let (priority, least) = occludee;
        let start = ray.origin - camera.origin;
        let t_max = least(&Plane::new(ray.direction, -ray.direction.dot(start)));
        let mut crossings = SmallVec::<[Intersection; 8]>::new();
        self.cast(ray, Wanted::TargetsAndBlockers, Cutoff { priority, t_max }, |found| {
            match crossings.iter_mut().find(|it| it.id == found.id) {
                Some(other) if found.contact.distance < other.contact.distance => *other = *found,
                Some(_) => {}
                None => crossings.push(*found),
            }
            (crossings.len() >= MAX_OCCLUDERS).then_some(Cutoff::ALL)
        });
        crossings.iter().any(|found| self.covers(camera, window, ray, found, least) == Some(true))
    }

    fn covers(
        &self,
        camera: &Camera,
        window: [DVec2; 2],
        ray: &Ray,
        found: &Intersection,
        least: &dyn Fn(&Plane) -> f64,
    ) -> Option<bool> {
        let instance = &Instance::new(found.id, found.object, camera.origin, &self.filter);
        let is_whole = found.kind == Kind::Triangle
            && found.object.alpha_mask().is_none()
            && instance.clips().next().is_none()
            && found.object.aabb()?.least(&camera.ends[0], camera.origin) > 0.0;
        // The plane lies along the triangle: half way to the surface's next crossing, or to the occludee.
        let normal = found.normal().filter(|_| is_whole)?;
        let away = normal * normal.dot(ray.direction).signum();
        let surface = Plane::new(away, -away.dot(found.position() - camera.origin));
        let (mut gap, mut others) = (least(&surface), 0);
        let from_ray = instance.seen_from(ray.origin);
        let aabb = &found.object.mesh().aabb;
        let volume = &mut Volume::new(Region::Ray(ray, f64::INFINITY), &from_ray.transform, aabb)?;
        let visitor = Visitor::Primitives(&mut |primitive, _| {
            if let [Some(contact), _] = from_ray.cross_line(ray, primitive) {
                let ahead = (contact.distance - found.contact.distance) * away.dot(ray.direction);
                if ahead > 0.0 { gap = gap.min(ahead) } else { others += 1 }
            }
        });
        self.search(instance, volume, visitor, 0);
        if others != 1
            || gap.is_nan()
            || gap <= 16.0 * instance.transform.uncertainty(aabb.magnitude().into())
        {
            return None;
        }
        let plane = surface.plus(-0.5 * gap, &Plane::ONE);
        let touches = |geometry: &Geometry, near: Plane| {
            let camera = &Camera { ends: [near, plane.scaled(-1.0)], ..*camera };
            self.touches(
                &instance.with_object(&found.object.clone().with_geometry(geometry.clone())),
                Region::Window(camera, window),
            )
        };
        let geometry = found.object.geometry();
        Some(!touches(geometry, plane) && !touches(geometry.boundary(), camera.ends[0]))
    }

    /// Whether any primitive of an instance may touch a region.
    fn touches(&self, instance: &Instance, region: Region) -> bool {
        let volume = Volume::new(region, &instance.transform, &instance.object.mesh().aabb);
        volume.is_some_and(|mut volume| {
            self.search(
                instance,
                &mut volume,
                Visitor::Primitives(&mut |_, volume| volume.stop()),
                0,
            );
            volume.is_stopped()
        })
    }
}
