//! The index over objects. An edit costs one box: nothing is refitted or rebuilt until queries ask.
//!
//! The main index holds each object where it was when that index was begun, its home. An object that
//! changes since is loose: listed apart, under a small index of its own. Once that list is long, an
//! object that stays near its home merely drifts, and searches reach further to make up for it.
//! When that has wasted as much time as a new index takes, queries begin one.

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::{DAffine3, DVec3, Vec3Swizzles};

use crate::index::{self, Budget, Index, Indexed, Region, Sieve, Source};
use crate::math::{Bounds, NOISE, Placement};
use crate::{Object, simd};

const AT_HOME: u32 = u32::MAX;
/// Up to this many objects are quicker to list than to let drift.
const FEW_LOOSE: usize = if cfg!(test) { 2 } else { 256 };
/// Indexing an object takes about as long as rejecting this many.
const WASTE_PER_OBJECT: usize = 8;

pub(super) struct ObjectIndex {
    /// Boxes are measured from here, so that f32 still separates objects far from the world's origin.
    anchor: DVec3,
    /// Holds every box, and perhaps former ones.
    extent: Bounds,
    /// By slot. Its index is used only once the homes have wasted enough.
    current: Shelf,
    /// By slot, or empty while nothing has changed since `current`'s index was begun.
    homes: Shelf,
    loose: Shelf,
    slot_of_loose: Vec<u32>,
    loose_of_slot: Vec<u32>,
    /// How far any object that is not loose sticks out of its home, and the most that it may.
    drift: f32,
    max_drift: f32,
    /// The objects that searches came upon at homes which they had left.
    waste: AtomicUsize,
}

#[derive(Default)]
struct Shelf {
    boxes: Vec<Bounds>,
    index: Index,
}

impl Indexed for Shelf {
    fn index(&self) -> &Index {
        &self.index
    }

    fn source(&self) -> Source<'_> {
        Source::Boxes(&self.boxes)
    }
}

impl Default for ObjectIndex {
    fn default() -> Self {
        Self {
            anchor: DVec3::ZERO,
            extent: Bounds::EMPTY,
            current: Shelf::default(),
            homes: Shelf::default(),
            loose: Shelf::default(),
            slot_of_loose: Vec::new(),
            loose_of_slot: Vec::new(),
            drift: 0.0,
            max_drift: 0.0,
            waste: AtomicUsize::new(0),
        }
    }
}

impl ObjectIndex {
    pub fn around(first: &Object) -> Self {
        Self { anchor: first.world_from_object.translation, ..Self::default() }
    }

    /// Starts what [`Self::place`] needs on its way into the cache.
    #[inline]
    pub fn prefetch(&self, slot: u32) {
        simd::prefetch(self.current.boxes.as_ptr().wrapping_add(slot as usize));
        simd::prefetch(self.homes.boxes.as_ptr().wrapping_add(slot as usize));
        simd::prefetch(self.loose_of_slot.as_ptr().wrapping_add(slot as usize));
    }

    /// Records what is now in a slot.
    #[inline]
    pub fn place(&mut self, slot: u32, object: Option<&Object>) {
        let bounds = match object {
            Some(object) if !object.geometry().bounds().is_empty() => {
                Placement::new(&object.world_from_object, self.anchor)
                    .enclose(object.geometry().bounds())
            }
            _ => Bounds::EMPTY,
        };
        if !self.current.index.is_blank() || 2 * self.slot_of_loose.len() > self.current.boxes.len()
        {
            self.rehome();
        }
        let at = slot as usize;
        if at == self.current.boxes.len() {
            self.current.boxes.push(bounds);
            self.loose_of_slot.push(AT_HOME);
        }
        self.current.boxes[at] = bounds;
        self.extent = self.extent.union(bounds);
        if self.homes.boxes.is_empty() {
            return;
        }

        let home = self.homes.boxes.get(at).unwrap_or(&Bounds::EMPTY);
        let drift = (home.min - bounds.min).max(bounds.max - home.max).max_element();
        let may_drift =
            bounds.is_empty() || (drift <= self.max_drift && self.slot_of_loose.len() >= FEW_LOOSE);
        match self.loose_of_slot[at] {
            AT_HOME if may_drift => {
                self.drift = if drift > self.drift { drift } else { self.drift }
            }
            _ => self.loosen(slot, bounds),
        }
    }

    fn loosen(&mut self, slot: u32, bounds: Bounds) {
        self.loose.index.reset();
        let place = &mut self.loose_of_slot[slot as usize];
        if *place == AT_HOME {
            *place = self.slot_of_loose.len() as u32;
            self.slot_of_loose.push(slot);
            self.loose.boxes.push(bounds);
        }
        self.loose.boxes[*place as usize] = bounds;
    }

    /// Makes the present boxes the homes, with whatever index has been begun over them.
    #[cold]
    fn rehome(&mut self) {
        for slot in self.slot_of_loose.drain(..) {
            self.loose_of_slot[slot as usize] = AT_HOME;
        }
        self.homes.boxes.clear();
        if !self.current.index.is_blank() {
            self.homes.boxes.extend_from_slice(&self.current.boxes);
        }
        self.homes.index = std::mem::take(&mut self.current.index);
        self.loose = Shelf::default();
        self.extent = self.current.boxes.iter().copied().fold(Bounds::EMPTY, Bounds::union);
        // About the distance between neighbours.
        self.max_drift = self.extent.size().max_element().min(f32::MAX)
            / (self.current.boxes.len() as f32).cbrt();
        (self.drift, self.waste) = (0.0, AtomicUsize::new(0));
    }

    fn uses_homes(&self) -> bool {
        self.waste.load(Ordering::Relaxed) / WASTE_PER_OBJECT < self.homes.boxes.len()
    }

    pub fn is_unsorted(&self) -> bool {
        let is_unsorted = |shelf: &Shelf| shelf.index.is_unsorted(shelf.boxes.len(), &|_| false);
        match self.uses_homes() {
            true => is_unsorted(&self.homes) || is_unsorted(&self.loose),
            false => is_unsorted(&self.current),
        }
    }

    /// The separating axis test, which needs no division.
    #[inline(always)]
    pub fn is_clear_of(&self, point: DVec3, direction: DVec3) -> bool {
        let (centre, half_size) = self.extent.centre_and_half_size();
        let offset = centre + (self.anchor - point);
        let half_size = half_size + NOISE * (offset.abs() + half_size).element_sum();
        let spread = direction.abs();
        let reach = half_size.yzx() * spread.zxy() + half_size.zxy() * spread.yzx();
        (offset.cross(direction).abs() - reach).max_element() > 0.0
    }

    pub fn search(
        &self,
        region: Region,
        origin: DVec3,
        budget: &Budget,
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        let placement = Placement::new(&DAffine3::from_translation(self.anchor), origin);
        let Some(mut exact) = Sieve::new(region, &placement, &self.extent) else { return };
        if !self.uses_homes() {
            return index::search(&self.current, &mut exact, budget, &mut |item, sieve| {
                sieve.stop_at(visit(item.id))
            });
        }
        let mut waste = 0;
        index::search(&self.homes, &mut exact.widened(self.drift), budget, &mut |item, wide| {
            let at = item.id as usize;
            if exact.admits(&self.current.boxes[at]) && self.loose_of_slot[at] == AT_HOME {
                let distance = visit(item.id);
                exact.stop_at(distance);
                wide.stop_at(distance);
            } else {
                waste += 1;
            }
        });
        if waste > 0 {
            self.waste.fetch_add(waste, Ordering::Relaxed);
        }
        if !self.loose.boxes.is_empty() {
            index::search(&self.loose, &mut exact, budget, &mut |item, sieve| {
                sieve.stop_at(visit(self.slot_of_loose[item.id as usize]));
            });
        }
    }

    /// What to finish for queries to run at full speed.
    pub fn parts(&self) -> Vec<&dyn Indexed> {
        if self.drift > 0.0 {
            // Half, so that searches which are under way can still add theirs.
            self.waste.store(usize::MAX / 2, Ordering::Relaxed);
        }
        if self.uses_homes() { vec![&self.homes, &self.loose] } else { vec![&self.current] }
    }

    pub fn bytes(&self) -> usize {
        let shelves = [&self.current, &self.homes, &self.loose]
            .map(|shelf| size_of_val(&*shelf.boxes) + shelf.index.bytes());
        shelves.iter().sum::<usize>()
            + size_of_val(&*self.slot_of_loose)
            + size_of_val(&*self.loose_of_slot)
    }
}
