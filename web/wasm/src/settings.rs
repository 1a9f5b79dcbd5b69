//! An object's settings. What a record leaves out stays as it was.

use pick3d::{Cull, Object};
use wasm_bindgen::prelude::*;

use crate::geometry::{AlphaMask, Geometry};
use crate::numbers::{decode, exactly};
use crate::{Result, filter, roles};

pub const CULLS: [Cull; 3] = [Cull::None, Cull::Back, Cull::Front];

#[wasm_bindgen(typescript_custom_section)]
const SETTINGS: &str = "
export interface Settings {
  geometry: Geometry | undefined;
  transform: Float64Array | undefined;
  tag: number | undefined;
  priority: number | undefined;
  layers: number | undefined;
  width: number | undefined;
  visible: boolean | undefined;
  cull: number | undefined;
  clip: Float64Array | undefined;
  clipExempt: boolean | undefined;
  cap: boolean | undefined;
  opaquePoints: boolean | undefined;
  depthTolerance: number | undefined;
  partRoles: Uint32Array | undefined;
  setsAlphaMask: boolean;
  alphaMask: AlphaMask | undefined;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Settings")]
    pub type Settings;

    #[wasm_bindgen(method, getter)]
    fn geometry(this: &Settings) -> Option<Geometry>;
    #[wasm_bindgen(method, getter)]
    fn transform(this: &Settings) -> Option<Vec<f64>>;
    #[wasm_bindgen(method, getter)]
    fn tag(this: &Settings) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn priority(this: &Settings) -> Option<i32>;
    #[wasm_bindgen(method, getter)]
    fn layers(this: &Settings) -> Option<u32>;
    #[wasm_bindgen(method, getter)]
    fn width(this: &Settings) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn visible(this: &Settings) -> Option<bool>;
    #[wasm_bindgen(method, getter)]
    fn cull(this: &Settings) -> Option<u32>;
    #[wasm_bindgen(method, getter)]
    fn clip(this: &Settings) -> Option<Vec<f64>>;
    #[wasm_bindgen(method, getter = clipExempt)]
    fn clip_exempt(this: &Settings) -> Option<bool>;
    #[wasm_bindgen(method, getter)]
    fn cap(this: &Settings) -> Option<bool>;
    #[wasm_bindgen(method, getter = opaquePoints)]
    fn opaque_points(this: &Settings) -> Option<bool>;
    #[wasm_bindgen(method, getter = depthTolerance)]
    fn depth_tolerance(this: &Settings) -> Option<f64>;
    #[wasm_bindgen(method, getter = partRoles)]
    fn part_roles(this: &Settings) -> Option<Vec<u32>>;
    #[wasm_bindgen(method, getter = setsAlphaMask)]
    fn sets_alpha_mask(this: &Settings) -> bool;
    #[wasm_bindgen(method, getter = alphaMask)]
    fn alpha_mask(this: &Settings) -> Option<AlphaMask>;
}

impl Settings {
    pub fn apply(&self, object: Object) -> Result<Object> {
        // The record owns these two, so they are taken before anything can fail.
        let (geometry, mask) = (self.geometry(), self.alpha_mask());
        let mask = self.sets_alpha_mask().then(|| mask.map(|mask| mask.0));
        let transform = self.transform().map(|all| exactly::<16>("a transform", &all));
        let cull = self.cull().map(|code| decode(&CULLS, code));
        let clip = self.clip().map(|numbers| filter::read_clip(&numbers));
        let parts = self.part_roles().map(|numbers| roles::read(&numbers));

        let object = set(object, geometry.map(|geometry| geometry.0), Object::with_geometry);
        let object = set(object, transform.transpose()?, Object::with_transform);
        let object = set(object, self.tag().map(|tag| tag as u64), Object::with_tag);
        let object = set(object, self.priority(), Object::with_priority);
        let object = set(object, self.layers(), Object::with_layers);
        let object = set(object, self.width(), Object::with_width);
        let object = set(object, self.visible(), Object::with_visible);
        let object = set(object, cull.transpose()?, Object::with_cull);
        let object = set(object, clip.transpose()?, Object::with_clip);
        let object = set(object, self.clip_exempt(), Object::with_clip_exempt);
        let object = set(object, self.cap(), Object::with_cap);
        let object = set(object, self.opaque_points(), Object::with_opaque_points);
        let object = set(object, self.depth_tolerance(), Object::with_depth_tolerance);
        let object = set(object, parts.transpose()?, Object::with_part_roles);
        Ok(set(object, mask, Object::with_alpha_mask))
    }
}

/// From the transform, and then the settings in the order named here.
pub fn from_flat(geometry: &Geometry, numbers: &[f64], clip: &[f64]) -> Result<Object> {
    let [transform @ .., tag, priority, layers, width, cull, is_exempt, is_capped] =
        exactly::<23>("an object", numbers)?;
    Ok(Object::new(geometry.0.clone())
        .with_transform(transform)
        .with_tag(tag as u64)
        .with_priority(priority as i32)
        .with_layers(layers as u32)
        .with_width(width)
        .with_cull(decode(&CULLS, cull as u32)?)
        .with_clip(filter::read_clip(clip)?)
        .with_clip_exempt(is_exempt == 1.0)
        .with_cap(is_capped == 1.0))
}

fn set<T>(object: Object, value: Option<T>, with: fn(Object, T) -> Object) -> Object {
    match value {
        Some(value) => with(object, value),
        None => object,
    }
}
