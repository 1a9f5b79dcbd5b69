//! From the ids that were read to the hit that the ray gives.

use super::pixels::Texel;
use super::{Candidate, Candidates, IdRegion, Ids};
use crate::instance::{Instance, Intersection};
use crate::pick::{Rank, closest};
use crate::traverse::Objects;
use crate::{Hit, Query, Role};

/// How far past a primitive's exact outline a rasteriser may draw, in pixels.
const RASTER_SLACK: f64 = 1.0;

impl Candidates {
    /// The best of what was seen, ranked and worked out as by [`Scene::pick`](crate::Scene::pick).
    ///
    /// The GPU decides which primitives are seen. The spot on them is exact, from the scene as it
    /// was at the request. Without a primitive, as in [`IdFormat::Rgba8`](crate::IdFormat::Rgba8),
    /// the object that was seen is searched for it. An id that is not a candidate's is passed over,
    /// as is a primitive that the host drew where the scene does not have it.
    pub fn resolve(&self, ids: &Ids) -> Option<Hit> {
        // One number sorts by the code that other lists use, which keeps a web page's download small.
        let key = |it: Texel| {
            u64::from(it.id) << 32 | u64::from(it.primitive.map_or(0, |it| it.wrapping_add(1)))
        };
        let seen = ids
            .distinct_by(key)
            .into_iter()
            .map(|key| ((key >> 32) as u32, (key as u32).checked_sub(1)));
        let found = seen.filter_map(|(id, primitive)| self.get(id)?.find(ids.region(), primitive));
        let best =
            found.reduce(|best, next| if Rank::of(&next) < Rank::of(&best) { next } else { best });
        best.map(|best| best.hit(best.contact.gap.min(ids.region().radius)))
    }
}

impl Candidate {
    fn find<'a>(&'a self, region: &'a IdRegion, id: Option<u32>) -> Option<Intersection<'a>> {
        let [width, height] = region.size().map(f64::from);
        let radius = region.radius.min(width.hypot(height) + region.first.length());
        // A host may draw a point as a square, whose corners lie outside our disc.
        let corners = if self.object().geometry().kind().is_surface() { 0.0 } else { 0.25 };
        let slack = RASTER_SLACK + corners * self.object().class().width;
        let ours = |it: &Intersection| (it.kind, it.primitive, it.contact);
        let (kind, primitive, contact) = self.with_filter(|filter| {
            let query = region.view().at(region.pointer.to_array()).with_filter(filter);
            // The ray's own reach comes first, so that the spot is rounded exactly as it is there.
            [radius, radius + slack].into_iter().find_map(|reach| {
                let query = &query.with_radius(reach);
                match id {
                    Some(primitive) => self.find_on(query, primitive).as_ref().map(ours),
                    None => closest(
                        Objects::One(self.object_id(), self.object()),
                        query,
                        &query.ray()?,
                        ours,
                    ),
                }
            })
        })?;
        Some(Intersection { id: self.object_id(), object: self.object(), kind, primitive, contact })
    }

    fn find_on<'a>(&'a self, query: &Query<'a>, primitive: u32) -> Option<Intersection<'a>> {
        let is_target = self.role_of(primitive) == Role::Target;
        let primitive = is_target.then(|| self.object().mesh().view().get(primitive))?;
        let place = |origin| Instance::new(self.object_id(), self.object(), origin, &query.filter);
        let (ray, beam) = (query.ray()?, query.beam());
        let crossing = place(ray.origin).first_crossing(&ray, &primitive);
        crossing.or_else(|| place(beam.camera.origin).beside(&beam, &primitive))
    }
}
