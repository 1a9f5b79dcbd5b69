//! Occlusion culling by whole surfaces, however fine their triangles.
//!
//! Count a line of sight's crossings of a surface as far as some plane, front faces up and back faces
//! down. The count can change only where the line passes the surface's boundary, or where the surface
//! meets the plane. If neither happens in a window, and one line counts 1, all of the window is covered.

use smallvec::SmallVec;

use super::context::Context;
use super::ray::Cutoff;
use crate::instance::{Instance, Intersection};
use crate::math::{Plane, Rect};
use crate::view::Camera;
use crate::volume::Region;
use crate::{Kind, Object, Ray, Role};

/// Only this many of the surfaces in front are tried.
const MAX_OCCLUDERS: usize = 6;

/// Something that may be hidden.
#[derive(Clone, Copy)]
pub(crate) struct Occludee<'a> {
    pub camera: &'a Camera,
    pub window: Rect,
    pub priority: i32,
    /// The least that a function can be on it.
    pub least: &'a dyn Fn(&Plane) -> f64,
}

impl Context<'_> {
    /// Whether one surface hides all of something. `ray` must pass through its window.
    pub fn is_covered(&self, occludee: &Occludee, ray: &Ray) -> bool {
        let Occludee { camera, priority, least, .. } = *occludee;
        let t_max =
            least(&Plane::new(ray.direction, ray.direction.dot(camera.origin - ray.origin)));
        let mut firsts = SmallVec::<[Intersection; MAX_OCCLUDERS]>::new();
        self.cast(ray, Role::Blocker, Cutoff { priority, t_max }, &mut |found| {
            match firsts.iter_mut().find(|it| it.id == found.id) {
                Some(other) if found.contact.distance < other.contact.distance => *other = *found,
                Some(_) => {}
                None => firsts.push(*found),
            }
            (firsts.len() >= MAX_OCCLUDERS).then_some(Cutoff::ALL)
        });
        firsts.iter().any(|first| self.covers(occludee, ray, first) == Some(true))
    }

    fn covers(&self, occludee: &Occludee, ray: &Ray, first: &Intersection) -> Option<bool> {
        let (Occludee { camera, window, least, .. }, object) = (*occludee, first.object);
        let instance = Instance::new(first.id, object, ray.origin, self.filter);
        let is_whole = first.kind == Kind::Triangle
            && instance.is_uncut()
            && !instance.has_part_roles()
            && object.aabb()?.least(&camera.ends[0], camera.origin) > 0.0;
        // The plane lies along the triangle: half way to the next crossing, or to the occludee.
        let normal = first.normal().filter(|_| is_whole)?;
        let away = normal * normal.dot(ray.direction).signum();
        let surface = Plane::new(away, away.dot(camera.origin - first.position()));
        let (mut gap, mut count) = (least(&surface), 0);
        let volume = &mut instance.volume(Region::Ray(ray, f64::INFINITY))?;
        self.each_primitive(&instance, Role::Blocker, volume, |primitive, _| {
            instance.cross_line(ray, primitive, |contact| {
                let ahead = (contact.distance - first.contact.distance) * away.dot(ray.direction);
                if ahead > 0.0 { gap = gap.min(ahead) } else { count += 1 }
            });
        });

        let plane = surface.plus(-0.5 * gap, &Plane::ONE);
        let touches = |object: &Object, near: Plane| {
            let camera = &Camera { ends: [near, plane.scaled(-1.0)], ..*camera };
            let instance = Instance { object, ..instance }.seen_from(camera.origin);
            instance.volume(Region::Window(camera, window)).is_some_and(|mut volume| {
                self.each_primitive(&instance, Role::Blocker, &mut volume, |_, volume| {
                    volume.stop()
                });
                volume.is_stopped()
            })
        };
        let boundary = || object.clone().with_geometry(object.geometry().boundary().clone());
        let is_clear = count == 1 && gap > 16.0 * first.uncertainty();
        Some(is_clear && !touches(object, plane) && !touches(&boundary(), camera.ends[0]))
    }
}
