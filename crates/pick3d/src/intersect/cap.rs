//! The cut faces of a clipped solid.

use smallvec::SmallVec;

use super::find::Touch;
use super::{Contact, Corner, Find, Placed};
use crate::geometry::Primitive;
use crate::index::{self, Budget, Region, Sieve};
use crate::math::{Plane, denoise};
use crate::{Clip, Kind, Ray};

impl<'a> Placed<'a> {
    /// Reports each place where a ray from this origin passes through a cut face.
    pub fn cross_caps(&self, ray: &Ray, budget: &Budget, report: &mut dyn FnMut(Find<'a>)) {
        let mut reported = SmallVec::<[f64; 4]>::new();
        for plane in self.clips().flat_map(Clip::half_spaces) {
            let distance = self.meeting(ray, &plane);
            if !(distance.is_finite() && ray.near <= distance && distance <= ray.far)
                || reported.contains(&distance)
            {
                continue;
            }
            let [before, after] = [false, true].map(|after| self.is_kept(ray, distance, after));
            if before != after && !self.culls(before) && self.is_inside(ray, distance, budget) {
                reported.push(distance);
                let spot =
                    Corner { at: ray.origin + ray.direction * distance, coords: -plane.normal };
                let contact =
                    Contact { spot, distance, gap: 0.0, back: before, touch: Touch::Through };
                let primitive = Primitive { id: u32::MAX, ..Primitive::default() };
                report(Find { kind: Kind::Cap, ..self.find(&primitive, contact) });
            }
        }
    }

    fn meeting(&self, ray: &Ray, plane: &Plane) -> f64 {
        -plane.at(self.origin) / plane.normal.dot(ray.direction)
    }

    /// Whether the clip planes keep the ray just before or just after a distance.
    fn is_kept(&self, ray: &Ray, distance: f64, after: bool) -> bool {
        let keeps = |plane: Plane| {
            let (slope, meeting) = (plane.normal.dot(ray.direction), self.meeting(ray, &plane));
            let has_passed = meeting < distance || (after && meeting == distance);
            if slope == 0.0 { plane.at(self.origin) >= 0.0 } else { has_passed == (slope > 0.0) }
        };
        self.clips().all(|clip| clip.holds(keeps))
    }

    /// From inside a solid, a ray leaves more often than it enters.
    pub fn is_inside(&self, ray: &Ray, distance: f64, budget: &Budget) -> bool {
        let onward = Ray { near: distance, far: f64::INFINITY, ..*ray };
        let geometry = self.object.geometry();
        let Some(mut sieve) = Sieve::new(Region::Ray(&onward), &self.placement, geometry.bounds())
        else {
            return false;
        };
        let (mut balance, mut rims) = (0_i64, SmallVec::<[_; 8]>::new());
        index::search(geometry, &mut sieve, budget, &mut |primitive, _| {
            self.cross_line(ray, primitive, |contact| {
                let crossing = (denoise(contact.distance), contact.back);
                if crossing.0 < denoise(distance)
                    || (contact.is_on_rim() && rims.contains(&crossing))
                {
                    return;
                }
                if contact.is_on_rim() {
                    rims.push(crossing);
                }
                balance += if contact.back { 1 } else { -1 };
            });
        });
        balance != 0
    }
}
