//! Rays, as their origin, direction, near and far.

use pick3d::Ray;
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::numbers::{exactly, groups};

pub fn read(numbers: &[f64]) -> Result<Ray> {
    let [x, y, z, direction @ .., near, far] = exactly::<8>("a ray", numbers)?;
    Ok(Ray::new([x, y, z], direction)?.with_range(near, far)?)
}

pub fn write(ray: &Ray) -> Vec<f64> {
    [&ray.origin()[..], &ray.direction(), &[ray.near(), ray.far()]].concat()
}

#[wasm_bindgen(js_name = normaliseRay)]
pub fn normalise(ray: &[f64]) -> Result<Vec<f64>> {
    Ok(write(&read(ray)?))
}

#[wasm_bindgen(js_name = pointAt)]
pub fn point_at(ray: &[f64], distance: f64) -> Result<Vec<f64>> {
    Ok(read(ray)?.point_at(distance).into())
}

#[wasm_bindgen(js_name = distanceSquaredTo)]
pub fn distance_squared_to(ray: &[f64], x: f64, y: f64, z: f64) -> Result<f64> {
    Ok(read(ray)?.distance_squared_to([x, y, z]))
}

/// The object's place and the distance. One radius serves every centre.
#[wasm_bindgen(js_name = pickByCentre)]
pub fn pick_by_centre(ray: &[f64], centres: &[f64], radii: &[f64]) -> Result<Option<Vec<f64>>> {
    let centres = groups::<_, 3>("centres", centres)?;
    if radii.len() != 1 && radii.len() != centres.len() {
        return Err(JsError::new("give one radius, or one for each centre"));
    }
    let objects = centres.iter().copied().zip(radii.iter().copied().cycle());
    Ok(read(ray)?.pick_by_centre(objects).map(|(place, distance)| vec![place as f64, distance]))
}
