//! The broad phase of the three.js adapter: a scene in which a box stands for each thing.
//!
//! A query asks its filter about each object whose box it reaches. Here the filter notes the
//! object and calls it absent, so the query finds nothing and passes every box on its way.

use std::cell::RefCell;
use std::collections::BinaryHeap;

use glam::{DMat4, DVec3};
use pick3d::{Filter, Geometry, Object, ObjectId, Query, Ray, Role, Scene, View};
use wasm_bindgen::prelude::*;

use crate::numbers::exactly;
use crate::{Result, idle, ray, select, view};

/// No side of a box is less than this share of the longest, so that its transform has an inverse.
const THINNEST: f64 = 1e-3;
/// Posed and decoded vertices are narrowed to f32 after their box was found.
const NARROWING: f64 = f32::EPSILON as f64;

#[wasm_bindgen]
pub struct Boxes {
    /// The boxes with no width in pixels, and those with one. An object's tag is its slot.
    scenes: [Scene; 2],
    /// One for each scene. Both span the unit cube.
    geometries: [Geometry; 2],
    /// By slot: the number of the scene, and the object in it.
    handles: Vec<Option<(usize, ObjectId)>>,
}

#[wasm_bindgen]
impl Boxes {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self> {
        let corners = vec![[0.0; 3], [1.0; 3], [1.0, 0.0, 0.0]];
        let surface = Geometry::triangles(corners.clone(), pick3d::Indices::SEQUENTIAL)?;
        let geometries = [surface, Geometry::points(corners)?];
        Ok(Self { scenes: Default::default(), geometries, handles: Vec::new() })
    }

    /// From a transform, the corners of a box in its space, and a width in pixels.
    ///
    /// Hosts hide things with a matrix of zeros or NaN, so a bad box only empties the slot.
    pub fn place(&mut self, slot: usize, numbers: &[f64]) -> Result<()> {
        let [numbers @ .., width] = exactly::<23>("a box", numbers)?;
        let world_from_object = DMat4::from_cols_slice(&numbers);
        let [min, max] = [16, 19].map(|at| DVec3::from_slice(&numbers[at..]));
        let margin = NARROWING * min.abs().max(max.abs()).max_element();
        let size = (max - min).max(DVec3::splat(THINNEST * (max - min).max_element())) + margin;
        let DMat4 { x_axis: x, y_axis: y, z_axis: z, .. } = world_from_object;
        let corner = world_from_object * (min - 0.5 * margin).extend(1.0);
        let transform =
            DMat4::from_cols(x * size.x, y * size.y, z * size.z, corner).to_cols_array();
        let is_drawn = min.cmple(max).all() && (width > 0.0 || transform[..12] != [0.0; 12]);

        self.handles.resize(self.handles.len().max(slot + 1), None);
        if let Some((number, id)) = self.handles[slot] {
            let scene = &mut self.scenes[number];
            let is_alike = is_drawn && scene.get(id).is_some_and(|it| it.width() == width);
            if is_alike && scene.set_transform(id, transform).is_ok() {
                return Ok(());
            }
            scene.remove(id)?;
        }
        let number = usize::from(width > 0.0);
        let object = Object::new(self.geometries[number].clone()).with_transform(transform);
        let object = is_drawn.then(|| object.with_width(width).with_tag(slot as u64));
        let id = object.and_then(|object| self.scenes[number].insert(object).ok());
        self.handles[slot] = id.map(|id| (number, id));
        Ok(())
    }

    /// The slots near a pointer, ascending. `frame` takes the boxes to the world, unless they are there.
    #[wasm_bindgen(js_name = nearPointer)]
    pub fn near_pointer(
        &self,
        view: &[f64],
        x: f64,
        y: f64,
        radius: f64,
        is_only_wide: bool,
        frame: Option<Vec<f64>>,
    ) -> Result<Vec<u32>> {
        let scenes = &self.scenes[usize::from(is_only_wide)..];
        if scenes.iter().all(Scene::is_empty) {
            return Ok(Vec::new());
        }
        let Some(view) = local_view(view, frame)? else { return Ok(self.all()) };
        let query = view.at([x, y]).with_radius(radius);
        Ok(note(scenes, |scene, filter| _ = scene.pick(&query.with_filter(filter))))
    }

    #[wasm_bindgen(js_name = nearArea)]
    pub fn near_area(
        &self,
        view: &[f64],
        area: &[f64],
        frame: Option<Vec<f64>>,
    ) -> Result<Vec<u32>> {
        let Some(view) = local_view(view, frame)? else { return Ok(self.all()) };
        let area = select::read_area(&view, area)?;
        Ok(note(&self.scenes, |scene, filter| _ = scene.select(&area.clone().with_filter(filter))))
    }

    #[wasm_bindgen(js_name = nearRay)]
    pub fn near_ray(
        &self,
        ray: &[f64],
        radius: f64,
        is_cone: bool,
        frame: Option<Vec<f64>>,
    ) -> Result<Vec<u32>> {
        let ray = ray::read(ray)?;
        let query = match matrix(frame)? {
            Some(frame) => local_query(&ray, radius, is_cone, &frame),
            None if is_cone => Some(Query::cone(ray, radius)),
            None => Some(Query::along(ray).with_radius(radius)),
        };
        let Some(query) = query else { return Ok(self.all()) };
        Ok(note(&self.scenes, |scene, filter| _ = scene.pick(&query.with_filter(filter))))
    }

    /// Returns whether the index is finished.
    #[wasm_bindgen(js_name = buildIndex)]
    pub fn build_index(&self, milliseconds: f64) -> bool {
        self.scenes.iter().all(|scene| idle::build_index(scene, milliseconds))
    }
}

impl Boxes {
    /// A flattened frame has no inverse to carry a query into it, so everything there counts as near.
    fn all(&self) -> Vec<u32> {
        (0..).zip(&self.handles).filter_map(|(slot, id)| id.map(|_| slot)).collect()
    }
}

fn note(scenes: &[Scene], query: impl Fn(&Scene, Filter)) -> Vec<u32> {
    let slots = RefCell::new(Vec::new());
    let roles = |_, object: &Object| {
        slots.borrow_mut().push(object.tag() as u32);
        Role::Absent
    };
    for scene in scenes.iter().filter(|scene| !scene.is_empty()) {
        query(scene, Filter::new().with_roles(&roles));
    }
    // A heap sorts with a tenth of the code.
    let mut slots = BinaryHeap::from(slots.into_inner()).into_sorted_vec();
    slots.dedup();
    slots
}

fn matrix(numbers: Option<Vec<f64>>) -> Result<Option<DMat4>> {
    numbers.map(|numbers| Ok(DMat4::from_cols_array(&exactly("a frame", &numbers)?))).transpose()
}

fn local_view(view: &[f64], frame: Option<Vec<f64>>) -> Result<Option<View>> {
    let view = view::read(view)?;
    let Some(frame) = matrix(frame)? else { return Ok(Some(view)) };
    let combined = DMat4::from_cols_array_2d(&view.clip_from_world()) * frame;
    Ok(View::from_combined(combined.to_cols_array(), view.clip_space(), view.viewport()).ok())
}

/// A query in a frame's space that holds the one in the world, however the frame stretches it.
fn local_query(ray: &Ray, radius: f64, is_cone: bool, frame: &DMat4) -> Option<Query<'static>> {
    let inverse = frame.try_inverse()?;
    let origin = inverse.project_point3(ray.origin().into());
    let step = inverse.transform_vector3(ray.direction().into()) / inverse.w_axis.w;
    let local = Ray::new(origin.to_array(), step.to_array()).ok()?;
    // The Frobenius norm bounds how much a matrix lengthens any vector.
    let squares = (0..3).map(|axis| inverse.col(axis).truncate().length_squared());
    let gain = squares.sum::<f64>().sqrt() / inverse.w_axis.w.abs();
    if is_cone {
        let sine = radius.tan() * gain / step.length();
        return (sine < 1.0).then(|| Query::cone(local, sine.asin()));
    }
    let [near, far] = [ray.near(), ray.far()].map(|end| end * step.length());
    let local = local.with_range(near - radius * gain, far + radius * gain).ok()?;
    Some(Query::along(local).with_radius(radius * gain))
}
