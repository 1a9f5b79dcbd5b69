//! A scene whose objects have small numbers, which fit in arrays, and names.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DMat4, DVec3};
use pick3d::{Cull, Object, ObjectId, Scene};
use pick3d_io::Model;
use pyo3::exceptions::{PyKeyError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{self, Any};
use crate::filter::PartRoles;
use crate::geometry::Geometry;
use crate::values::{self, OrRaise, choice};

const CULLS: [(&str, Cull); 3] =
    [("none", Cull::None), ("back", Cull::Back), ("front", Cull::Front)];

#[derive(Clone)]
pub struct Entry {
    pub id: ObjectId,
    /// What the geometry's positions are measured from.
    pub origin: DVec3,
    pub name: Option<String>,
}

#[derive(Clone, Default)]
pub struct Objects {
    pub scene: Scene,
    pub entries: BTreeMap<i64, Entry>,
    /// What a file said of its objects. Its scene has moved here.
    pub file: Option<Arc<Model>>,
    /// By [`ObjectId::index`].
    numbers: Vec<i64>,
    /// Numbers are never reused, so a stale one is an error.
    next: i64,
}

impl Objects {
    pub fn of(mut model: Model) -> Self {
        let mut objects = Self::default();
        for (id, _) in model.scene.iter() {
            objects.enter(Entry { id, origin: DVec3::ZERO, name: model.name(id).map(Into::into) });
        }
        Self { scene: std::mem::take(&mut model.scene), file: Some(model.into()), ..objects }
    }

    pub fn enter(&mut self, entry: Entry) -> i64 {
        let (number, index) = (self.next, entry.id.index() as usize);
        self.next += 1;
        self.numbers.resize(self.numbers.len().max(index + 1), -1);
        self.numbers[index] = number;
        self.entries.insert(number, entry);
        number
    }

    pub fn number(&self, id: ObjectId) -> i64 {
        self.numbers[id.index() as usize]
    }

    pub fn entry(&self, number: i64) -> PyResult<&Entry> {
        let unknown = || PyKeyError::new_err(format!("the scene has no object {number}"));
        self.entries.get(&number).ok_or_else(unknown)
    }

    /// The transform as the caller knows it, without the geometry's own origin.
    pub fn transform(&self, number: i64) -> PyResult<DMat4> {
        let (object, entry) = self.object(number)?;
        Ok(DMat4::from_cols_array_2d(&object.transform()) * DMat4::from_translation(-entry.origin))
    }

    pub fn set_geometry(
        &mut self,
        number: i64,
        Geometry { core, origin }: Geometry,
    ) -> PyResult<()> {
        let (object, &Entry { id, origin: old, .. }) = self.object(number)?;
        let transform =
            DMat4::from_cols_array_2d(&object.transform()) * DMat4::from_translation(origin - old);
        self.scene
            .update(id, |it| it.with_geometry(core).with_transform(transform.to_cols_array()))
            .or_raise()?;
        self.entries.entry(number).and_modify(|entry| entry.origin = origin);
        Ok(())
    }

    pub fn object(&self, number: i64) -> PyResult<(&Object, &Entry)> {
        let entry = self.entry(number)?;
        Ok((self.scene.get(entry.id).ok_or(pick3d::Error::UnknownObject).or_raise()?, entry))
    }
}

/// Applies the keywords of `Scene.insert` and `Scene.update`.
pub fn configure(
    mut object: Object,
    origin: DVec3,
    name: &mut Option<String>,
    settings: Option<&Bound<PyDict>>,
) -> PyResult<Object> {
    let Some(settings) = settings else { return Ok(object) };
    for (key, value) in settings {
        let given: Option<&Any> = (!value.is_none()).then_some(&value);
        object = match key.extract()? {
            "transform" => {
                let transform = arrays::matrix(&value, "transform")?;
                object.with_transform((transform * DMat4::from_translation(origin)).to_cols_array())
            }
            "name" => {
                *name = value.extract()?;
                object
            }
            "tag" => object.with_tag(value.extract()?),
            "layers" => object.with_layers(value.extract()?),
            "priority" => object.with_priority(value.extract()?),
            "width" => object.with_width(value.extract()?),
            "visible" => object.with_visible(value.extract()?),
            "cull" => object.with_cull(choice("cull", &CULLS, value.extract()?)?),
            "clip" => object.with_clip(values::clip(given, false)?),
            "clip_exempt" => object.with_clip_exempt(value.extract()?),
            "cap" => object.with_cap(value.extract()?),
            "opaque_points" => object.with_opaque_points(value.extract()?),
            "depth_tolerance" => object.with_depth_tolerance(value.extract()?),
            "part_roles" => {
                let roles = given.map(|it| it.cast::<PartRoles>()).transpose()?;
                object.with_part_roles(roles.map(|it| it.get().0.clone()))
            }
            other => {
                return Err(PyTypeError::new_err(format!("an object has no setting {other:?}")));
            }
        };
    }
    Ok(object)
}
