//! What a scene holds. Its clones share this, and an edit copies what is shared.

use std::sync::atomic::{AtomicUsize, Ordering};

use triomphe::Arc;

use super::changes::Changes;
use crate::accel::ObjectIndex;
use crate::cache::Cache;
use crate::{Error, Object, ObjectId, PartRoles};

#[derive(Clone, Default)]
pub(super) struct Contents {
    pub slots: Vec<Slot>,
    pub free_slots: Vec<u32>,
    pub len: usize,
    pub stashed: usize,
    /// Enough of these pay for cutting off the free slots at the end.
    pub removals: usize,
    pub index: ObjectIndex,
    /// The geometry in this many slots is known to be indexed, so that time slices need not start over.
    pub finished_slots: Counter,
    pub counts: Counts,
    pub changes: Changes,
    pub cache: Cache,
}

/// Each entry is on the heap, so that a removal gives its memory back.
#[derive(Clone, Default)]
pub(super) enum Slot {
    #[default]
    Free,
    Live(Arc<Entry>),
    Stashed(Arc<Entry>),
}

#[derive(Clone)]
pub(super) struct Entry {
    pub serial: u64,
    pub object: Object,
}

#[derive(Default)]
pub(super) struct Counter(pub AtomicUsize);

impl Clone for Counter {
    fn clone(&self) -> Self {
        Self(self.0.load(Ordering::Relaxed).into())
    }
}

/// How many objects have each of the settings that cost a query more work.
#[derive(Clone, Copy, Default)]
pub(crate) struct Counts {
    pub capped: u32,
    /// Some of their parts are blockers.
    pub blocking: u32,
    pub opaque: u32,
}

impl Counts {
    pub fn of(object: &Object) -> Self {
        Self {
            capped: object.is_capped().into(),
            blocking: object.part_roles().is_some_and(PartRoles::has_blockers).into(),
            opaque: object.has_opaque_points().into(),
        }
    }

    pub(super) fn exchange(&mut self, old: Self, new: Self) {
        self.capped = self.capped - old.capped + new.capped;
        self.blocking = self.blocking - old.blocking + new.blocking;
        self.opaque = self.opaque - old.opaque + new.opaque;
    }
}

impl Contents {
    /// Puts an entry in a slot that holds no live one.
    pub fn enter(&mut self, slot: u32, entry: Arc<Entry>) {
        self.len += 1;
        self.counts.exchange(Counts::default(), Counts::of(&entry.object));
        self.finished_slots.0.fetch_min(slot as usize, Ordering::Relaxed);
        reindex(&mut self.index, slot, &entry.object);
        self.slots.resize_with(self.slots.len().max(slot as usize + 1), Slot::default);
        self.slots[slot as usize] = Slot::Live(entry);
    }

    /// Takes an object's entry out of its slot, if it is stashed or live as asked.
    pub fn take(&mut self, id: ObjectId, is_stashed: bool) -> Result<Arc<Entry>, Error> {
        let entry = match (self.slots.get(id.slot as usize), is_stashed) {
            (Some(Slot::Live(entry)), false) | (Some(Slot::Stashed(entry)), true)
                if entry.serial == id.serial =>
            {
                entry.clone()
            }
            _ => return Err(Error::UnknownObject),
        };
        self.slots[id.slot as usize] = Slot::Free;
        if is_stashed {
            self.stashed -= 1;
        } else {
            self.len -= 1;
            self.counts.exchange(Counts::of(&entry.object), Counts::default());
            self.index.remove(id.slot);
        }
        Ok(entry)
    }

    /// Offers an empty slot to the next object.
    pub fn release(&mut self, slot: u32) {
        let is_free = |slot: &Slot| matches!(slot, Slot::Free);
        self.free_slots.push(slot);
        self.removals += 1;
        if self.len + self.stashed == 0 {
            *self = Self::default();
        } else if self.removals > self.slots.len() / 4 && self.slots.last().is_some_and(is_free) {
            self.removals = 0;
            while self.slots.pop_if(|slot| is_free(slot)).is_some() {}
            self.slots.shrink_to_fit();
            self.index.truncate(self.slots.len());
        }
    }
}

/// Follows a change of an object's box.
#[inline]
pub(super) fn refit(index: &mut ObjectIndex, slot: u32, object: &Object) {
    if !matches!(&object.aabb(), Some(aabb) if index.refit(slot, aabb)) {
        reindex(index, slot, object);
    }
}

pub(super) fn reindex(index: &mut ObjectIndex, slot: u32, object: &Object) {
    match object.aabb() {
        Some(aabb) => index.insert(slot, &object.class(), &aabb),
        None => index.remove(slot),
    }
}

#[inline]
pub(super) fn object_mut(slots: &mut [Slot], id: ObjectId) -> Result<&mut Object, Error> {
    match slots.get_mut(id.slot as usize) {
        Some(Slot::Live(entry)) if entry.serial == id.serial => {
            Ok(&mut Arc::make_mut(entry).object)
        }
        _ => Err(Error::UnknownObject),
    }
}
