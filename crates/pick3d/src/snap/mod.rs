//! Snapping to vertices, edges and faces.

mod edges;
mod query;

use std::cell::LazyCell;

pub use query::{Snap, SnapKind, SnapQuery};

use crate::geometry::Primitive;
use crate::intersect::{Corner, Find, Nearest, Placed};
use crate::math::denoise;
use crate::pick::Gatherer;
use crate::query::Beam;
use crate::{Filter, Kind, Object, ObjectId, Query, Role, Scene};

impl Scene {
    /// The first kind with an unhidden place in reach, and of those the nearest on screen.
    ///
    /// It looks only at what is near the pointer, so it is fit for every pointer move.
    pub fn snap(&self, query: &SnapQuery) -> Option<Snap> {
        let SnapQuery { query: pointer, crease_angle, .. } = query;
        pointer.ray().filter(|_| *crease_angle >= 0.0)?;
        let shortlist = self.shortlist(pointer);
        let pointer = &pointer.with_filter(pointer.filter.among(shortlist.as_ref()));
        let (beam, filter) = (&pointer.beam(), &pointer.filter);
        let edges = LazyCell::new(|| edges::in_reach(self, beam, filter, *crease_angle));
        let kinds = [SnapKind::Vertex, SnapKind::Midpoint, SnapKind::Edge, SnapKind::Face];
        kinds.into_iter().filter(|&kind| query.wants(kind)).find_map(|kind| {
            let mut contest = Contest { scene: self, beam, filter, best: None };
            match kind {
                SnapKind::Vertex => self.gather(beam, filter, &mut contest),
                SnapKind::Face => return self.snap_to_face(pointer),
                _ => edges
                    .iter()
                    .for_each(|side| side.enter(&mut contest, kind == SnapKind::Midpoint)),
            }
            contest.best.map(|find| snap(kind, &find, beam.halo(find.object)))
        })
    }

    fn snap_to_face(&self, pointer: &Query) -> Option<Snap> {
        let surfaces = |id, object: &Object| match object.geometry().kind().is_surface() {
            true => pointer.filter.role(id, object),
            false => Role::Absent,
        };
        let query = pointer.with_filter(pointer.filter.with_roles(&surfaces));
        self.best(&query).map(|find| snap(SnapKind::Face, &find, 0.0))
    }
}

fn snap(kind: SnapKind, find: &Find, halo: f64) -> Snap {
    let hit = find.hit();
    Snap {
        kind,
        object: hit.object,
        tag: hit.tag,
        primitive: hit.primitive,
        position: hit.position,
        distance: hit.distance,
        pixel_distance: (hit.pixel_distance - halo).max(0.0),
    }
}

/// Keeps the nearest unhidden place. Its gap is measured to the geometry, whatever its width.
struct Contest<'c, 'a> {
    scene: &'a Scene,
    beam: &'c Beam,
    filter: &'c Filter<'a>,
    best: Option<Find<'a>>,
}

impl<'a> Contest<'_, 'a> {
    /// Enters what is drawn of a spot or a stretch on a primitive. Returns whether it leads.
    fn enter(&mut self, placed: &Placed<'a>, primitive: &Primitive, part: &[Corner]) -> bool {
        let Beam { lens, centre, .. } = self.beam;
        let (reach, frustum) = self.beam.around(placed.object);
        let mut nearest = Nearest::new(lens, *centre);
        _ = placed.trim(part, &frustum, primitive, &mut |piece| nearest.offer(piece));
        let Some(spot) = nearest.within(reach) else { return false };
        let find = placed.find_beside(lens, primitive, spot);
        let leads = self.best.as_ref().is_none_or(|best| rank(&find) < rank(best))
            && placed.is_proper(primitive)
            && !placed.is_culled(lens, primitive)
            && !self.scene.hides(lens, self.filter, &find);
        if leads {
            self.best = Some(find);
        }
        leads
    }
}

fn rank(find: &Find) -> (f64, f64, ObjectId, u32, [f64; 3]) {
    let contact = &find.contact;
    (contact.gap, denoise(contact.distance), find.id, find.primitive.id, contact.spot.at.into())
}

/// Gathers vertices.
impl<'a> Gatherer<'a> for Contest<'_, 'a> {
    fn reach(&self, beam: &Beam, object: &Object) -> Option<f64> {
        let to_beat = self.best.map_or(f64::INFINITY, |best| best.contact.gap);
        (object.geometry().kind() != Kind::Sphere).then_some(beam.radius.min(to_beat))
    }

    fn offer(&mut self, _: &Beam, placed: &Placed<'a>, primitive: &Primitive) -> bool {
        let corners = placed.corners(primitive).into_iter().take(placed.kind.arity());
        corners.fold(false, |leads, corner| self.enter(placed, primitive, &[corner]) | leads)
    }
}
