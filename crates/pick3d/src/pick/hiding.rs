//! Whether a spot can be seen.

use glam::DVec3;

use super::{Horizon, Wanted};
use crate::intersect::Find;
use crate::view::Lens;
use crate::{Filter, ObjectId, Scene};

/// A spot on a primitive, with no more than decides whether it is hidden.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub position: DVec3,
    pub uncertainty: f64,
    pub priority: i32,
    pub owner: (ObjectId, u32),
}

impl Spot {
    pub fn of(find: &Find) -> Self {
        Self {
            position: find.position(),
            uncertainty: find.uncertainty(),
            priority: find.object.priority(),
            owner: (find.id, find.primitive.id),
        }
    }
}

impl Scene {
    pub(crate) fn hides<'a>(&'a self, lens: &Lens, filter: &Filter<'a>, find: &Find) -> bool {
        self.census.surfaces > 0 && self.hides_spot(lens, filter, &Spot::of(find))
    }

    pub(crate) fn hides_spot<'a>(&'a self, lens: &Lens, filter: &Filter<'a>, spot: &Spot) -> bool {
        let from_eye = spot.position - lens.origin;
        let Some(ray) = lens.ray_through(from_eye) else { return false };
        let distance = lens.distance(from_eye);
        let mut is_hidden = false;
        self.cast(
            &ray,
            filter,
            Wanted::TargetsAndBlockers,
            Horizon::new(spot.priority, distance),
            &mut |cover| {
                is_hidden |= cover.object.priority() > spot.priority || {
                    // Measured across the cover, not along the ray, which may graze it.
                    let slant =
                        cover.normal().map_or(1.0, |normal| normal.dot(ray.direction).abs());
                    let clearance = (distance - cover.contact.distance) * slant;
                    let noise = spot.uncertainty
                        + cover.uncertainty()
                        + crate::math::ROUNDING * distance.abs();
                    clearance > noise && (cover.id, cover.primitive.id) != spot.owner
                };
                is_hidden.then_some(Horizon::CLOSED)
            },
        );
        is_hidden
    }
}
