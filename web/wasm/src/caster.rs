//! What the three.js `raycast` asks: which triangles of one mesh a ray meets, in the mesh's space.

#![expect(clippy::too_many_arguments, reason = "a ray crosses fastest as eight plain numbers")]

use pick3d::{Object, ObjectId, Query, Ray, Scene};
use wasm_bindgen::prelude::*;

use crate::geometry::Geometry;
use crate::numbers::decode;
use crate::settings::CULLS;
use crate::{Result, idle};

const BACK: f64 = 1e-9;

#[wasm_bindgen]
pub struct Caster {
    scene: Scene,
    mesh: ObjectId,
    /// How far narrowing to f32 may have moved a vertex.
    radius: f64,
}

#[wasm_bindgen]
impl Caster {
    #[wasm_bindgen(constructor)]
    pub fn new(geometry: &Geometry, radius: f64) -> Result<Self> {
        let mut scene = Scene::new();
        let mesh = scene.insert(Object::new(geometry.0.clone()))?;
        Ok(Self { scene, mesh, radius })
    }

    #[wasm_bindgen(js_name = setCull)]
    pub fn set_cull(&mut self, code: u32) -> Result<()> {
        let cull = decode(&CULLS, code)?;
        Ok(self.scene.update(self.mesh, |object| object.with_cull(cull))?)
    }

    /// The first triangle, or -1.
    pub fn first(
        &self,
        x: f64,
        y: f64,
        z: f64,
        dx: f64,
        dy: f64,
        dz: f64,
        near: f64,
        far: f64,
    ) -> i32 {
        let query = self.query([x, y, z], [dx, dy, dz], near, far);
        query.and_then(|query| self.scene.pick(&query)?.primitive).map_or(-1, u32::cast_signed)
    }

    /// The triangle of each crossing.
    pub fn all(
        &self,
        x: f64,
        y: f64,
        z: f64,
        dx: f64,
        dy: f64,
        dz: f64,
        near: f64,
        far: f64,
    ) -> Option<Vec<u32>> {
        let query = self.query([x, y, z], [dx, dy, dz], near, far)?;
        let hits = self.scene.pick_all(&query.with_neighbours(true));
        (!hits.is_empty()).then(|| hits.iter().filter_map(|hit| hit.primitive).collect())
    }

    /// Returns whether the index is finished.
    #[wasm_bindgen(js_name = buildIndex)]
    pub fn build_index(&self, milliseconds: f64) -> bool {
        idle::build_index(&self.scene, milliseconds)
    }
}

impl Caster {
    #[inline]
    fn query(
        &self,
        origin: [f64; 3],
        direction: [f64; 3],
        near: f64,
        far: f64,
    ) -> Option<Query<'_>> {
        // Rounding decides whether three.js finds a face that the ray starts on, so it must be offered.
        let back = BACK * (1.0 + origin[0].abs() + origin[1].abs() + origin[2].abs());
        let origin = [0, 1, 2].map(|axis| origin[axis] - back * direction[axis]);
        let ray = Ray::new(origin, direction).ok()?.with_range(near, far + 2.0 * back).ok()?;
        Some(Query::along(ray).with_radius(self.radius))
    }
}
