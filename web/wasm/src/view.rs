//! Views. They cross whole with each call, so JavaScript has nothing to free.

use pick3d::{ClipSpace, View, Viewport};
use wasm_bindgen::prelude::*;

use crate::numbers::{decode, exactly};
use crate::{Result, ray};

const CLIP_SPACES: [ClipSpace; 4] =
    [ClipSpace::OPENGL, ClipSpace::OPENGL_REVERSED, ClipSpace::WGPU, ClipSpace::WGPU_REVERSED];

/// From the viewport, the clip space, the projection and, unless that is combined, the view matrix.
pub fn read(numbers: &[f64]) -> Result<View> {
    let (head, camera) = numbers.split_at(numbers.len().min(21));
    let [_, _, _, _, clip_space, projection @ ..] = exactly::<21>("a view", head)?;
    let (clip_space, viewport) = (decode(&CLIP_SPACES, clip_space as u32)?, viewport(head)?);
    Ok(match camera {
        [] => View::from_combined(projection, clip_space, viewport)?,
        _ => View::new(exactly::<16>("a view matrix", camera)?, projection, clip_space, viewport)?,
    })
}

fn viewport(view: &[f64]) -> Result<Viewport> {
    let [x, y, width, height] = exactly("a viewport", view.get(..4).unwrap_or(view))?;
    Ok(Viewport::new(width, height).with_origin([x, y]))
}

#[wasm_bindgen(js_name = checkView)]
pub fn check(view: &[f64]) -> Result<()> {
    read(view).map(drop)
}

#[wasm_bindgen(js_name = viewRay)]
pub fn ray(view: &[f64], x: f64, y: f64) -> Result<Option<Vec<f64>>> {
    Ok(read(view)?.ray([x, y]).as_ref().map(ray::write))
}

#[wasm_bindgen]
pub fn project(view: &[f64], x: f64, y: f64, z: f64) -> Result<Option<Vec<f64>>> {
    Ok(read(view)?.project([x, y, z]).map(Vec::from))
}

#[wasm_bindgen]
pub fn unproject(view: &[f64], x: f64, y: f64, depth: f64) -> Result<Option<Vec<f64>>> {
    Ok(read(view)?.unproject([x, y], depth).map(Vec::from))
}

/// `guide` is a point, and then a plane's normal or an axis's direction.
#[wasm_bindgen(js_name = dragPoint)]
pub fn drag_point(
    view: &[f64],
    x: f64,
    y: f64,
    guide: &[f64],
    is_plane: bool,
) -> Result<Option<Vec<f64>>> {
    let (view, [px, py, pz, vector @ ..]) = (read(view)?, exactly::<6>("a guide", guide)?);
    let found = if is_plane {
        view.point_on_plane([x, y], [px, py, pz], vector)
    } else {
        view.point_on_axis([x, y], [px, py, pz], vector)
    };
    Ok(found.map(Vec::from))
}

#[wasm_bindgen(js_name = clipFromWorld)]
pub fn clip_from_world(view: &[f64]) -> Result<Vec<f64>> {
    Ok(read(view)?.clip_from_world().as_flattened().into())
}

#[wasm_bindgen(js_name = worldFromClip)]
pub fn world_from_clip(view: &[f64]) -> Result<Vec<f64>> {
    Ok(read(view)?.world_from_clip().as_flattened().into())
}

#[wasm_bindgen(js_name = ndcFromPixel)]
pub fn ndc_from_pixel(view: &[f64], x: f64, y: f64) -> Result<Vec<f64>> {
    Ok(viewport(view)?.ndc_from_pixel([x, y]).into())
}

#[wasm_bindgen(js_name = viewportFromGl)]
pub fn viewport_from_gl(rectangle: &[f64], window_height: f64) -> Result<Vec<f64>> {
    let viewport = Viewport::from_gl(exactly::<4>("a GL viewport", rectangle)?, window_height);
    Ok([viewport.origin(), viewport.size()].concat())
}
