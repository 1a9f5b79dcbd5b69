//! Snapping to the vertices, edges and faces of the triangles, or to the curves of the part.

mod crossings;
mod nearest;
mod places;
mod query;
mod to_curves;

pub use query::{Snap, SnapKind, SnapQuery};

use crate::pick::Closest;
use crate::traverse::{Context, Objects};
use crate::{Edges, Scene};
use places::Place;

impl Scene {
    /// The first kind with an unhidden place in reach, and of those the nearest on screen.
    ///
    /// It is fit for every pointer move. The first snap [to curves](SnapQuery::with_curves) takes
    /// longer, for it finds them.
    pub fn snap(&self, query: &SnapQuery) -> Option<Snap> {
        let (pointer, edges) = (&query.query, query.edges());
        let (ray, beam) = (&pointer.ray().filter(|_| edges.is_valid())?, &pointer.beam());
        let context = &Context::new(Objects::Scene(self), &pointer.filter, Some(beam));
        let place = match edges {
            Edges::Creases(angle) if query.settings.to_curves => {
                if self.len() > 1 {
                    context.cull_behind_wall(&beam.camera, ray);
                }
                to_curves::snap(self, context, beam, query, angle)
            }
            _ => nearest::snap(context, beam, query),
        };
        let face = || {
            let mut closest = Closest::new(context, ray, Some(beam));
            closest.surfaces_only = true;
            closest.cast();
            closest.gather();
            Some(Place::new(SnapKind::Face, closest.best?))
        };
        let place = place.or_else(|| query.wants(SnapKind::Face).then(face)?);
        pointer.filter.unless_cancelled(place).map(|place| place.snap(beam))
    }
}
