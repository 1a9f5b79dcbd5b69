//! The nearest point to a position.

use std::cell::Cell;

use super::query::NearestQuery;
use crate::instance::Intersection;
use crate::intersect::{Contact, Touch, closest_point};
use crate::math::{Flow, denoise};
use crate::traverse::{Context, Objects};
use crate::volume::Region;
use crate::{Hit, Role, Scene, Side};

impl Scene {
    /// The nearest point on what is drawn of the targets, whichever way it faces.
    ///
    /// The hit's distance is from the query's position, and its side is the one towards that. Ties go
    /// to the earliest object and the lowest primitive. Caps play no part.
    pub fn nearest(&self, query: &NearestQuery) -> Option<Hit> {
        let NearestQuery { point, filter, .. } = query;
        let (context, radius) =
            (Context::new(Objects::Scene(self), filter, None), Cell::new(denoise(query.radius)));
        let (region, mut best) =
            (|| Some(Region::Ball(*point, radius.get())), None::<Intersection>);
        context.each_target(&|_| region(), &mut |instance, volume| {
            let before = radius.get();
            context.each_primitive(instance, Role::Target, volume, |primitive, volume| {
                _ = instance.pieces_in_space([&[], &[]], primitive, &mut |piece| {
                    let spot = closest_point(piece);
                    let distance = spot.at.length();
                    let is_earlier = |best: &Intersection| {
                        (instance.id, primitive.id) < (best.id, best.primitive.id)
                    };
                    if denoise(distance) < radius.get()
                        || (denoise(distance) == radius.get()
                            && best.as_ref().is_none_or(is_earlier))
                    {
                        let contact =
                            Contact { spot, distance, gap: 0.0, back: false, touch: Touch::Beside };
                        best = Some(instance.intersection(primitive, contact));
                        radius.set(denoise(distance));
                        volume.narrow(region(), &instance.transform, &instance.object.mesh().aabb);
                    }
                    Flow::Continue(())
                });
            });
            radius.get() < before
        });
        let found = filter.unless_cancelled(best)?;
        let mut hit = found.hit(0.0);
        if hit.normal.is_some_and(|normal| found.contact.spot.at.dot(normal.into()) > 0.0) {
            hit.side = Some(Side::Back);
        }
        Some(hit)
    }
}
