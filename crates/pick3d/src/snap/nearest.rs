//! The nearest unhidden vertex, midpoint or edge of the primitives themselves.

use super::places::{Contest, Place};
use super::query::{SnapKind, SnapQuery};
use crate::accel::Class;
use crate::instance::Instance;
use crate::intersect::SurfacePoint;
use crate::math::sort_by;
use crate::mesh::{Joiner, Primitive};
use crate::topology::{Side, each_group};
use crate::traverse::{BeamVisitor, Context};
use crate::view::Beam;
use crate::{Edges, Kind, Role};

pub(super) fn snap<'a>(context: &Context<'a>, beam: &Beam, query: &SnapQuery) -> Option<Place<'a>> {
    let kinds = [SnapKind::Vertex, SnapKind::Midpoint, SnapKind::Edge];
    kinds.into_iter().filter(|&kind| query.wants(kind)).find_map(|kind| {
        let contest = Contest { context, beam, best: None };
        let mut nearest = NearestPlace { contest, kind, edges: query.edges(), sides: Vec::new() };
        context.gather(beam, &mut nearest);
        nearest.contest.best
    })
}

struct NearestPlace<'c, 'a> {
    contest: Contest<'c, 'a>,
    kind: SnapKind,
    edges: Edges,
    /// The sides in reach of the instance that is being visited.
    sides: Vec<Side>,
}

impl NearestPlace<'_, '_> {
    /// The part of a side that this kind snaps to: its ends, or its middle twice.
    fn part(&self, instance: &Instance, side: &Side) -> [SurfacePoint; 2] {
        let [from, to] = instance.ends(side);
        let (at, coords) = (from.at.midpoint(to.at), from.coords.midpoint(to.coords));
        if self.kind == SnapKind::Midpoint { [SurfacePoint { at, coords }; 2] } else { [from, to] }
    }
}

impl<'a> BeamVisitor<'a> for NearestPlace<'_, 'a> {
    fn reach(&self, class: &Class) -> Option<f64> {
        let has_places =
            class.kind.arity() > 1 || (class.kind, self.kind) == (Kind::Point, SnapKind::Vertex);
        Some(self.contest.reach(self.kind).filter(|_| has_places)?.min(self.contest.beam.radius))
    }

    /// A side that a blocker carries on from is no boundary.
    fn also(&self) -> Role {
        if self.kind == SnapKind::Vertex { Role::Target } else { Role::Blocker }
    }

    /// The other sides along one in reach must be found too, and they may be off by rounding.
    fn margin(&self) -> f64 {
        if self.kind == SnapKind::Vertex { 0.0 } else { Beam::MARGIN }
    }

    fn primitive(&mut self, instance: &Instance<'a>, primitive: &Primitive) -> bool {
        if !instance.is_proper(primitive) {
            return false;
        } else if self.kind == SnapKind::Vertex {
            let corners = instance.corners(primitive).into_iter().take(instance.kind.arity());
            let offer =
                |corner| self.contest.offer(self.kind, instance, primitive, &[corner]).is_some();
            return corners.map(offer).fold(false, |any, wins| any | wins);
        }
        let Beam { radius, .. } = self.contest.beam;
        let width = self.contest.beam.half_of(instance.object.class().width);
        let reach =
            self.contest.reach(self.kind).unwrap_or(0.0).min(radius + width) + self.margin();
        for side in
            (0..Side::count(instance.kind)).map(|first| Side { primitive: *primitive, first })
        {
            let [from, to] = self.part(instance, &side);
            if !self.contest.beam.misses([from.at, to.at, to.at], reach) {
                self.sides.push(side);
            }
        }
        false
    }

    /// The triangles at a side in reach are all in reach themselves, so no adjacency is kept.
    fn finish(&mut self, instance: &Instance<'a>) -> bool {
        let (mut sides, mut wins) = (std::mem::take(&mut self.sides), false);
        if sides.is_empty() {
            return false;
        }
        sort_by(&mut sides, |a, b| a.number().cmp(&b.number()));
        let mut joiner = Joiner::new(instance.object.mesh().join_tolerance(), 3 * sides.len());
        let mut pairs = Vec::with_capacity(sides.len());
        sides.retain(|side| {
            let joined @ [a, b, c] =
                side.primitive.wide_corners().map(|corner| joiner.join(corner));
            // The neighbours of a triangle that has collapsed meet each other.
            let is_whole = instance.kind == Kind::Segment || (a != b && b != c && c != a);
            pairs.extend(is_whole.then(|| side.corners().map(|corner| joined[corner])));
            is_whole
        });
        each_group(&pairs, joiner.points.len(), &mut |group| {
            let group = group.iter().map(|&place| sides[place as usize]);
            if !self.edges.include(instance.kind, group.clone(), &instance.transform) {
                return;
            }
            let edge = group.clone().next().map(|lowest| lowest.number());
            for side in group.filter(|side| instance.role_of(side.primitive.id) == Role::Target) {
                let part = self.part(instance, &side);
                let part = if self.kind == SnapKind::Edge { &part[..] } else { &part[..1] };
                if let Some(place) = self.contest.offer(self.kind, instance, &side.primitive, part)
                {
                    (place.edge, wins) = (edge, true);
                }
            }
        });
        wins
    }
}
