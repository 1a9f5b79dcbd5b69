//! Gathering the primitives near a pointer, within a reach that can shrink.

use super::Shortlist;
use crate::geometry::Primitive;
use crate::index::{self, Budget, Region, Sieve};
use crate::intersect::Placed;
use crate::query::Beam;
use crate::{Filter, Object, Role, Scene};

pub(crate) trait Gatherer<'a> {
    /// The gap within which an object still matters, if it does.
    fn reach(&self, beam: &Beam, object: &Object) -> Option<f64>;

    /// Takes a primitive that may be in reach, and returns whether the reach has shrunk.
    fn offer(&mut self, beam: &Beam, placed: &Placed<'a>, primitive: &Primitive) -> bool;
}

impl Scene {
    pub(crate) fn gather<'a>(
        &'a self,
        beam: &Beam,
        filter: &Filter<'a>,
        gatherer: &mut dyn Gatherer<'a>,
    ) {
        let frustum = |reach: f64| {
            let (min, max) = beam.square(reach);
            beam.lens.frustum(min, max)
        };
        let sieve_for = |gatherer: &dyn Gatherer<'a>, placed: &Placed| {
            let reach = gatherer.reach(beam, placed.object)? + beam.halo(placed.object);
            Sieve::new(
                Region::Frustum(&frustum(reach)),
                &placed.placement,
                placed.object.geometry().bounds(),
            )
        };
        let widest = frustum(beam.radius + beam.half_of(self.census.widest));
        let budget = Budget::for_query();
        self.objects_in(
            Region::Frustum(&widest),
            beam.lens.origin,
            &budget,
            filter.listed_objects(),
            |id, object| {
                let placed = Placed::new(id, object, beam.lens.origin, filter);
                if let Some(mut sieve) = sieve_for(gatherer, &placed)
                    && filter.role(id, object) == Role::Target
                {
                    let items = Shortlist::primitives(filter.shortlist, id, object);
                    index::search(items, &mut sieve, &budget, &mut |primitive, sieve| {
                        if gatherer.offer(beam, &placed, primitive) {
                            match sieve_for(gatherer, &placed) {
                                Some(narrower) => *sieve = narrower,
                                None => sieve.stop_at(f64::NEG_INFINITY),
                            }
                        }
                    });
                }
                f64::INFINITY
            },
        );
    }
}
