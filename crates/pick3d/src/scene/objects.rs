//! Adding, changing and finding a scene's objects.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::DVec3;
use triomphe::Arc;

use super::Scene;
use super::changes::Changes;
use super::contents::{Contents, Counts, Entry, Slot, object_mut, refit, reindex};
use crate::accel::ObjectIndex;
use crate::cache::Cache;
use crate::math::{Transform, affine};
use crate::mesh::MAX_PRIMITIVES;
use crate::object::BAD_TRANSFORM;
use crate::{Error, Matrix, Object, ObjectId, Positions};

impl Scene {
    /// An empty scene.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an object.
    ///
    /// # Errors
    /// If its transform is not finite and affine, its width or depth tolerance is negative, or it has an alpha mask but no UVs.
    pub fn insert(&mut self, object: Object) -> Result<ObjectId, Error> {
        // Shared by all scenes, which is how a foreign handle is told apart.
        static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);
        object.validate()?;
        let taken = self.contents.len + self.contents.stashed;
        Error::check_limit("objects", taken + 1, MAX_PRIMITIVES)?;
        let slot = self.contents.free_slots.last().copied().unwrap_or(taken as u32);
        let contents = self.edit(slot);
        contents.free_slots.pop();
        let serial = NEXT_SERIAL.fetch_add(1, Ordering::Relaxed);
        contents.enter(slot, Arc::new(Entry { serial, object }));
        Ok(ObjectId { serial, slot })
    }

    /// Takes an object out for good, a [stashed](Self::stash) one too.
    ///
    /// # Errors
    /// If it is not in this scene.
    pub fn remove(&mut self, id: ObjectId) -> Result<Object, Error> {
        let contents = self.edit(id.slot);
        let entry = contents.take(id, false).or_else(|_| contents.take(id, true))?;
        contents.release(id.slot);
        Ok(Arc::unwrap_or_clone(entry).object)
    }

    /// Takes an object out so that an undo can [restore](Self::restore) it.
    ///
    /// It keeps its handle and its [`ObjectId::index`], which no other object gets meanwhile.
    /// [`Self::remove`] it when the undo step is dropped.
    ///
    /// # Errors
    /// If it is not in this scene.
    pub fn stash(&mut self, id: ObjectId) -> Result<(), Error> {
        let contents = self.edit(id.slot);
        contents.slots[id.slot as usize] = Slot::Stashed(contents.take(id, false)?);
        contents.stashed += 1;
        Ok(())
    }

    /// Puts a [stashed](Self::stash) object back as it was, under its old handle.
    ///
    /// # Errors
    /// If it is not stashed in this scene.
    pub fn restore(&mut self, id: ObjectId) -> Result<(), Error> {
        const NOT_STASHED: Error = Error::Invalid("the object is not stashed in this scene");
        let contents = self.edit(id.slot);
        let entry = contents.take(id, true).or(Err(NOT_STASHED))?;
        contents.enter(id.slot, entry);
        Ok(())
    }

    /// Moves an object.
    ///
    /// # Errors
    /// If it is not in this scene, or the transform is not finite and affine.
    #[inline]
    pub fn set_transform(
        &mut self,
        id: ObjectId,
        world_from_object: impl Matrix,
    ) -> Result<(), Error> {
        let Contents { slots, index, .. } = self.edit(id.slot);
        index.prefetch(id.slot);
        let object = object_mut(slots, id)?;
        let affine = affine(world_from_object).ok_or(BAD_TRANSFORM)?;
        object.transform = Transform::new(affine.matrix3, affine.translation);
        refit(index, id.slot, object);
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

    /// Moves some of an object's vertices, such as the range `8..12`, at a cost that follows their number.
    ///
    /// Other objects that shared its geometry keep the old ones. The positions are copied first if
    /// anything else holds them, so keep no clone of the geometry between edits.
    ///
    /// # Errors
    /// If it is not in this scene, a vertex is past the end, or there is not one position for each.
    pub fn set_vertices(
        &mut self,
        id: ObjectId,
        vertices: impl IntoIterator<Item = u32>,
        positions: &[[f32; 3]],
    ) -> Result<(), Error> {
        let vertices: Vec<_> = vertices.into_iter().collect();
        let Contents { slots, index, finished_slots, .. } = self.edit(id.slot);
        let object = object_mut(slots, id)?;
        object.geometry.set_vertices(&vertices, positions)?;
        finished_slots.0.fetch_min(id.slot as usize, Ordering::Relaxed);
        refit(index, id.slot, object);
        Ok(())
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
        let Contents { slots, index, finished_slots, counts, .. } = self.edit(id.slot);
        let object = object_mut(slots, id)?;
        let changed = change(object.clone());
        changed.validate()?;
        if changed.geometry().id() != object.geometry().id() {
            finished_slots.0.fetch_min(id.slot as usize, Ordering::Relaxed);
        }
        counts.exchange(Counts::of(object), Counts::of(&changed));
        let aabb = changed.aabb();
        let fits = changed.class() == object.class()
            && (aabb == object.aabb() || aabb.is_some_and(|it| index.refit(id.slot, &it)));
        if !fits {
            reindex(index, id.slot, &changed);
        }
        *object = changed;
        Ok(())
    }

    /// `None` if the object was removed or stashed, or belongs to another scene.
    pub fn get(&self, id: ObjectId) -> Option<&Object> {
        self.in_slot(id.slot).filter(|&(found, _)| found == id).map(|(_, object)| object)
    }

    /// Every object, in the order of [`ObjectId::index`].
    pub fn iter(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        (0..self.contents.slots.len() as u32).filter_map(|slot| self.in_slot(slot))
    }

    /// The number of objects.
    pub fn len(&self) -> usize {
        self.contents.len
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

    #[inline]
    fn edit(&mut self, slot: u32) -> &mut Contents {
        let contents = Arc::make_mut(&mut self.contents);
        contents.changes.note(slot, contents.len);
        contents
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.contents.slots.len()
    }

    pub(crate) fn changes(&self) -> &Changes {
        &self.contents.changes
    }

    #[inline]
    pub(crate) fn index(&self) -> &ObjectIndex {
        &self.contents.index
    }

    #[inline]
    pub(crate) fn counts(&self) -> Counts {
        self.contents.counts
    }

    pub(crate) fn cache(&self) -> &Cache {
        &self.contents.cache
    }

    #[inline]
    pub(crate) fn in_slot(&self, slot: u32) -> Option<(ObjectId, &Object)> {
        let Slot::Live(entry) = self.contents.slots.get(slot as usize)? else { return None };
        Some((ObjectId { serial: entry.serial, slot }, &entry.object))
    }
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("len", &self.len()).finish_non_exhaustive()
    }
}
