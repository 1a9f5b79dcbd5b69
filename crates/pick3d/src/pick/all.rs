//! Every hit.

use super::closest::{beside, full_reach, to_hit};
use crate::accel::Class;
use crate::instance::{Instance, Intersection};
use crate::math::denoise;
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
        let Some(ray) = &query.ray() else { return Vec::new() };
        let context = Context::new(Objects::Scene(self), &query.filter, None);
        let mut all = All { ray, beam: &query.beam(), found: Vec::new() };
        context.cast(ray, Role::Target, Cutoff::NONE, |found| {
            all.found.push(*found);
            None
        });
        context.gather(all.beam, &mut all);
        all.found.sort_unstable_by(|a, b| {
            let key = |it: &Intersection| (it.id, it.primitive.id, it.contact.back);
            let [first, second] = [a, b].map(|it| denoise(it.contact.distance));
            first.total_cmp(&second).then_with(|| key(a).cmp(&key(b)))
        });
        let same_place = |a: &Intersection, b: &Intersection| {
            a.id == b.id && denoise(a.contact.distance) == denoise(b.contact.distance)
        };
        let kept = all.found.chunk_by(same_place).flat_map(|place| {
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
}

struct All<'c, 'a> {
    ray: &'c Ray,
    beam: &'c Beam,
    found: Vec<Intersection<'a>>,
}

impl<'a> BeamVisitor<'a> for All<'_, 'a> {
    fn reach(&self, class: &Class) -> Option<f64> {
        full_reach(self.beam, class)
    }

    fn primitive(&mut self, instance: &Instance<'a>, primitive: &Primitive) -> bool {
        self.found.extend(beside((self.ray, self.beam), instance, primitive));
        false
    }
}
