//! Every hit.

use super::closest::{beside, full_reach, to_hit};
use super::rank::Rank;
use crate::accel::Class;
use crate::instance::{Instance, Intersection};
use crate::math::{denoise, sort_by, sort_numbers};
use crate::mesh::Primitive;
use crate::traverse::{BeamVisitor, Context, Cutoff, Objects};
use crate::view::Beam;
use crate::{Hit, Query, Ray, Role, Scene};

impl Scene {
    /// Every target in reach, hidden or not, front to back.
    ///
    /// A ray through an edge or a vertex crosses its object once there, as the lowest primitive.
    /// Triangles that coincide stay separate hits.
    pub fn pick_all(&self, query: &Query) -> Vec<Hit> {
        let found = self.all_in_reach(query);
        let same_place = |a: &Intersection, b: &Intersection| {
            a.id == b.id && denoise(a.contact.distance) == denoise(b.contact.distance)
        };
        let kept = found.chunk_by(same_place).flat_map(|place| {
            // A ray through an edge or a vertex meets all the neighbours there.
            let lowest = place.iter().find(|it| it.contact.is_on_rim() && !query.lists_neighbours);
            place.iter().filter(move |it| {
                let coincides = |lowest: &Intersection| {
                    it.primitive.corners.iter().all(|it| lowest.primitive.corners.contains(it))
                };
                !it.contact.is_on_rim() || lowest.is_none_or(coincides)
            })
        });
        kept.map(|found| to_hit(query, found)).collect()
    }

    /// The best hit on each target in reach, hidden or not, front to back: a list to cycle through.
    pub fn pick_per_object(&self, query: &Query) -> Vec<Hit> {
        let found = self.all_in_reach(query);
        let mut places: Vec<_> = (0..found.len() as u32).collect();
        let at = |place: &u32| &found[*place as usize];
        sort_by(&mut places, |a, b| at(a).id.cmp(&at(b).id));
        let better =
            |best, next| if Rank::of(at(&next)) < Rank::of(at(&best)) { next } else { best };
        let objects = places.chunk_by(|a, b| at(a).id == at(b).id);
        let mut best: Vec<_> =
            objects.filter_map(|all| all.iter().copied().reduce(better)).collect();
        sort_numbers(&mut best);
        best.iter().map(|place| to_hit(query, at(place))).collect()
    }

    /// Whether any target is in reach, hidden or not. It stops at the first, as a shadow ray does.
    pub fn hits_any(&self, query: &Query) -> bool {
        query.filter.unless_cancelled(!self.in_reach(query, 1).is_empty())
    }

    fn all_in_reach<'a>(&'a self, query: &'a Query) -> Vec<Intersection<'a>> {
        let mut found = self.in_reach(query, usize::MAX);
        sort_by(&mut found, |a, b| {
            let key = |it: &Intersection| (it.id, it.primitive.id, it.contact.back);
            let [first, second] = [a, b].map(|it| denoise(it.contact.distance));
            first.total_cmp(&second).then_with(|| key(a).cmp(&key(b)))
        });
        query.filter.unless_cancelled(found)
    }

    /// It may stop once it has `enough`.
    fn in_reach<'a>(&'a self, query: &'a Query, enough: usize) -> Vec<Intersection<'a>> {
        let Some(ray) = &query.ray() else { return Vec::new() };
        let context = Context::new(Objects::Scene(self), &query.filter, None);
        let mut all = All { ray, beam: &query.beam(), found: Vec::new(), enough };
        context.cast(ray, Role::Target, Cutoff::NONE, &mut |found| {
            all.found.push(*found);
            (all.found.len() >= enough).then_some(Cutoff::ALL)
        });
        context.gather(all.beam, &mut all);
        all.found
    }
}

struct All<'c, 'a> {
    ray: &'c Ray,
    beam: &'c Beam,
    found: Vec<Intersection<'a>>,
    enough: usize,
}

impl<'a> BeamVisitor<'a> for All<'_, 'a> {
    fn reach(&self, class: &Class) -> Option<f64> {
        full_reach(self.beam, class).filter(|_| self.found.len() < self.enough)
    }

    fn primitive(&mut self, instance: &Instance<'a>, primitive: &Primitive) -> bool {
        self.found.extend(beside((self.ray, self.beam), instance, primitive));
        self.found.len() >= self.enough
    }
}
