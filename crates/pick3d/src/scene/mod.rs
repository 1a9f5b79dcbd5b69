//! The objects that queries run on.

mod census;
mod object_index;

use std::fmt;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use census::Census;
use glam::DVec3;
use object_index::ObjectIndex;

use crate::index::{Budget, Indexed, MAX_ITEMS, Region};
use crate::math::{Matrix, affine, matrix, sort_by_key};
use crate::{Error, Geometry, Object, ObjectId, Positions, simd};

/// With no more slots than this, trying each is quicker than searching for them.
const FEW_OBJECTS: usize = 4;

/// A set of objects to pick from.
///
/// There is no build step: a query is right straight after any edit, and repeated queries reach
/// full speed by themselves. Queries take `&self`, and may run on many threads.
#[derive(Default)]
pub struct Scene {
    slots: Vec<Option<Entry>>,
    free_slots: Vec<u32>,
    index: ObjectIndex,
    /// The geometry in this many slots is known to be indexed, so that time slices need not start over.
    finished_slots: AtomicUsize,
    pub(crate) census: Census,
}

struct Entry {
    serial: u64,
    object: Object,
}

impl Scene {
    /// An empty scene.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an object.
    ///
    /// # Errors
    /// If its transform is not finite and affine, its width is negative, or it has an alpha mask but no UVs.
    pub fn insert(&mut self, object: Object) -> Result<ObjectId, Error> {
        // Shared by all scenes, which is how a foreign handle is told apart.
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        object.validate()?;
        Error::check_limit("objects", self.len() + 1, MAX_ITEMS)?;
        if self.is_empty() {
            *self = Self { index: ObjectIndex::around(&object), ..Self::default() };
        }
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        self.census.add(&object);
        self.finished_slots.fetch_min(slot as usize, Ordering::Relaxed);
        self.index.place(slot, Some(&object));
        self.slots[slot as usize] = Some(Entry { serial, object });
        Ok(ObjectId { serial, slot })
    }

    /// Takes an object out.
    ///
    /// # Errors
    /// If it is not in this scene.
    pub fn remove(&mut self, id: ObjectId) -> Result<Object, Error> {
        let slot = self.slots.get_mut(id.slot as usize);
        let entry = slot.and_then(|slot| slot.take_if(|entry| entry.serial == id.serial));
        let object = entry.ok_or(Error::UnknownObject)?.object;
        self.free_slots.push(id.slot);
        self.census.remove(&object);
        self.index.place(id.slot, None);
        Ok(object)
    }

    /// Moves an object.
    ///
    /// # Errors
    /// If it is not in this scene, or the transform is not finite and affine.
    pub fn set_transform(
        &mut self,
        id: ObjectId,
        world_from_object: impl Matrix,
    ) -> Result<(), Error> {
        // In a large scene each of these is a cache miss, and they should not queue up.
        let entry = self.slots.as_ptr().wrapping_add(id.slot as usize).cast::<u8>();
        for offset in [0, size_of::<Entry>() / 3, size_of::<Entry>() * 2 / 3] {
            simd::prefetch(entry.wrapping_add(offset));
        }
        self.index.prefetch(id.slot);

        let object = object_mut(&mut self.slots, id)?;
        object.world_from_object =
            affine(matrix(world_from_object)).ok_or(Object::BAD_TRANSFORM)?;
        self.index.place(id.slot, Some(object));
        Ok(())
    }

    /// Shows or hides an object.
    ///
    /// # Errors
    /// If it is not in this scene.
    pub fn set_visible(&mut self, id: ObjectId, visible: bool) -> Result<(), Error> {
        self.update(id, |object| object.with_visible(visible))
    }

    /// Replaces an object's vertices. Other objects that shared its geometry keep the old ones.
    ///
    /// # Errors
    /// If it is not in this scene, or the number of vertices differs.
    pub fn set_positions(
        &mut self,
        id: ObjectId,
        positions: impl Into<Positions>,
    ) -> Result<(), Error> {
        let geometry =
            self.get(id).ok_or(Error::UnknownObject)?.geometry().with_positions(positions)?;
        self.update(id, |object| object.with_geometry(geometry))
    }

    /// Changes anything about an object, as in `scene.update(id, |object| object.with_priority(1))`.
    ///
    /// # Errors
    /// If it is not in this scene, or [`Self::insert`] would refuse the result.
    pub fn update(
        &mut self,
        id: ObjectId,
        change: impl FnOnce(Object) -> Object,
    ) -> Result<(), Error> {
        let object = object_mut(&mut self.slots, id)?;
        let changed = change(object.clone());
        changed.validate()?;
        if changed.geometry().id() != object.geometry().id() {
            self.finished_slots.fetch_min(id.slot as usize, Ordering::Relaxed);
        }
        self.census.add(&changed);
        self.census.remove(object);
        if changed.world_from_object != object.world_from_object
            || changed.geometry().bounds() != object.geometry().bounds()
        {
            self.index.place(id.slot, Some(&changed));
        }
        *object = changed;
        Ok(())
    }

    /// `None` if the object was removed, or belongs to another scene.
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        self.in_slot(id.slot).filter(|&(found, _)| found == id).map(|(_, object)| object)
    }

    /// Every object, in the order of [`ObjectId::index`].
    pub fn iter(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        (0..self.slots.len() as u32).filter_map(|slot| self.in_slot(slot))
    }

    /// The number of objects.
    pub fn len(&self) -> usize {
        self.slots.len() - self.free_slots.len()
    }

    /// Whether there are no objects.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The union of [`Object::bounds`] over the visible objects.
    pub fn bounds(&self) -> Option<[[f64; 3]; 2]> {
        let each = self
            .iter()
            .filter(|(_, object)| object.is_visible())
            .filter_map(|(_, object)| object.bounds());
        let corners = each.map(|corners| corners.map(DVec3::from));
        corners
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
            .map(|corners| corners.map(Into::into))
    }

    /// Finishes the index now, on every core with the `parallel` feature.
    ///
    /// This is never required, and never changes an answer. Queries may run meanwhile on other threads.
    pub fn build_index(&self) {
        let parts = self.indexed_parts();
        #[cfg(feature = "parallel")]
        let parts = rayon::iter::ParallelBridge::par_bridge(parts);
        #[cfg(feature = "parallel")]
        use rayon::iter::ParallelIterator;
        parts.for_each(|part| part.index().build(part.source()));
    }

    /// Works on the index for as long as `keep_going` says so, and returns whether it is finished.
    ///
    /// The closure is asked before each step, and a step takes a few milliseconds at most.
    pub fn build_index_while(&self, mut keep_going: impl FnMut() -> bool) -> bool {
        /// Passing this many finished objects counts as a step.
        const STRIDE: usize = 1 << 14;
        let finish = |part: &dyn Indexed, keep_going: &mut dyn FnMut() -> bool| {
            part.index().build_while(part.source(), keep_going)
        };
        if !self.index.parts().into_iter().all(|part| finish(part, &mut keep_going)) {
            return false;
        }
        let first = self.finished_slots.load(Ordering::Relaxed);
        (first..self.slots.len()).all(|slot| {
            let may_go_on = !(slot - first + 1).is_multiple_of(STRIDE) || keep_going();
            let object = self.in_slot(slot as u32).map(|(_, object)| object);
            let is_finished =
                may_go_on && object.is_none_or(|object| finish(object.geometry(), &mut keep_going));
            self.finished_slots.store(slot + usize::from(is_finished), Ordering::Relaxed);
            is_finished
        })
    }

    /// The memory that the index holds now, over the objects and their distinct geometries.
    pub fn index_bytes(&self) -> usize {
        self.index.bytes() + self.geometries().map(Geometry::index_bytes).sum::<usize>()
    }

    fn geometries(&self) -> impl Iterator<Item = &Geometry> {
        let mut geometries: Vec<_> = self.iter().map(|(_, object)| object.geometry()).collect();
        sort_by_key(&mut geometries, |geometry| geometry.id());
        geometries.dedup_by_key(|geometry| geometry.id());
        geometries.into_iter()
    }

    fn indexed_parts(&self) -> impl Iterator<Item = &dyn Indexed> {
        self.index
            .parts()
            .into_iter()
            .chain(self.geometries().map(|geometry| geometry as &dyn Indexed))
    }

    #[inline]
    fn in_slot(&self, slot: u32) -> Option<(ObjectId, &Object)> {
        let entry = self.slots.get(slot as usize)?.as_ref()?;
        Some((ObjectId { serial: entry.serial, slot }, &entry.object))
    }

    pub(crate) fn has_unsorted_objects(&self) -> bool {
        self.index.is_unsorted()
    }

    /// Whether a line, given by a point and a direction, surely misses every object.
    #[inline(always)]
    pub(crate) fn is_clear_of(&self, (point, direction): (DVec3, DVec3)) -> bool {
        self.index.is_clear_of(point, direction)
    }

    /// Calls `visit` once for each object that a region from `origin` may touch, or each that is `listed`.
    ///
    /// `visit` returns the distance beyond which nothing more is wanted, as [`crate::index::Sieve::stop_at`] takes it.
    #[inline(always)]
    pub(crate) fn objects_in<'a>(
        &'a self,
        region: Region,
        origin: DVec3,
        budget: &Budget,
        listed: Option<&[ObjectId]>,
        mut visit: impl FnMut(ObjectId, &'a Object) -> f64,
    ) {
        if self.slots.len() > FEW_OBJECTS || cfg!(target_family = "wasm") {
            return self.search_objects(region, origin, budget, listed, &mut visit);
        }
        self.each_object(visit);
    }

    /// Not generic, so that a web page downloads each visitor once.
    #[inline(never)]
    fn search_objects<'a>(
        &'a self,
        region: Region,
        origin: DVec3,
        budget: &Budget,
        listed: Option<&[ObjectId]>,
        visit: &mut dyn FnMut(ObjectId, &'a Object) -> f64,
    ) {
        if self.slots.len() <= FEW_OBJECTS {
            return self.each_object(visit);
        }
        let mut visit_slot =
            |slot| self.in_slot(slot).map_or(f64::INFINITY, |(id, object)| visit(id, object));
        match listed {
            Some(ids) => _ = ids.iter().all(|id| visit_slot(id.slot) > f64::NEG_INFINITY),
            None => self.index.search(region, origin, budget, &mut visit_slot),
        }
    }

    #[inline(always)]
    fn each_object<'a>(&'a self, mut visit: impl FnMut(ObjectId, &'a Object) -> f64) {
        for slot in 0..self.slots.len() as u32 {
            if let Some((id, object)) = self.in_slot(slot)
                && visit(id, object) == f64::NEG_INFINITY
            {
                return;
            }
        }
    }
}

fn object_mut(slots: &mut [Option<Entry>], id: ObjectId) -> Result<&mut Object, Error> {
    match slots.get_mut(id.slot as usize) {
        Some(Some(entry)) if entry.serial == id.serial => Ok(&mut entry.object),
        _ => Err(Error::UnknownObject),
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("len", &self.len()).finish_non_exhaustive()
    }
}
