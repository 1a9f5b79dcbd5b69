//! The primitives that an area takes, hidden or not.

use fixedbitset::{Block, FixedBitSet};
use glam::{DVec2, Vec3};

use super::area_test::{AreaTest, Containment};
use super::outline::Overlap;
use super::rim::Rim;
use crate::accel::{Classify, WHOLE};
use crate::bvh::{LEAF_SIZE, Leaf};
use crate::math::{Flow, Rect, stop_if};
use crate::mesh::Primitive;
use crate::simd::{first_lanes, inlined, lanes, with_avx};
use crate::volume::{Axis, Volume};
use crate::{Cull, Kind};

impl AreaTest<'_, '_> {
    /// The primitives that touch the area, or that it encloses. With none, it has no length.
    pub fn primitives(&self, enclosed: bool) -> FixedBitSet {
        let mut inside = Inside { test: self, enclosed, taken: Some(FixedBitSet::new()), rim: None };
        let classify: Classify = &|aabb, parent| {
            let flags = self.touched(aabb, parent & !WHOLE)?;
            Some(if flags == Containment::WITHIN.flags() { flags | WHOLE } else { flags })
        };
        self.visit(self.volume, classify, &mut |leaf, flags| {
            with_avx(inlined!(|| inside.leaf(leaf, flags & !WHOLE)))
        });
        inside.taken.unwrap_or_default()
    }

    /// Whether any of the object is drawn in the area.
    pub fn is_touched(&self) -> bool {
        let mut inside = Inside { test: self, enclosed: false, taken: None, rim: None };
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
    /// It is made for the first leaf that needs it.
    rim: Option<Rim>,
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
        let AreaTest { instance, is_plain, .. } = self.test;
        if *is_plain && flags == Containment::WITHIN.flags() && instance.cull == Cull::None {
            return self.take(leaf.ids());
        }
        let taken = self.slots(leaf, flags);
        if taken == 0 { Flow::Continue(()) } else { self.take(lanes(taken).map(|slot| leaf.id(slot))) }
    }

    /// A bit for each primitive that is taken.
    #[inline(never)]
    fn slots(&mut self, leaf: &Leaf, flags: u8) -> u64 {
        let (AreaTest { instance, outline, camera, is_plain, .. }, known) =
            (self.test, Containment::from_flags(flags));
        let by_vertices = *is_plain
            && known == Containment { kept: Overlap::Full, inside: Overlap::Partial }
            && instance.kind != Kind::Sphere;
        let all = first_lanes(leaf.count);
        if !by_vertices {
            return those(leaf, all, &|primitive| self.takes_any(primitive, flags));
        } else if !outline.is_rectangle() {
            return with_avx(inlined!(|| self.slots_on_screen(leaf)));
        }
        let [mut surely, perhaps] =
            self.rim.get_or_insert_with(|| Rim::new(self.test)).sort(leaf, self.enclosed);
        let close_calls = those(leaf, perhaps & !surely, &|primitive| self.takes(primitive));
        if instance.cull != Cull::None {
            surely = those(leaf, surely, &|primitive| !instance.is_culled(camera, primitive));
        }
        surely | close_calls
    }

    /// The same for an area of any shape, in a plain leaf that no plane cuts.
    #[inline(always)]
    fn slots_on_screen(&self, leaf: &Leaf) -> u64 {
        let AreaTest { instance, outline, camera, .. } = self.test;
        // Rows let the compiler use vectors. What lies past the last vertex is never read.
        let [x, y, z] = [Axis::X, Axis::Y, Axis::Z].map(|axis| leaf.row(axis));
        let (mut across, mut down, mut inside) = ([0.0; LEAF_SIZE], [0.0; LEAF_SIZE], 0_u32);
        let (transform, camera) = (instance.transform, **camera);
        for at in 0..leaf.vertices().len().next_multiple_of(4).min(LEAF_SIZE) {
            [across[at], down[at]] =
                camera.screen(transform.point(Vec3::new(x[at], y[at], z[at]))).into();
        }
        let point = |at: usize| DVec2::new(across[at % LEAF_SIZE], down[at % LEAF_SIZE]);
        for at in 0..leaf.vertices().len() {
            inside |= u32::from(outline.contains(point(at))) << at;
        }
        let vertex = inlined!(|at: usize| (point(at), inside >> at & 1 == 1));
        let mut taken = 0;
        for slot in 0..leaf.count {
            let [a, b, c] = leaf.vertices_of(slot);
            let corners = [vertex(a), vertex(b), vertex(c)];
            taken |= u64::from(self.takes_uncut(corners, || leaf.primitive(slot))) << slot;
        }
        taken
    }
}

/// The bits of `slots` whose primitives pass a test.
fn those(leaf: &Leaf, slots: u64, test: &dyn Fn(&Primitive) -> bool) -> u64 {
    lanes(slots).filter(|&slot| test(&leaf.primitive(slot))).map(|slot| 1 << slot).sum()
}
