//! The objects that queries run on.

use std::fmt;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

use fearless_simd::dispatch;
use glam::DVec3;

use crate::accel::ObjectIndex;
use crate::math::{Transform, affine};
use crate::mesh::MAX_PRIMITIVES;
use crate::object::BAD_TRANSFORM;
use crate::{Error, Geometry, Matrix, Object, ObjectId, Positions, simd};

/// A set of objects to pick from.
///
/// There is no build step: a query is right straight after any edit, and repeated queries reach
/// full speed by themselves. Queries take `&self`, and may run on many threads.
#[derive(Default)]
pub struct Scene {
    /// Each entry is boxed, so that a removal gives its memory back.
    slots: Vec<Option<Box<Entry>>>,
    free_slots: Vec<u32>,
    len: usize,
    /// Enough of these pay for cutting off the empty slots at the end.
    removals: usize,
    pub(crate) index: ObjectIndex,
    /// The geometry in this many slots is known to be indexed, so that time slices need not start over.
    finished_slots: AtomicUsize,
    /// The number of objects with caps.
    pub(crate) capped: usize,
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
        Error::check_limit("objects", self.len + 1, MAX_PRIMITIVES)?;
        let slot = self.free_slots.pop().unwrap_or(self.len as u32);
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        (self.len, self.capped) = (self.len + 1, self.capped + usize::from(object.is_capped()));
        self.finished_slots.fetch_min(slot as usize, Ordering::Relaxed);
        reindex(&mut self.index, slot, &object);
        self.slots.resize_with(self.slots.len().max(slot as usize + 1), || None);
        self.slots[slot as usize] = Some(Box::new(Entry { serial, object }));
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
        (self.len, self.capped) = (self.len - 1, self.capped - usize::from(object.is_capped()));
        self.index.remove(id.slot);
        self.removals += 1;
        if self.is_empty() {
            *self = Self::new();
        } else if self.removals > self.slots.len() / 4 && matches!(self.slots.last(), Some(None)) {
            self.removals = 0;
            while self.slots.pop_if(|slot| slot.is_none()).is_some() {}
            self.slots.shrink_to_fit();
            self.index.truncate(self.slots.len());
        }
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
        let object = object_mut(&mut self.slots, id)?;
        dispatch!(simd::level(), simd => {
            let affine = affine(simd, &world_from_object).ok_or(BAD_TRANSFORM)?;
            let transform = Transform::new(affine.matrix3, affine.translation);
            let aabb = transform.enclose(simd, &object.mesh().aabb);
            object.transform = transform;
            if !matches!(&aabb, Some(aabb) if self.index.refit(id.slot, aabb)) {
                reindex(&mut self.index, id.slot, object);
            }
            Ok(())
        })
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
        self.capped =
            self.capped + usize::from(changed.is_capped()) - usize::from(object.is_capped());
        let aabb = changed.aabb();
        let fits = changed.class() == object.class()
            && (aabb == object.aabb() || aabb.is_some_and(|it| self.index.refit(id.slot, &it)));
        if !fits {
            reindex(&mut self.index, id.slot, &changed);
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
        self.len
    }

    /// Whether there are no objects.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The union of [`Object::bounds`] over the visible objects.
    pub fn bounds(&self) -> Option<[[f64; 3]; 2]> {
        let visible = self.iter().map(|(_, object)| object).filter(|object| object.is_visible());
        let each = visible.filter_map(Object::bounds).map(|corners| corners.map(DVec3::from));
        Some(each.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?.map(Into::into))
    }

    /// Finishes the index now, on every core with the `parallel` feature.
    ///
    /// This is never required, and never changes an answer. Queries may run meanwhile on other threads.
    pub fn build_index(&self) {
        let build_objects = || self.index.groups().all(|group| group.build_while(&mut || true));
        cfg_select! {
            feature = "parallel" => {
                use rayon::prelude::*;
                let geometries = self.geometries().into_par_iter();
                rayon::join(build_objects, || geometries.for_each(Geometry::build_index));
            }
            _ => {
                build_objects();
                self.geometries().into_iter().for_each(Geometry::build_index);
            }
        }
    }

    /// Works on the index for as long as `keep_going` says so, and returns whether it is finished.
    ///
    /// The closure is asked before each step, and a step takes a few milliseconds at most.
    pub fn build_index_while(&self, mut keep_going: impl FnMut() -> bool) -> bool {
        /// Passing this many finished objects counts as a step.
        const STRIDE: usize = 1 << 14;
        if !self.index.groups().all(|group| group.build_while(&mut keep_going)) {
            return false;
        }
        let first = self.finished_slots.load(Ordering::Relaxed);
        (first..self.slots.len()).all(|slot| {
            let may_go_on = !(slot - first + 1).is_multiple_of(STRIDE) || keep_going();
            let is_finished = may_go_on
                && self.in_slot(slot as u32).is_none_or(|(_, object)| {
                    let index = object.geometry().index();
                    index.build_while(&object.mesh().view(), &mut keep_going)
                });
            self.finished_slots.store(slot + usize::from(is_finished), Ordering::Relaxed);
            is_finished
        })
    }

    /// The memory that the index holds now, over the objects and their distinct geometries.
    pub fn index_bytes(&self) -> usize {
        self.index.bytes() + self.geometries().into_iter().map(Geometry::index_bytes).sum::<usize>()
    }

    fn geometries(&self) -> Vec<&Geometry> {
        let mut geometries: Vec<_> = self.iter().map(|(_, object)| object.geometry()).collect();
        geometries.sort_unstable_by_key(|geometry| geometry.id());
        geometries.dedup_by_key(|geometry| geometry.id());
        geometries
    }

    pub(crate) fn in_slot(&self, slot: u32) -> Option<(ObjectId, &Object)> {
        let entry = self.slots.get(slot as usize)?.as_ref()?;
        Some((ObjectId { serial: entry.serial, slot }, &entry.object))
    }
}

fn reindex(index: &mut ObjectIndex, slot: u32, object: &Object) {
    match object.aabb() {
        Some(aabb) => index.insert(slot, &object.class(), &aabb),
        None => index.remove(slot),
    }
}

#[inline]
fn object_mut(slots: &mut [Option<Box<Entry>>], id: ObjectId) -> Result<&mut Object, Error> {
    let entry = slots.get_mut(id.slot as usize).and_then(Option::as_mut);
    Ok(&mut entry.filter(|entry| entry.serial == id.serial).ok_or(Error::UnknownObject)?.object)
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("len", &self.len()).finish_non_exhaustive()
    }
}
