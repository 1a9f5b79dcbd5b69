//! A scene, and its edits.

use pick3d::{Error, Object, ObjectId};
use wasm_bindgen::prelude::*;

use crate::arrays::PositionArray;
use crate::geometry::Geometry;
use crate::numbers::{exactly, groups};
use crate::settings::{self, Settings};
use crate::{Result, idle};

#[wasm_bindgen]
#[derive(Clone, Default)]
pub struct Scene {
    pub(crate) core: pick3d::Scene,
    /// The latest handle of each index. The TypeScript refuses stale and foreign objects.
    pub(crate) handles: Vec<ObjectId>,
}

#[wasm_bindgen]
impl Scene {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn insert(&mut self, geometry: &Geometry, settings: &Settings) -> Result<u32> {
        self.keep(settings.apply(Object::new(geometry.0.clone()))?)
    }

    /// Like `insert`, but several times quicker, since it makes no call back to read a record.
    #[wasm_bindgen(js_name = insertFlat)]
    pub fn insert_flat(
        &mut self,
        geometry: &Geometry,
        numbers: &[f64],
        clip: Option<Vec<f64>>,
    ) -> Result<u32> {
        self.keep(settings::from_flat(geometry, numbers, &clip.unwrap_or_default())?)
    }

    pub fn clear(&mut self) {
        self.core = pick3d::Scene::new();
    }

    pub fn update(&mut self, index: u32, settings: &Settings) -> Result<()> {
        let id = self.handle(index)?;
        let changed = settings.apply(self.core.get(id).ok_or(Error::UnknownObject)?.clone())?;
        Ok(self.core.update(id, |_| changed)?)
    }

    #[wasm_bindgen(js_name = setTransform)]
    pub fn set_transform(&mut self, index: u32, transform: &[f64]) -> Result<()> {
        Ok(self
            .core
            .set_transform(self.handle(index)?, exactly::<16>("a transform", transform)?)?)
    }

    #[wasm_bindgen(js_name = setPositions)]
    pub fn set_positions(&mut self, index: u32, positions: &PositionArray) -> Result<()> {
        Ok(self.core.set_positions(self.handle(index)?, positions.share(None)?)?)
    }

    #[wasm_bindgen(js_name = setVertices)]
    pub fn set_vertices(
        &mut self,
        index: u32,
        vertices: Vec<u32>,
        positions: &[f32],
    ) -> Result<()> {
        Ok(self.core.set_vertices(
            self.handle(index)?,
            vertices,
            groups("positions", positions)?,
        )?)
    }

    pub fn stash(&mut self, index: u32) -> Result<()> {
        Ok(self.core.stash(self.handle(index)?)?)
    }

    pub fn restore(&mut self, index: u32) -> Result<()> {
        Ok(self.core.restore(self.handle(index)?)?)
    }

    pub fn share(&self) -> Self {
        self.clone()
    }

    pub fn remove(&mut self, index: u32) -> Result<()> {
        self.core.remove(self.handle(index)?)?;
        Ok(())
    }

    pub fn bounds(&self) -> Option<Vec<f64>> {
        self.core.bounds().map(|corners| corners.concat())
    }

    /// Returns whether the index is finished.
    #[wasm_bindgen(js_name = buildIndex)]
    pub fn build_index(&self, milliseconds: f64) -> bool {
        idle::build_index(&self.core, milliseconds)
    }

    #[wasm_bindgen(js_name = indexBytes)]
    pub fn index_bytes(&self) -> usize {
        self.core.index_bytes()
    }
}

impl Scene {
    fn keep(&mut self, object: Object) -> Result<u32> {
        let id = self.core.insert(object)?;
        let index = id.index() as usize;
        self.handles.resize(self.handles.len().max(index + 1), id);
        self.handles[index] = id;
        Ok(id.index())
    }

    pub(crate) fn handle(&self, index: u32) -> Result<ObjectId> {
        Ok(*self.handles.get(index as usize).ok_or(Error::UnknownObject)?)
    }
}
