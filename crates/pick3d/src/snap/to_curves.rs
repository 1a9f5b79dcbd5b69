//! The best place on the curves near a pointer.
//!
//! One traversal gathers the edges in reach, and settles the corners as it goes, so that what hides
//! one corner can cull the objects behind it. The other kinds are then tried in turn.

use std::cell::RefCell;
use std::sync::Arc;

use glam::DVec3;

use super::crossings::{Line, crossings};
use super::places::{Contest, Place};
use super::query::{SnapKind, SnapQuery};
use crate::accel::Class;
use crate::curves::{CurveSet, CutCurve, Measure, Placed, cut_curves};
use crate::instance::{Instance, Spot};
use crate::intersect::{Nearest, SurfacePoint};
use crate::math::{Transform, sort_numbers, stop_if};
use crate::mesh::Primitive;
use crate::traverse::Context;
use crate::view::Beam;
use crate::volume::{Region, Volume};
use crate::{Cull, Curve, Kind, Role, Scene};

/// An object whose curves may be in reach.
struct Owner<'a> {
    instance: Instance<'a>,
    set: Arc<CurveSet>,
    /// Their numbers follow the set's.
    cuts: Vec<CutCurve>,
}

/// An edge in reach, on one of the primitives that draw it.
struct Near {
    owner: usize,
    curve: u32,
    /// Its place in its curve.
    place: u32,
    is_last: bool,
    primitive: Primitive,
    ends: [SurfacePoint; 2],
    /// The start of the edge before it.
    before: Option<DVec3>,
    edge: Option<u32>,
}

struct Search<'c, 'a> {
    scene: &'a Scene,
    query: &'c SnapQuery<'c>,
    angle: f64,
    contest: Contest<'c, 'a>,
    owners: Vec<Owner<'a>>,
    near: Vec<Near>,
}

pub(super) fn snap<'a>(
    scene: &'a Scene,
    context: &Context<'a>,
    beam: &Beam,
    query: &SnapQuery,
    angle: f64,
) -> Option<Place<'a>> {
    let contest = Contest { context, beam, best: None };
    let search =
        RefCell::new(Search { scene, query, angle, contest, owners: Vec::new(), near: Vec::new() });
    let region = |class: &Class| search.borrow().region(class);
    context
        .each_target(&region, &mut |instance, volume| search.borrow_mut().visit(instance, volume));
    let mut search = search.into_inner();
    for kind in SnapKind::BY_PREFERENCE.into_iter().filter(|&kind| query.wants(kind)) {
        match kind {
            _ if search.contest.best.is_some() => break,
            SnapKind::Intersection => search.try_crossings(),
            SnapKind::Centre => search.try_centres(),
            SnapKind::Vertex | SnapKind::Face => {}
            _ => (0..search.near.len()).for_each(|near| search.try_on_edge(kind, near)),
        }
    }
    search.prefer_seen_curve();
    search.contest.best
}

impl<'a> Owner<'a> {
    /// A cut is trimmed already, and rounding must not let its own plane clip it. A cap draws the
    /// outline whichever way the sides face.
    fn for_cuts(&self) -> Instance<'a> {
        let cull = if self.instance.has_caps() { Cull::None } else { self.instance.cull };
        Instance { clips: [None, None], cull, ..self.instance }
    }

    fn placed(&self) -> Placed<'_, '_> {
        Placed { set: &self.set, instance: &self.instance }
    }

    fn cut(&self, curve: u32) -> Option<&CutCurve> {
        self.cuts.get(curve.checked_sub(self.set.len())? as usize)
    }

    fn measure(&self, curve: u32) -> &Measure {
        self.cut(curve).map_or_else(|| self.set.measure(curve), |cut| &cut.measure)
    }

    fn curve(&self, number: u32) -> Curve {
        self.cut(number)
            .map_or_else(|| self.placed().curve(number), |it| it.curve(&self.instance, number))
    }
}

impl<'c, 'a> Search<'c, 'a> {
    fn region(&self, class: &Class) -> Option<Region<'c>> {
        let (beam, reach) = (self.contest.beam, self.contest.reach(SnapKind::Vertex)?);
        let has_places = class.kind.arity() > 1
            || (class.kind == Kind::Point && self.query.wants(SnapKind::Vertex));
        let radius = reach.min(beam.radius + beam.half_of(class.width)) + Beam::MARGIN;
        has_places.then(|| Region::Window(&beam.camera, beam.square(radius)))
    }

    /// Returns whether the reach has shrunk.
    fn visit(&mut self, instance: &Instance<'a>, volume: &mut Volume) -> bool {
        let (context, before) = (self.contest.context, self.contest.reach(SnapKind::Vertex));
        if instance.kind == Kind::Point {
            context.each_primitive(instance, Role::Target, volume, |point, _| {
                self.contest.offer(
                    SnapKind::Vertex,
                    instance,
                    point,
                    &instance.corners(point)[..1],
                );
            });
        } else {
            let (set, first) = (self.scene.curve_set(instance, self.angle), self.near.len());
            let owner =
                Owner { instance: *instance, set, cuts: cut_curves(context, instance, self.angle) };
            if owner.set.len() == 0 && owner.cuts.is_empty() {
                return false;
            }
            self.gather(&owner);
            self.owners.push(owner);
            for near in (first..self.near.len()).filter(|_| self.query.wants(SnapKind::Vertex)) {
                self.try_on_edge(SnapKind::Vertex, near);
            }
        }
        self.contest.reach(SnapKind::Vertex) != before
    }

    fn gather(&mut self, of @ Owner { instance, set, cuts }: &Owner) {
        let (Contest { context, beam, .. }, owner) = (self.contest, self.owners.len());
        // Once there is a corner, only a nearer corner can win.
        let full = beam.radius + beam.half_of(instance.object.class().width);
        let reach = self.contest.reach(SnapKind::Vertex).unwrap_or(0.0).min(full) + Beam::MARGIN;
        let is_near = |[from, to]: [DVec3; 2]| !beam.misses([from, to, to], reach);
        let ends = |edge| {
            set.ends(edge).map(|end| instance.transform.vector(end) + instance.transform.offset)
        };
        let (mut edges, region) = (Vec::new(), Region::Window(&beam.camera, beam.square(reach)));
        if set.len() > 0 {
            context.each_of(&set.searchable()[0], &instance.transform, region, &mut |it| {
                edges.push(it)
            });
        }
        // The index's order must not show in the answer.
        sort_numbers(&mut edges);
        let has_corner = self.contest.best.is_some();
        for edge in edges {
            let curve = set.curve_of(edge);
            let (all, is_closed) = (set.edges_of(curve), set.measure(curve).is_closed);
            let is_end = !is_closed && (edge == all.start || edge + 1 == all.end);
            if (has_corner && !is_end) || !is_near(ends(edge)) {
                continue;
            }
            let before =
                if edge > all.start { Some(edge - 1) } else { is_closed.then_some(all.end - 1) };
            let (place, is_last) = (edge - all.start, edge + 1 == all.end && !is_closed);
            let (before, number) = (before.map(|it| ends(it)[0]), set.sides(edge).first().copied());
            let placed = of.placed();
            let drawn = placed
                .stretches(edge)
                .filter(|it| !instance.is_culled(&beam.camera, &it.0.primitive));
            // Only a mask can draw one side of an edge and not the next.
            for (side, ends) in
                drawn.take(if instance.object.alpha_mask().is_some() { usize::MAX } else { 1 })
            {
                self.near.push(Near {
                    owner,
                    curve,
                    place,
                    is_last,
                    primitive: side.primitive,
                    ends,
                    before,
                    edge: number,
                });
            }
        }
        for (curve, CutCurve { stretches, measure }) in (set.len()..).zip(cuts) {
            for (place, stretch) in
                stretches.iter().enumerate().filter(|it| is_near(it.1.ends.map(|end| end.at)))
            {
                let before =
                    stretches[..place].last().or(stretches.last().filter(|_| measure.is_closed));
                let (before, is_last) = (
                    before.map(|it| it.ends[0].at),
                    place + 1 == stretches.len() && !measure.is_closed,
                );
                let (primitive, place) =
                    (instance.object.mesh().view().get(stretch.primitive), place as u32);
                self.near.push(Near {
                    owner,
                    curve,
                    place,
                    is_last,
                    primitive,
                    ends: stretch.ends,
                    before,
                    edge: None,
                });
            }
        }
    }

    fn try_on_edge(&mut self, kind: SnapKind, near: usize) {
        let Near { owner, curve, place, is_last, ends: [from, to], before, .. } = self.near[near];
        let (Owner { instance, .. }, measure) =
            (&self.owners[owner], self.owners[owner].measure(curve));
        let spots = match kind {
            SnapKind::Vertex => [before.is_none().then_some(0.0), is_last.then_some(1.0)],
            SnapKind::Midpoint => [
                (!measure.is_closed && measure.middle.0 == place).then_some(measure.middle.1),
                None,
            ],
            SnapKind::Perpendicular => {
                let Some(point) = self.query.settings.from else { return };
                let (spoke, step) = (point - instance.origin - from.at, to.at - from.at);
                let along = spoke.dot(step) / step.length_squared();
                // Where a polygon turns away from the point, the foot is on the vertex between two edges.
                let is_past = before.is_some_and(|before| spoke.dot(from.at - before) > 0.0);
                [
                    (0.0..=1.0).contains(&along).then_some(along),
                    (along < 0.0 && is_past).then_some(0.0),
                ]
            }
            _ => return self.offer(kind, near, &[from, to]),
        };
        spots
            .into_iter()
            .flatten()
            .for_each(|along| self.offer(kind, near, &[from.lerp(&to, along)]));
    }

    fn offer(&mut self, kind: SnapKind, near: usize, part: &[SurfacePoint]) {
        let Near { owner, curve, primitive, edge, .. } = &self.near[near];
        let owner = &self.owners[*owner];
        let instance = if edge.is_some() { &owner.instance } else { &owner.for_cuts() };
        if let Some(place) = self.contest.offer(kind, instance, primitive, part) {
            let is_on_one = !matches!(kind, SnapKind::Vertex | SnapKind::Intersection);
            (place.edge, place.curve) =
                (edge.filter(|_| is_on_one), is_on_one.then(|| owner.curve(*curve)));
        }
    }

    /// Curves that meet at a corner tie there. One that is hidden but for that corner must not be named.
    fn prefer_seen_curve(&mut self) -> Option<()> {
        let best = self.contest.best.filter(|it| it.kind == SnapKind::Edge)?;
        let (Contest { context, beam: Beam { camera, .. }, .. }, corner) =
            (self.contest, best.found.contact.spot.at);
        // Each edge that ends there, with that end, and whether it is seen a pixel further on.
        let meets = |(number, near): (usize, &Near)| {
            let (instance, [from, to]) = (&self.owners[near.owner].instance, near.ends);
            let is_there = |end: &SurfacePoint| end.at.distance(corner) <= best.found.uncertainty();
            let [end, other] = [[from, to], [to, from]].into_iter().find(|it| is_there(&it[0]))?;
            let along = camera.screen(end.at).distance(camera.screen(other.at)).recip().min(0.5);
            let beside = instance.intersection_at(&near.primitive, end.lerp(&other, along));
            let is_seen = !context.is_occluded(camera, &beside.spot());
            let is_best = (instance.id, Some(near.curve))
                == (best.found.id, best.curve.map(|curve| curve.number));
            Some((number, end, is_seen, is_best))
        };
        let meeting: Vec<_> = self.near.iter().enumerate().filter_map(meets).collect();
        let is_hidden = meeting.iter().any(|it| it.3) && !meeting.iter().any(|it| it.2 && it.3);
        let &(near, end, ..) = meeting.iter().find(|it| is_hidden && it.2)?;
        self.contest.best = None;
        self.offer(SnapKind::Edge, near, &[end]);
        self.contest.best.get_or_insert(best);
        Some(())
    }

    fn try_crossings(&mut self) {
        let line = |near: &Near| {
            let noise = self.owners[near.owner]
                .instance
                .object
                .transform
                .uncertainty(near.primitive.magnitude());
            Line { curve: (near.owner, near.curve), ends: near.ends.map(|end| end.at), noise }
        };
        let lines: Vec<_> = self.near.iter().map(line).collect();
        let found = crossings(&lines, &self.contest.beam.camera.depth());
        let spot = |&(near, along): &(usize, f64)| {
            self.near[near].ends[0].lerp(&self.near[near].ends[1], along)
        };
        let is_drawn = |it: &(usize, f64)| {
            let Near { owner, primitive, edge, .. } = &self.near[it.0];
            edge.is_none() || self.owners[*owner].instance.keeps(primitive, &spot(it))
        };
        let drawn = found.as_chunks::<2>().0.iter().filter(|both| both.iter().all(is_drawn));
        let spots: Vec<_> = drawn.flatten().map(|it| (it.0, spot(it))).collect();
        spots
            .into_iter()
            .for_each(|(near, spot)| self.offer(SnapKind::Intersection, near, &[spot]));
    }

    fn try_centres(&mut self) {
        let Self { scene, angle, contest: Contest { context, beam, .. }, .. } = *self;
        let (mut owners, origin) = (std::mem::take(&mut self.owners), beam.camera.origin);
        let widest = scene.index().groups().map(|it| it.class.width).fold(0.0, f64::max);
        let mut slots = Vec::new();
        if let Some(outliers) = scene.outlying_centres(angle, context.filter)
            && let Some(spheres) = &outliers.spheres
        {
            let window = beam.square(beam.radius + beam.half_of(widest) + Beam::MARGIN);
            let (region, world) =
                (Region::Window(&beam.camera, window), &Transform::translation(-origin));
            context.each_of(spheres, world, region, &mut |it| {
                slots.push(outliers.list[it as usize].0)
            });
        }
        for slot in slots {
            if let Some((id, object)) = scene.in_slot(slot)
                && context.filter.role(id, object) == Role::Target
                && !owners.iter().any(|it| it.instance.id == id)
            {
                let instance = Instance::new(id, object, origin, context.filter);
                let (set, cuts) =
                    (scene.curve_set(&instance, angle), cut_curves(context, &instance, angle));
                owners.push(Owner { instance, set, cuts });
            }
        }
        for owner @ Owner { instance, set, cuts } in &owners {
            let (placement, mut circles) = (set.placement(&instance.transform), Vec::new());
            if !set.circles.is_empty() {
                let reach =
                    beam.radius + beam.half_of(instance.object.class().width) + Beam::MARGIN;
                let region = Region::Window(&beam.camera, beam.square(reach));
                context.each_of(&set.searchable()[1], &placement, region, &mut |it| {
                    circles.push(set.circles[it as usize])
                });
            }
            sort_numbers(&mut circles);
            circles.into_iter().for_each(|curve| _ = self.try_centre(owner, curve, &placement));
            for curve in set.len()..set.len() + cuts.len() as u32 {
                self.try_centre(owner, curve, &Transform::translation(DVec3::ZERO));
            }
        }
        self.owners = owners;
    }

    /// A centre counts if any of its curve is drawn. `placement` takes it to the camera's origin.
    fn try_centre(&mut self, owner: &Owner<'a>, number: u32, placement: &Transform) -> Option<()> {
        let (instance, beam @ Beam { camera, .. }) = (&owner.instance, self.contest.beam);
        let fit = owner.measure(number).circle.as_deref()?;
        let at = placement.vector(fit.centre) + placement.offset;
        let mut nearest = Nearest::new(camera, beam.centre);
        _ = nearest.offer(&[SurfacePoint { at, coords: DVec3::X }]);
        let is_in_view = camera.is_in_range(at);
        let near =
            nearest.within(beam.around(instance.object.class().width).0).filter(|_| is_in_view)?;

        let (view, placed) = (instance.object.mesh().view(), owner.placed());
        let faces = |primitive: &Primitive| !instance.is_culled(camera, primitive);
        let primitive = match owner.cut(number) {
            Some(cut) => {
                let mut sides = cut.stretches.iter().map(|it| view.get(it.primitive));
                sides.find(|side| !owner.for_cuts().is_culled(camera, side))?
            }
            None => {
                let sides = owner.set.edges_of(number).flat_map(|edge| placed.stretches(edge));
                let mut facing =
                    sides.map(|(side, ends)| (side.primitive, ends)).filter(|it| faces(&it.0));
                facing
                    .find(|(of, ends)| {
                        instance.trim(ends, &[], of.id, &mut |_| stop_if(true)).is_break()
                    })?
                    .0
            }
        };
        let (found, curve) =
            (instance.intersection_beside(camera, &primitive, near), owner.curve(number));
        let uncertainty = found.spot().uncertainty + fit.error * placement.gain;
        // It lies on no primitive, so any may hide it.
        let spot = Spot {
            position: curve.circle?.centre.into(),
            uncertainty,
            owner: (found.id, u32::MAX - 1),
            ..found.spot()
        };
        self.contest.enter(SnapKind::Centre, found, spot)?.curve = Some(curve);
        Some(())
    }
}
