//! The primitives that an area takes, hidden or not.

use fixedbitset::{Block, FixedBitSet};
use glam::DVec2;

use super::area_test::{AreaTest, Containment};
use super::outline::Overlap;
use crate::accel::Classify;
use crate::bvh::{LEAF_SIZE, Leaf};
use crate::math::{Flow, Rect, stop_if};
use crate::mesh::Primitive;
use crate::simd::{inlined, with_avx};
use crate::volume::Volume;
use crate::{Cull, Kind};

impl AreaTest<'_, '_> {
    /// The primitives that touch the area, or that it encloses. With none, it has no length.
    pub fn primitives(&self, enclosed: bool) -> FixedBitSet {
        let mut inside = Inside { test: self, enclosed, taken: Some(FixedBitSet::new()) };
        self.visit_touched(&mut |leaf, flags| with_avx(inlined!(|| inside.leaf(leaf, flags))));
        inside.taken.unwrap_or_default()
    }

    /// Whether any of the object is drawn in the area.
    pub fn is_touched(&self) -> bool {
        let mut inside = Inside { test: self, enclosed: false, taken: None };
        self.visit_touched(&mut |leaf, flags| inside.leaf(leaf, flags)) || self.caps_touch()
    }

    /// Whether any of the object is drawn outside the area.
    pub fn sticks_out(&self) -> bool {
        self.any_outside(&mut |primitive, escapes| escapes(primitive)) || self.caps_stick_out()
    }

    /// Offers the primitives that may be drawn outside the area, with the test of whether they are.
    pub fn any_outside(&self, test: &mut dyn FnMut(&Primitive, Escapes) -> bool) -> bool {
        let classify: Classify =
            &|aabb, parent| self.classify(aabb, parent, |it| it.inside != Overlap::Full);
        self.visit(&Volume::EVERYTHING, classify, &mut |leaf, flags| {
            let escapes =
                |it: &Primitive| classify(&|| self.aabb(it), flags).is_some() && self.escapes(it);
            stop_if(leaf.primitives().any(|it| test(&it, &escapes)))
        })
    }
}

type Escapes<'e> = &'e dyn Fn(&Primitive) -> bool;

/// Takes the primitives that are drawn in the area.
struct Inside<'t, 'a> {
    test: &'t AreaTest<'t, 'a>,
    enclosed: bool,
    /// Without a set, it breaks off at the first.
    taken: Option<FixedBitSet>,
}

/// A vertex on screen, and whether it is in the area.
type Vertex = (DVec2, bool);

impl Inside<'_, '_> {
    #[inline(always)]
    fn take(&mut self, mut ids: impl Iterator<Item = u32>) -> Flow {
        let Some(taken) = &mut self.taken else { return stop_if(ids.next().is_some()) };
        if taken.is_empty() {
            *taken = FixedBitSet::with_capacity(self.test.instance.object.mesh().count);
        }
        let words = taken.as_mut_slice();
        ids.for_each(|id| words[(id / Block::BITS) as usize] |= 1 << (id % Block::BITS));
        Flow::Continue(())
    }

    /// Decides a plain primitive that no plane cuts, mostly by its vertices alone.
    #[inline(always)]
    fn takes_uncut(&self, [a, b, c]: [Vertex; 3], primitive: impl Fn() -> Primitive) -> bool {
        let AreaTest { outline, instance, camera, .. } = self.test;
        let overlap = inlined!(|| outline.overlap(&Rect::around(&[a.0, b.0, c.0])));
        let is_drawn = || instance.cull == Cull::None || !instance.is_culled(camera, &primitive());
        match (self.enclosed, a.1 | b.1 | c.1, a.1 & b.1 & c.1) {
            (false, true, _) => is_drawn(),
            (false, false, _) => overlap() != Overlap::None && self.takes(&primitive()),
            (true, _, false) => false,
            (true, _, true) if outline.is_convex() || overlap() == Overlap::Full => is_drawn(),
            (true, _, true) => self.takes(&primitive()),
        }
    }

    fn takes(&self, primitive: &Primitive) -> bool {
        self.test.touch(primitive).is_some() && !(self.enclosed && self.test.escapes(primitive))
    }

    /// Decides any primitive, by its box where that is enough.
    fn takes_any(&self, primitive: &Primitive, parent: u8) -> bool {
        let AreaTest { instance, camera, is_plain, .. } = self.test;
        self.test.touched(&|| self.test.aabb(primitive), parent).is_some_and(|flags| {
            let is_whole = *is_plain && flags == Containment::WITHIN.flags();
            if is_whole { !instance.is_culled(camera, primitive) } else { self.takes(primitive) }
        })
    }

    #[inline(always)]
    fn leaf(&mut self, leaf: &Leaf, flags: u8) -> Flow {
        let (AreaTest { instance, outline, is_plain, .. }, known) =
            (self.test, Containment::from_flags(flags));
        let is_uncut = *is_plain && known.kept == Overlap::Full;
        if is_uncut && known.inside == Overlap::Full && instance.cull == Cull::None {
            return self.take(leaf.ids());
        }
        let by_vertices =
            is_uncut && known.inside != Overlap::Full && instance.kind != Kind::Sphere;
        let mut vertices = [(DVec2::ZERO, false); LEAF_SIZE];
        for (vertex, position) in vertices.iter_mut().zip(leaf.vertices()).filter(|_| by_vertices) {
            let point = self.test.screen(position);
            *vertex = (point, outline.contains(point));
        }
        for (slot, id) in leaf.ids().enumerate() {
            let [a, b, c] = leaf.vertices_of(slot);
            let corners = [vertices[a], vertices[b], vertices[c]];
            let is_taken = match by_vertices {
                true => self.takes_uncut(corners, || leaf.primitive(slot)),
                false => self.takes_any(&leaf.primitive(slot), flags),
            };
            if is_taken {
                self.take([id].into_iter())?;
            }
        }
        Flow::Continue(())
    }
}
