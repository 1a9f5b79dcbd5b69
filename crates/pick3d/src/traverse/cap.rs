//! The cut faces of a clipped solid.

use smallvec::SmallVec;

use super::context::Context;
use crate::instance::{Instance, Intersection};
use crate::intersect::{Contact, SurfacePoint, Touch};
use crate::math::{Plane, denoise};
use crate::mesh::Primitive;
use crate::volume::Region;
use crate::{Clip, Kind, Ray, Role};

impl Context<'_> {
    /// Reports each place where a ray from the instance's origin passes through a cut face.
    pub fn cross_caps<'a>(
        &self,
        instance: &Instance<'a>,
        ray: &Ray,
        report: &mut dyn FnMut(&Intersection<'a>),
    ) {
        let mut reported = SmallVec::<[f64; 4]>::new();
        for plane in instance.clips().flat_map(Clip::half_spaces) {
            let distance = meeting(ray, &plane);
            let is_in_range = distance.is_finite() && ray.near <= distance && distance <= ray.far;
            if !is_in_range || reported.contains(&distance) {
                continue;
            }
            let [before, after] =
                [false, true].map(|after| is_kept(instance, ray, distance, after));
            if before != after && !instance.culls(before) && self.is_inside(instance, ray, distance)
            {
                reported.push(distance);
                let at = ray.origin + ray.direction * distance;
                let spot = SurfacePoint { at, coords: -plane.normal };
                let contact =
                    Contact { spot, distance, gap: 0.0, back: before, touch: Touch::Through };
                let primitive = Primitive { id: u32::MAX, ..Primitive::default() };
                let cap = instance.intersection(&primitive, contact);
                report(&Intersection { kind: Kind::Cap, ..cap });
            }
        }
    }

    /// From inside a solid, a ray leaves more often than it enters.
    fn is_inside(&self, instance: &Instance, ray: &Ray, distance: f64) -> bool {
        let onward = Ray { near: distance, far: f64::INFINITY, ..*ray };
        let Some(volume) = &mut instance.volume(Region::Ray(&onward, onward.far)) else {
            return false;
        };
        let (mut balance, mut rims) = (0_i64, SmallVec::<[_; 8]>::new());
        self.each_primitive(instance, Role::Blocker, volume, |primitive, _| {
            instance.cross_line(ray, primitive, |contact| {
                let crossing = (denoise(contact.distance), contact.back);
                let is_repeat = contact.is_on_rim() && rims.contains(&crossing);
                if crossing.0 >= denoise(distance) && !is_repeat {
                    rims.extend(contact.is_on_rim().then_some(crossing));
                    balance += if contact.back { 1 } else { -1 };
                }
            });
        });
        balance != 0
    }
}

fn meeting(ray: &Ray, plane: &Plane) -> f64 {
    -plane.at(ray.origin) / plane.normal.dot(ray.direction)
}

/// Whether the clip planes keep the ray just before or just after a distance.
fn is_kept(instance: &Instance, ray: &Ray, distance: f64, after: bool) -> bool {
    let keeps = |plane: Plane| {
        let (slope, meeting) = (plane.normal.dot(ray.direction), meeting(ray, &plane));
        let has_passed = meeting < distance || (after && meeting == distance);
        if slope == 0.0 { plane.at(ray.origin) >= 0.0 } else { has_passed == (slope > 0.0) }
    };
    instance.clips().all(|clip| clip.holds(keeps))
}
