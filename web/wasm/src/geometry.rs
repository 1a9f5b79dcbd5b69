//! Geometry and alpha masks.

use pick3d::{Kind, Wrap};
use wasm_bindgen::prelude::*;

use crate::arrays::{IndexArray, PositionArray};
use crate::numbers::{decode, exactly, groups};
use crate::{Result, idle};

pub const KINDS: [Kind; 5] = [Kind::Triangle, Kind::Segment, Kind::Point, Kind::Sphere, Kind::Cap];
const WRAPS: [Wrap; 3] = [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp];

#[wasm_bindgen]
#[derive(Clone)]
pub struct Geometry(pub(crate) pick3d::Geometry);

#[wasm_bindgen]
impl Geometry {
    /// Triangles, segments or points: all of them, or the corners from `start` up to `end`.
    #[wasm_bindgen(constructor)]
    pub fn new(
        kind: u32,
        positions: &PositionArray,
        indices: &IndexArray,
        start: usize,
        end: Option<usize>,
    ) -> Result<Self> {
        let (positions, indices) = indices.share(positions, end.map(|end| start..end))?;
        Ok(Self(match decode(&KINDS, kind)? {
            Kind::Triangle => pick3d::Geometry::triangles(positions, indices)?,
            Kind::Segment => pick3d::Geometry::segments(positions, indices)?,
            _ => pick3d::Geometry::points(positions)?,
        }))
    }

    pub fn spheres(centres: &PositionArray, radii: Vec<f32>) -> Result<Self> {
        Ok(Self(pick3d::Geometry::spheres(centres.share(None)?, radii)?))
    }

    #[wasm_bindgen(js_name = withUvs)]
    pub fn with_uvs(&self, uvs: &[f32]) -> Result<Self> {
        Ok(Self(self.0.with_uvs(groups("UVs", uvs)?.into())?))
    }

    #[wasm_bindgen(js_name = withFeatures)]
    pub fn with_features(&self, features: Vec<u32>) -> Result<Self> {
        Ok(Self(self.0.with_features(features)?))
    }

    #[wasm_bindgen(js_name = withVertexFeatures)]
    pub fn with_vertex_features(&self, features: &[u32]) -> Result<Self> {
        Ok(Self(self.0.with_vertex_features(features)?))
    }

    #[wasm_bindgen(js_name = withFaceAngle)]
    pub fn with_face_angle(&self, crease_angle: f64) -> Result<Self> {
        Ok(Self(self.0.with_face_angle(crease_angle)?))
    }

    #[wasm_bindgen(js_name = withSizes)]
    pub fn with_sizes(&self, sizes: Vec<f32>) -> Result<Self> {
        Ok(Self(self.0.with_sizes(sizes)?))
    }

    pub fn features(&self) -> Option<Vec<u32>> {
        self.0.features().map(Vec::from)
    }

    #[wasm_bindgen(js_name = edgeVertices)]
    pub fn edge_vertices(&self, edge: u32) -> Option<Vec<u32>> {
        self.0.edge_vertices(edge).map(Vec::from)
    }

    #[wasm_bindgen(js_name = withoutIndex)]
    pub fn without_index(&self) -> Self {
        Self(self.0.without_index())
    }

    /// Another handle, for a call that consumes one.
    pub fn share(&self) -> Self {
        self.clone()
    }

    /// Returns whether the index is finished.
    #[wasm_bindgen(js_name = buildIndex)]
    pub fn build_index(&self, milliseconds: f64) -> Result<bool> {
        let mut scene = pick3d::Scene::new();
        scene.insert(pick3d::Object::new(self.0.clone()))?;
        Ok(idle::build_index(&scene, milliseconds))
    }

    #[wasm_bindgen(js_name = primitiveCount)]
    pub fn primitive_count(&self) -> usize {
        self.0.primitive_count()
    }

    #[wasm_bindgen(js_name = vertexCount)]
    pub fn vertex_count(&self) -> usize {
        self.0.vertex_count()
    }
}

#[wasm_bindgen]
pub struct AlphaMask(pub(crate) pick3d::AlphaMask);

#[wasm_bindgen]
impl AlphaMask {
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, alpha: &[u8]) -> Result<Self> {
        Ok(Self(pick3d::AlphaMask::new(width, height, alpha)?))
    }

    /// The same texels, read another way.
    pub fn sampled(&self, cutoff: f64, wrap_u: u32, wrap_v: u32, uv: &[f64]) -> Result<Self> {
        let [a, b, c, d, e, f] = exactly("a UV transform", uv)?;
        let wrap = [decode(&WRAPS, wrap_u)?, decode(&WRAPS, wrap_v)?];
        let mask = self.0.clone().with_cutoff(cutoff).with_wrap(wrap);
        Ok(Self(mask.with_uv_transform([[a, b], [c, d], [e, f]])))
    }
}
