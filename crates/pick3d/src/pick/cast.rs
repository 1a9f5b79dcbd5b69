//! Following a ray through the surfaces of a scene.

use super::Shortlist;
use crate::index::{self, Budget, Region, Sieve};
use crate::intersect::{Find, Placed};
use crate::{Filter, Ray, Role, Scene};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Targets,
    TargetsAndBlockers,
}

impl Wanted {
    #[inline]
    pub fn includes(self, role: Role) -> bool {
        role == Role::Target || (role == Role::Blocker && self == Self::TargetsAndBlockers)
    }
}

/// What still matters to a cast: any higher priority, and its own up to a distance.
#[derive(Clone, Copy)]
pub(crate) struct Horizon {
    priority: i32,
    distance: f64,
}

impl Horizon {
    pub const OPEN: Self = Self { priority: i32::MIN, distance: f64::INFINITY };
    pub const CLOSED: Self = Self { priority: i32::MAX, distance: f64::NEG_INFINITY };

    #[inline]
    pub fn new(priority: i32, distance: f64) -> Self {
        Self { priority, distance }
    }

    #[inline]
    pub fn at(find: &Find) -> Self {
        Self::new(find.object.priority(), find.contact.distance)
    }

    /// How far an object of some priority still matters.
    #[inline]
    fn distance_for(&self, priority: i32) -> f64 {
        match priority.cmp(&self.priority) {
            std::cmp::Ordering::Less => f64::NEG_INFINITY,
            std::cmp::Ordering::Equal => self.distance,
            std::cmp::Ordering::Greater => f64::INFINITY,
        }
    }
}

impl Scene {
    /// Reports, in no order, every crossing within the horizon and some beyond. `report` may draw it in.
    #[inline(never)]
    pub(crate) fn cast<'a>(
        &'a self,
        ray: &Ray,
        filter: &Filter<'a>,
        wanted: Wanted,
        horizon: Horizon,
        report: &mut dyn FnMut(&Find<'a>) -> Option<Horizon>,
    ) {
        self.cast_with(ray, filter, wanted, horizon, report);
    }

    /// [`Self::cast`] compiled anew around `report`, which a web page would have to download.
    #[inline(always)]
    pub(super) fn cast_inlined<'a>(
        &'a self,
        ray: &Ray,
        filter: &Filter<'a>,
        wanted: Wanted,
        horizon: Horizon,
        mut report: impl FnMut(&Find<'a>) -> Option<Horizon>,
    ) {
        if cfg!(target_family = "wasm") {
            self.cast(ray, filter, wanted, horizon, &mut report);
        } else {
            self.cast_with(ray, filter, wanted, horizon, report);
        }
    }

    #[inline(always)]
    fn cast_with<'a>(
        &'a self,
        ray: &Ray,
        filter: &Filter<'a>,
        wanted: Wanted,
        mut horizon: Horizon,
        mut report: impl FnMut(&Find<'a>) -> Option<Horizon>,
    ) {
        if self.census.surfaces == 0 {
            return;
        }
        let budget = Budget::for_query();
        self.objects_in(
            Region::Ray(ray),
            ray.origin,
            &budget,
            filter.listed_objects(),
            #[inline(always)]
            |id, object| {
                let (geometry, priority) = (object.geometry(), object.priority());
                let matters = geometry.kind().is_surface() && priority >= horizon.priority;
                if matters && wanted.includes(filter.role(id, object)) {
                    let placed = Placed::new(id, object, ray.origin, filter);
                    if let Some(mut sieve) =
                        Sieve::new(Region::Ray(ray), &placed.placement, geometry.bounds())
                    {
                        if object.is_capped() {
                            placed.cross_caps(ray, &budget, &mut |find| {
                                horizon = report(&find).unwrap_or(horizon)
                            });
                        }
                        sieve.stop_at(horizon.distance_for(priority));
                        let items = Shortlist::primitives(filter.shortlist, id, object);
                        index::search(items, &mut sieve, &budget, &mut |primitive, sieve| {
                            crate::simd::with_avx(
                                #[inline(always)]
                                || {
                                    placed.cross(
                                        ray,
                                        primitive,
                                        #[inline(always)]
                                        |find| {
                                            if let Some(nearer) = report(&find) {
                                                horizon = nearer;
                                                sieve.stop_at(horizon.distance_for(priority));
                                            }
                                        },
                                    )
                                },
                            );
                        });
                    }
                }
                horizon.distance_for(self.census.top_priority)
            },
        );
    }
}
