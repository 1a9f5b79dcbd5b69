//! A place to snap to, and the contest between places.

use glam::DVec3;

use super::query::{Snap, SnapKind};
use crate::instance::{Instance, Intersection, Spot};
use crate::intersect::{Nearest, SurfacePoint};
use crate::math::denoise;
use crate::mesh::Primitive;
use crate::traverse::Context;
use crate::view::Beam;
use crate::{Curve, Hit, ObjectId};

/// Its gap is to the geometry, whatever its width.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub kind: SnapKind,
    pub found: Intersection<'a>,
    /// A centre lies on no primitive.
    pub position: DVec3,
    pub edge: Option<u32>,
    pub curve: Option<Curve>,
}

impl<'a> Place<'a> {
    pub fn new(kind: SnapKind, found: Intersection<'a>) -> Self {
        Self { kind, found, position: found.position(), edge: None, curve: None }
    }

    pub fn snap(&self, beam: &Beam) -> Snap {
        let Self { kind, found, position, edge, curve } = *self;
        let Hit { object, tag, primitive, feature, distance, .. } = found.hit(0.0);
        let corner = DVec3::AXES.iter().position(|&it| it == found.contact.spot.coords);
        let vertex = primitive.zip(corner).filter(|_| kind == SnapKind::Vertex);
        let vertex = vertex.map(|(id, corner)| found.object.mesh().view().vertices(id)[corner]);
        let width = found.object.width_of(found.primitive.id);
        let pixel_distance = (found.contact.gap - beam.half_of(width)).max(0.0);
        let position = position.into();
        Snap {
            kind,
            object,
            tag,
            primitive,
            feature,
            vertex,
            edge,
            curve,
            position,
            distance,
            pixel_distance,
        }
    }
}

/// The lesser wins.
fn rank(kind: SnapKind, found: &Intersection) -> (usize, f64, f64, ObjectId, u32, [f64; 3]) {
    let contact = &found.contact;
    (
        kind.preference(),
        contact.gap,
        denoise(contact.distance),
        found.id,
        found.primitive.id,
        contact.spot.at.into(),
    )
}

/// Keeps the best unhidden place that it is offered.
#[derive(Clone, Copy)]
pub(super) struct Contest<'c, 'a> {
    pub context: &'c Context<'a>,
    pub beam: &'c Beam,
    pub best: Option<Place<'a>>,
}

impl<'a> Contest<'_, 'a> {
    /// The gap within which a place of some kind can still win, if it can.
    pub fn reach(&self, kind: SnapKind) -> Option<f64> {
        match &self.best {
            Some(best) if best.kind == kind => Some(best.found.contact.gap),
            Some(best) if best.kind.preference() < kind.preference() => None,
            _ => Some(f64::INFINITY),
        }
    }

    /// Whether a stretch, or one spot twice, surely cannot win.
    pub fn is_far(&self, kind: SnapKind, instance: &Instance, [from, to]: [DVec3; 2]) -> bool {
        let full = self.beam.radius + self.beam.half_of(instance.object.class().width);
        self.reach(kind).is_none_or(|reach| self.beam.misses([from, to, to], reach.min(full)))
    }

    /// Offers what is drawn of a spot or a stretch on a primitive. Returns it if it is the new best.
    pub fn offer(
        &mut self,
        kind: SnapKind,
        instance: &Instance<'a>,
        primitive: &Primitive,
        part: &[SurfacePoint],
    ) -> Option<&mut Place<'a>> {
        let Beam { camera, centre, .. } = self.beam;
        if self.is_far(kind, instance, [part[0].at, part[part.len() - 1].at]) {
            return None;
        }
        let (reach, frustum) = self.beam.around(instance.object.width_of(primitive.id));
        let mut nearest = Nearest::new(camera, *centre);
        _ = instance.trim(part, &frustum, primitive.id, &mut |piece| nearest.offer(piece));
        let found = instance.intersection_beside(camera, primitive, nearest.within(reach)?);
        (!instance.is_culled(camera, primitive)).then(|| self.enter(kind, found, found.spot()))?
    }

    /// Offers a place that is drawn and in reach.
    pub fn enter(
        &mut self,
        kind: SnapKind,
        found: Intersection<'a>,
        spot: Spot,
    ) -> Option<&mut Place<'a>> {
        let wins =
            self.best.as_ref().is_none_or(|best| rank(kind, &found) < rank(best.kind, &best.found))
                && !self.context.is_occluded(&self.beam.camera, &spot);
        wins.then(|| self.best.insert(Place { position: spot.position, ..Place::new(kind, found) }))
    }
}
