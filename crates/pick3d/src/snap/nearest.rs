//! The nearest unhidden place of each kind, in turn.

use smallvec::SmallVec;

use super::edges::{Side, is_edge};
use super::query::{Snap, SnapKind, SnapQuery};
use crate::accel::Class;
use crate::instance::{Instance, Intersection};
use crate::intersect::{Nearest, SurfacePoint};
use crate::math::denoise;
use crate::mesh::Primitive;
use crate::pick::Closest;
use crate::traverse::{BeamVisitor, Context, Objects};
use crate::view::Beam;
use crate::{Hit, Kind, ObjectId, Scene};

impl Scene {
    /// The first kind with an unhidden place in reach, and of those the nearest on screen.
    ///
    /// It looks only at what is near the pointer, so it is fit for every pointer move.
    pub fn snap(&self, query: &SnapQuery) -> Option<Snap> {
        let SnapQuery { query: pointer, crease_angle, .. } = *query;
        let (ray, beam) = (&pointer.ray().filter(|_| crease_angle >= 0.0)?, &pointer.beam());
        let context = &Context::new(Objects::Scene(self), &pointer.filter, Some(beam));
        let kinds = [SnapKind::Vertex, SnapKind::Midpoint, SnapKind::Edge, SnapKind::Face];
        kinds.into_iter().filter(|&kind| query.wants(kind)).find_map(|kind| {
            let found = if kind == SnapKind::Face {
                let mut closest = Closest::new(context, ray, Some(beam));
                closest.surfaces_only = true;
                closest.cast();
                closest.gather();
                closest.best?
            } else {
                let sides = Vec::new();
                let mut nearest =
                    NearestPlace { context, beam, kind, crease_angle, sides, best: None };
                context.gather(beam, &mut nearest);
                nearest.best?
            };
            let Hit { object, tag, primitive, position, distance, .. } = found.hit(0.0);
            let pixel_distance =
                (found.contact.gap - beam.half_of(found.object.class().width)).max(0.0);
            Some(Snap { kind, object, tag, primitive, position, distance, pixel_distance })
        })
    }
}

/// The ends of a stretch on a primitive, or one spot twice.
type Part = [SurfacePoint; 2];

/// Keeps the nearest vertex, midpoint or spot on an edge. Its gap is to the geometry, whatever its width.
struct NearestPlace<'c, 'a> {
    context: &'c Context<'a>,
    beam: &'c Beam,
    kind: SnapKind,
    crease_angle: f64,
    /// The sides in reach of the instance that is being visited.
    sides: Vec<Side>,
    best: Option<Intersection<'a>>,
}

impl<'a> NearestPlace<'_, 'a> {
    /// The part of a side that this kind snaps to.
    fn part(&self, instance: &Instance, side: &Side) -> Part {
        let [from, to] = side.ends(instance);
        let (at, coords) = (from.at.midpoint(to.at), from.coords.midpoint(to.coords));
        if self.kind == SnapKind::Midpoint { [SurfacePoint { at, coords }; 2] } else { [from, to] }
    }

    /// Whether a part is surely out of reach, or further than the best.
    fn is_far(&self, instance: &Instance, [from, to]: Part) -> bool {
        let reach = self.beam.radius + self.beam.half_of(instance.object.class().width);
        let reach = self.best.map_or(reach, |best| reach.min(best.contact.gap));
        self.beam.misses([from.at, to.at, to.at], reach)
    }

    /// Considers what is drawn of a part. Returns whether it is the new best.
    fn consider(&mut self, instance: &Instance<'a>, primitive: &Primitive, part: Part) -> bool {
        let Beam { camera, centre, .. } = self.beam;
        if self.is_far(instance, part) {
            return false;
        }
        let (reach, frustum) = self.beam.around(instance.object.class().width);
        let mut nearest = Nearest::new(camera, *centre);
        let part = if self.kind == SnapKind::Edge { &part[..] } else { &part[..1] };
        _ = instance.trim(part, &frustum, primitive.id, &mut |piece| nearest.offer(piece));
        let Some(spot) = nearest.within(reach) else { return false };
        let found = instance.intersection_beside(camera, primitive, spot);
        let wins = self.best.as_ref().is_none_or(|best| rank(&found) < rank(best))
            && !instance.is_culled(camera, primitive)
            && !self.context.is_occluded(camera, &found);
        if wins {
            self.best = Some(found);
        }
        wins
    }
}

impl<'a> BeamVisitor<'a> for NearestPlace<'_, 'a> {
    fn reach(&self, class: &Class) -> Option<f64> {
        let has_places =
            class.kind.arity() > 1 || (class.kind, self.kind) == (Kind::Point, SnapKind::Vertex);
        has_places
            .then(|| self.best.map_or(self.beam.radius, |it| it.contact.gap.min(self.beam.radius)))
    }

    fn primitive(&mut self, instance: &Instance<'a>, primitive: &Primitive) -> bool {
        if !instance.is_proper(primitive) {
            return false;
        }
        if self.kind != SnapKind::Vertex {
            let sides = Side::all_of(primitive, instance.kind);
            let near: SmallVec<[_; 3]> =
                sides.filter(|it| !self.is_far(instance, self.part(instance, it))).collect();
            self.sides.extend(near);
            return false;
        }
        let corners = instance.corners(primitive).into_iter().take(instance.kind.arity());
        corners.fold(false, |wins, corner| self.consider(instance, primitive, [corner; 2]) | wins)
    }

    /// The triangles at a side in reach are all in reach themselves, so no adjacency is kept.
    fn finish(&mut self, instance: &Instance<'a>) -> bool {
        let (mut sides, mut wins) = (std::mem::take(&mut self.sides), false);
        sides.sort_unstable_by_key(|side| (side.key, side.primitive.id));
        for group in sides.chunk_by(|a, b| a.key == b.key) {
            let is_edge = is_edge(group, instance, self.crease_angle);
            for side in group.iter().filter(|_| is_edge) {
                wins |= self.consider(instance, &side.primitive, self.part(instance, side));
            }
        }
        wins
    }
}

fn rank(found: &Intersection) -> (f64, f64, ObjectId, u32, [f64; 3]) {
    let contact = &found.contact;
    (contact.gap, denoise(contact.distance), found.id, found.primitive.id, contact.spot.at.into())
}
