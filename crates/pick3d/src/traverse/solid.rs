//! Occlusion culling by whole surfaces, however fine their triangles.
//!
//! Count a line of sight's crossings of a surface as far as some plane, front faces up and back faces
//! down. The count can change only where the line passes the surface's boundary, or where the surface
//! meets that plane, the near plane or a clip plane. If none of that happens in a window, and one line
//! counts 1, all of the window is covered.

use smallvec::SmallVec;

use super::context::Context;
use super::ray::Cutoff;
use crate::instance::{Instance, Intersection};
use crate::intersect::ConvexPolygon;
use crate::math::{Plane, Rect};
use crate::view::Camera;
use crate::volume::Region;
use crate::{Kind, Ray, Role};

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
            && object.alpha_mask().is_none()
            && !instance.has_holes()
            && (self.beam.is_none() || object.geometry().has_quick_boundary());
        let instance = Instance { part_roles: [None; 3], ..instance.without_idle_clips()? };
        // The plane lies along the triangle: half way to the next crossing, or to the occludee.
        let normal = first.normal().filter(|_| is_whole)?;
        let away = normal * normal.dot(ray.direction).signum();
        let surface = Plane::new(away, away.dot(camera.origin - first.position()));
        let (mut gap, mut count) = (least(&surface), 0);
        let volume = &mut instance.volume(Region::Ray(ray, f64::INFINITY))?;
        self.each_primitive(&instance, Role::Blocker, volume, |primitive, _| {
            instance.cross_line(ray, primitive, |contact| {
                let ahead = (contact.distance - first.contact.distance) * away.dot(ray.direction);
                if ahead > 0.0 {
                    gap = gap.min(ahead);
                } else if contact.distance >= ray.near && instance.keeps(primitive, &contact.spot) {
                    count += 1;
                }
            });
        });

        let (plane, instance) =
            (surface.plus(-0.5 * gap, &Plane::ONE), instance.seen_from(camera.origin));
        let space =
            &Camera { ends: [camera.ends[0], plane.scaled(-1.0)], ..*camera }.frustum(window);
        let meets = |plane: Plane| self.reaches(&instance, space, [plane, plane.scaled(-1.0)]);
        let has_boundary = || {
            let object = &object.clone().with_geometry(object.geometry().boundary().clone());
            self.reaches(
                &Instance { object, kind: Kind::Segment, ..instance },
                space,
                [space[0], space[1]],
            )
        };
        let is_clear = count == 1 && gap > 16.0 * first.uncertainty();
        let mut planes = [plane, camera.ends[0]].into_iter().chain(instance.clip_planes());
        Some(is_clear && !planes.any(meets) && !has_boundary())
    }

    /// Whether any primitive, drawn or not, may reach the part of a frustum that two more planes keep.
    fn reaches(
        &self,
        instance: &Instance,
        frustum: &[Plane; 6],
        [first, second]: [Plane; 2],
    ) -> bool {
        let [near, far, left, right, top, bottom] = *frustum;
        let region = Region::Planes(instance.origin, &[first, second, left, right, top, bottom]);
        instance.volume(region).is_some_and(|mut volume| {
            self.each_primitive(instance, Role::Blocker, &mut volume, |primitive, volume| {
                let noise = instance.transform.uncertainty(primitive.magnitude());
                let bounds = [first, second, near, far, left, right, top, bottom]
                    .map(|it| it.plus(noise * it.normal.abs().element_sum(), &Plane::ONE));
                if !ConvexPolygon::within(&instance.corners(primitive), &bounds).0.is_empty() {
                    volume.stop();
                }
            });
            volume.is_stopped()
        })
    }
}
