//! The primitives that an area takes, hidden or not.

use std::cell::{OnceCell, RefCell};

use fixedbitset::{Block, FixedBitSet};
use glam::{DVec2, Vec3};

use super::area_test::{AreaTest, Containment};
use super::facing::Facing;
use super::outline::Overlap;
use super::rim::Rim;
use crate::Kind;
use crate::accel::{Classify, WHOLE};
use crate::bvh::{LEAF_SIZE, Leaf};
use crate::math::{Aabb, Flow, Rect, stop_if};
use crate::mesh::Primitive;
use crate::simd::{first_lanes, inlined, lanes, with_avx};
use crate::volume::{Axis, Volume};

impl AreaTest<'_, '_> {
    /// The primitives that touch the area, or that it encloses. With none, it has no length.
    pub fn primitives(&self, enclosed: bool) -> FixedBitSet {
        self.primitives_but(enclosed, None)
    }

    /// The same, but for those in the boxes that a test drops.
    #[inline(never)]
    pub fn primitives_but(
        &self,
        enclosed: bool,
        drops: Option<&dyn Fn(&Aabb) -> bool>,
    ) -> FixedBitSet {
        let (inside, taken) = (Inside::new(self, enclosed), RefCell::new(FixedBitSet::new()));
        let take = &|ids: &[u32]| {
            let taken = &mut *taken.borrow_mut();
            taken.grow(self.instance.object.mesh().count);
            insert(taken, ids);
        };
        let whole = if inside.takes_all() && drops.is_none() { WHOLE } else { 0 };
        let classify: Classify = &|aabb, parent| {
            let flags = inside
                .classify(aabb, parent & !WHOLE)
                .filter(|_| drops.is_none_or(|drops| !drops(&aabb())))?;
            Some(if flags == Containment::WITHIN.flags() { flags | whole } else { flags })
        };
        let leaf = &mut |leaf: &Leaf, flags: u8| {
            if flags & WHOLE != 0 {
                take(leaf.ids());
            } else {
                let (mut ids, mut count) = ([0; LEAF_SIZE], 0);
                for slot in lanes(inside.slots(leaf, flags)) {
                    (ids[count % LEAF_SIZE], count) = (leaf.id(slot), count + 1);
                }
                if count > 0 {
                    take(&ids[..count]);
                }
            }
            Flow::Continue(())
        };
        self.visit_or_take(self.volume, classify, leaf, take);
        taken.into_inner()
    }

    /// Whether any of the object is drawn in the area.
    pub fn is_touched(&self) -> bool {
        let inside = Inside { wants_one: true, ..Inside::new(self, false) };
        self.visit_touched(&mut |leaf, flags| stop_if(inside.slots(leaf, flags) != 0))
            || self.caps_touch()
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

#[inline(never)]
fn insert(set: &mut FixedBitSet, ids: &[u32]) {
    let words = set.as_mut_slice();
    let mut put = inlined!(|id: u32| words[(id / Block::BITS) as usize] |= 1 << (id % Block::BITS));
    // Neighbours mostly share a word, and each would wait for the last. So four runs take turns.
    let (quarter, mut rest) = (ids.len() / 4, ids);
    let [a, b, c, d] = [(); 4].map(|()| rest.split_off(..quarter).unwrap_or_default());
    for at in 0..quarter {
        put(a[at]);
        put(b[at]);
        put(c[at]);
        put(d[at]);
    }
    rest.iter().for_each(|&id| put(id));
}

/// Finds the primitives that are drawn in the area.
struct Inside<'t, 'a> {
    test: &'t AreaTest<'t, 'a>,
    enclosed: bool,
    /// Whether any one of a leaf's will do.
    wants_one: bool,
    rim: OnceCell<Rim>,
    facing: Option<Facing>,
}

/// A vertex on screen, and whether it is in the area.
type Vertex = (DVec2, bool);

impl<'t, 'a> Inside<'t, 'a> {
    fn new(test: &'t AreaTest<'t, 'a>, enclosed: bool) -> Self {
        let facing = Facing::new(&test.instance, test.camera);
        Self { test, enclosed, wants_one: false, rim: OnceCell::new(), facing }
    }

    /// Whether every primitive in a box is taken, if the box is within the area.
    fn takes_all(&self) -> bool {
        self.test.is_plain && self.facing.is_none()
    }

    /// There is one where only the sides of a rectangle are in doubt.
    fn rim(&self, flags: u8) -> Option<&Rim> {
        let is_on_rim = flags == Containment::ON_RIM.flags() && self.test.outline.is_rectangle();
        is_on_rim.then(|| self.rim.get_or_init(|| Rim::new(self.test)))
    }

    fn classify(&self, aabb: &dyn Fn() -> Aabb, parent: u8) -> Option<u8> {
        let Some(rim) = self.rim(parent) else { return self.test.touched(aabb, parent) };
        let inside = Some(rim.overlap(&aabb())).filter(|&it| it != Overlap::None)?;
        Some(Containment { kept: Overlap::Full, inside }.flags())
    }

    /// Decides a plain primitive that is not culled and that no plane cuts, mostly by its vertices alone.
    #[inline(always)]
    fn takes_uncut(&self, [a, b, c]: [Vertex; 3], primitive: impl Fn() -> Primitive) -> bool {
        let outline = self.test.outline;
        let overlap = inlined!(|| outline.overlap(&Rect::around(&[a.0, b.0, c.0])));
        match (self.enclosed, a.1 | b.1 | c.1, a.1 & b.1 & c.1) {
            (false, true, _) => true,
            (false, false, _) => overlap() != Overlap::None && self.takes(&primitive()),
            (true, _, false) => false,
            (true, _, true) if outline.is_convex() || overlap() == Overlap::Full => true,
            (true, _, true) => self.takes(&primitive()),
        }
    }

    fn takes(&self, primitive: &Primitive) -> bool {
        self.test.touch(primitive).is_some() && !(self.enclosed && self.test.escapes(primitive))
    }

    /// Decides any primitive that is not culled, by its box where that is enough.
    fn takes_any(&self, primitive: &Primitive, parent: u8) -> bool {
        self.test.touched(&|| self.test.aabb(primitive), parent).is_some_and(|flags| {
            (self.test.is_plain && flags == Containment::WITHIN.flags()) || self.takes(primitive)
        })
    }

    /// A bit for each primitive that is taken.
    #[inline(never)]
    fn slots(&self, leaf: &Leaf, flags: u8) -> u64 {
        let AreaTest { instance, camera, is_plain, .. } = self.test;
        let unculled = |facing: &Facing| facing.unculled(leaf, instance, camera);
        let drawn = self.facing.as_ref().map_or(first_lanes(leaf.count), unculled);
        if drawn == 0 || (flags == Containment::WITHIN.flags() && *is_plain) {
            return drawn;
        } else if flags != Containment::ON_RIM.flags() || !is_plain || instance.kind == Kind::Sphere
        {
            return self.those(leaf, drawn, &|primitive| self.takes_any(primitive, flags));
        }
        let Some(rim) = self.rim(flags) else {
            return with_avx(inlined!(|| self.slots_on_screen(leaf, drawn)));
        };
        let [surely, perhaps] = rim.sort(leaf, self.enclosed).map(|slots| slots & drawn);
        let close_calls = perhaps & !surely;
        let is_done = close_calls == 0 || (self.wants_one && surely != 0);
        surely | if is_done { 0 } else { self.those(leaf, close_calls, &|it| self.takes(it)) }
    }

    /// The bits of `slots` whose primitives pass a test.
    fn those(&self, leaf: &Leaf, slots: u64, test: &dyn Fn(&Primitive) -> bool) -> u64 {
        let passed = lanes(slots).filter(|&slot| test(&leaf.primitive(slot)));
        passed.take(if self.wants_one { 1 } else { LEAF_SIZE }).map(|slot| 1 << slot).sum()
    }

    /// Like [`Self::slots`], for an area of any shape and a plain leaf that no plane cuts.
    #[inline(always)]
    fn slots_on_screen(&self, leaf: &Leaf, drawn: u64) -> u64 {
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
        for slot in lanes(drawn) {
            let [a, b, c] = leaf.vertices_of(slot);
            let corners = [vertex(a), vertex(b), vertex(c)];
            taken |= u64::from(self.takes_uncut(corners, || leaf.primitive(slot))) << slot;
            if self.wants_one && taken != 0 {
                break;
            }
        }
        taken
    }
}
