//! The primitives that an area takes, hidden or not.

use std::ops::ControlFlow;

use fixedbitset::FixedBitSet;
use glam::DVec2;

use super::exact::stop_if;
use super::outline::Share;
use super::outline::flat::Rect;
use super::subject::{Standing, Subject};
use crate::geometry::Primitive;
use crate::index::{Budget, LEAF_SIZE, Leaf, Sieve, Sweep};
use crate::math::Bounds;
use crate::{Cull, Kind};

impl Subject<'_> {
    /// The primitives that touch the area, or that it encloses. With none, it has no length.
    pub fn primitives(&self, enclosed: bool, budget: &Budget) -> FixedBitSet {
        let mut taking = Taking { subject: self, enclosed, taken: Some(FixedBitSet::new()) };
        _ = self.sweep(budget, &mut taking);
        taking.taken.unwrap_or_default()
    }

    /// Whether any of the object is drawn in the area.
    pub fn is_touched(&self, budget: &Budget) -> bool {
        let mut taking = Taking { subject: self, enclosed: false, taken: None };
        self.sweep(budget, &mut taking).is_break() || self.caps_touch(budget)
    }

    /// Whether any of the object is drawn outside the area.
    pub fn sticks_out(&self, budget: &Budget) -> bool {
        self.sweep(budget, &mut Escaping(self)).is_break() || self.caps_stick_out(budget)
    }
}

struct Taking<'s, 'a> {
    subject: &'s Subject<'a>,
    enclosed: bool,
    /// Without a set, the sweep breaks at the first.
    taken: Option<FixedBitSet>,
}

/// A vertex on screen, and whether it is in the area.
type Vertex = (DVec2, bool);

impl Taking<'_, '_> {
    #[inline]
    fn take(&mut self, ids: &[u32]) -> ControlFlow<()> {
        let Some(taken) = &mut self.taken else { return ControlFlow::Break(()) };
        if taken.is_empty() {
            *taken =
                FixedBitSet::with_capacity(self.subject.placed.object.geometry().primitive_count());
        }
        ids.iter().for_each(|&id| taken.insert(id as usize));
        ControlFlow::Continue(())
    }

    #[inline]
    fn take_if(&mut self, id: u32, is_taken: bool) -> ControlFlow<()> {
        if is_taken { self.take(&[id]) } else { ControlFlow::Continue(()) }
    }

    #[inline]
    fn vertex(&self, position: glam::Vec3) -> Vertex {
        let point = self.subject.screen(position);
        (point, self.subject.outline.contains(point))
    }

    /// Decides a plain primitive that no plane cuts, mostly by its vertices alone.
    #[inline]
    fn takes_uncut(&self, [a, b, c]: [Vertex; 3], primitive: impl Fn() -> Primitive) -> bool {
        let Subject { outline, placed, lens, .. } = self.subject;
        let share = || outline.share(&Rect::around(&[a.0, b.0, c.0]));
        let is_drawn =
            || placed.object.cull() == Cull::None || !placed.is_culled(lens, &primitive());
        match (self.enclosed, a.1 | b.1 | c.1, a.1 & b.1 & c.1) {
            (false, true, _) => is_drawn(),
            (false, false, _) => share() != Share::None && self.takes(&primitive()),
            (true, _, false) => false,
            (true, _, true) if outline.is_convex() || share() == Share::All => is_drawn(),
            (true, _, true) => self.takes(&primitive()),
        }
    }

    fn takes(&self, primitive: &Primitive) -> bool {
        self.subject.touch(primitive).is_some()
            && !(self.enclosed && self.subject.escapes(primitive))
    }
}

impl Sweep for Taking<'_, '_> {
    type Verdict = Standing;

    #[inline]
    fn judge(&self, bounds: &dyn Fn() -> Bounds, outer: Standing) -> Option<Standing> {
        self.subject.touched(bounds, outer)
    }

    fn sieve(&self) -> Option<Sieve> {
        self.subject.sieve(&self.subject.outline.bounds)
    }

    fn judges_each(&self, standing: Standing) -> bool {
        let Subject { placed, outline, is_plain, .. } = self.subject;
        // Otherwise a look at the vertices is quicker than one at the eight corners of their box.
        !is_plain
            || standing.kept != Share::All
            || placed.kind == Kind::Sphere
            || !outline.is_convex() && placed.kind != Kind::Point
    }

    fn primitive(&mut self, primitive: &Primitive, standing: Standing) -> ControlFlow<()> {
        let Subject { placed, lens, is_plain, .. } = self.subject;
        let is_taken = if !is_plain || standing.kept != Share::All {
            self.takes(primitive)
        } else if !primitive.is_proper(placed.kind) {
            false
        } else if standing.inside == Share::All {
            !placed.is_culled(lens, primitive)
        } else if placed.kind == Kind::Sphere {
            self.takes(primitive)
        } else {
            self.takes_uncut(primitive.corners.map(|corner| self.vertex(corner)), || *primitive)
        };
        self.take_if(primitive.id, is_taken)
    }

    #[inline]
    fn leaf(&mut self, leaf: &Leaf, standing: Standing) -> ControlFlow<()> {
        let is_uncut = self.subject.is_plain && standing.kept == Share::All;
        if is_uncut && standing.inside != Share::All {
            let mut vertices = [(DVec2::ZERO, false); LEAF_SIZE];
            for (vertex, position) in vertices.iter_mut().zip(leaf.vertices()) {
                *vertex = self.vertex(position);
            }
            leaf.ids().iter().enumerate().try_for_each(|(slot, &id)| {
                let corners = leaf.vertices_of(slot).map(|vertex| vertices[vertex]);
                self.take_if(id, self.takes_uncut(corners, || leaf.primitive(slot)))
            })
        } else if is_uncut && self.subject.placed.object.cull() == Cull::None {
            self.take(leaf.ids())
        } else {
            (0..leaf.count).try_for_each(|slot| self.primitive(&leaf.primitive(slot), standing))
        }
    }
}

/// Breaks at the first primitive that is drawn outside the area.
struct Escaping<'s, 'a>(&'s Subject<'a>);

impl Sweep for Escaping<'_, '_> {
    type Verdict = Standing;

    fn judge(&self, bounds: &dyn Fn() -> Bounds, outer: Standing) -> Option<Standing> {
        self.0
            .standing(&self.0.block(&bounds()), outer)
            .filter(|standing| standing.inside != Share::All)
    }

    fn primitive(&mut self, primitive: &Primitive, _: Standing) -> ControlFlow<()> {
        stop_if(self.0.escapes(primitive))
    }
}
