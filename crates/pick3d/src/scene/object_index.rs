//! The index over objects. An edit costs one box: nothing is refitted or rebuilt until a query asks.
//!
//! Objects that changed since the main index was begun are listed apart, under an index of their own.
//! Once they are half of all, the two lists merge and the main index starts again.

use glam::{DAffine3, DVec3, Vec3Swizzles};

use crate::Object;
use crate::index::{self, Budget, Index, Indexed, Region, Sieve, Source};
use crate::math::{Bounds, NOISE, Placement};

const SETTLED: u32 = u32::MAX;

pub(super) struct ObjectIndex {
    /// Boxes are measured from here, so that f32 still separates objects far from the world's origin.
    anchor: DVec3,
    /// Holds every box, and perhaps former ones.
    extent: Bounds,
    /// By slot. Its trees may still hold the former box of a loose object.
    settled: Shelf,
    loose: Shelf,
    slot_of_loose: Vec<u32>,
    loose_of_slot: Vec<u32>,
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
            settled: Shelf::default(),
            loose: Shelf::default(),
            slot_of_loose: Vec::new(),
            loose_of_slot: Vec::new(),
        }
    }
}

impl ObjectIndex {
    pub fn around(first: &Object) -> Self {
        Self { anchor: first.world_from_object.translation, ..Self::default() }
    }

    /// Records what is now in a slot.
    #[inline]
    pub fn place(&mut self, slot: u32, object: Option<&Object>) {
        let bounds = object.filter(|object| !object.geometry().bounds().is_empty()).map_or(
            Bounds::EMPTY,
            |object| {
                Placement::new(&object.world_from_object, self.anchor)
                    .enclose(object.geometry().bounds())
            },
        );
        self.extent = self.extent.union(bounds);
        let at = slot as usize;
        if at == self.loose_of_slot.len() {
            self.loose_of_slot.push(SETTLED);
        }
        if self.settled.index.is_blank() {
            self.settled.boxes.resize(self.loose_of_slot.len(), Bounds::EMPTY);
            self.settled.boxes[at] = bounds;
            return;
        }
        self.loose.index.reset();
        if let Some(loose) = self.loose.boxes.get_mut(self.loose_of_slot[at] as usize) {
            *loose = bounds;
            return;
        }
        self.loose_of_slot[at] = self.loose.boxes.len() as u32;
        self.loose.boxes.push(bounds);
        self.slot_of_loose.push(slot);
        if 2 * self.loose.boxes.len() > self.loose_of_slot.len() {
            self.settle();
        }
    }

    #[cold]
    fn settle(&mut self) {
        self.settled.index.reset();
        self.settled.boxes.resize(self.loose_of_slot.len(), Bounds::EMPTY);
        for (slot, bounds) in self.slot_of_loose.drain(..).zip(self.loose.boxes.drain(..)) {
            self.settled.boxes[slot as usize] = bounds;
            self.loose_of_slot[slot as usize] = SETTLED;
        }
        self.extent = self.settled.boxes.iter().copied().fold(Bounds::EMPTY, Bounds::union);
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
        let Some(mut sieve) = Sieve::new(region, &placement, &self.extent) else { return };
        index::search(&self.settled, &mut sieve, budget, &mut |item, sieve| {
            if self.loose.boxes.is_empty() || self.loose_of_slot[item.id as usize] == SETTLED {
                sieve.stop_at(visit(item.id));
            }
        });
        if !self.loose.boxes.is_empty() {
            index::search(&self.loose, &mut sieve, budget, &mut |item, sieve| {
                sieve.stop_at(visit(self.slot_of_loose[item.id as usize]));
            });
        }
    }

    pub fn parts(&self) -> [&dyn Indexed; 2] {
        [&self.settled, &self.loose]
    }

    pub fn bytes(&self) -> usize {
        let shelves = [&self.settled, &self.loose]
            .map(|shelf| size_of_val(&*shelf.boxes) + shelf.index.bytes());
        shelves.iter().sum::<usize>()
            + size_of_val(&*self.slot_of_loose)
            + size_of_val(&*self.loose_of_slot)
    }
}
