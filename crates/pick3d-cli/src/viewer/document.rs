//! A model made ready for viewing. It never changes, so other threads may query it.

use std::collections::HashMap;
use std::sync::OnceLock;

use anyhow::Result;
use glam::{DMat4, DVec3, Vec3};
use pick3d::{Curves, Kind, ObjectId, Scene, Selection};

use super::tree::{self, Row};
use crate::model::{Bounds, Model};
use crate::stand_ins;

// In points.
const SEGMENT_WIDTH: f64 = 1.75;
const POINT_WIDTH: f64 = 3.0;
const SPARSE_POINT_WIDTH: f64 = 6.0;
/// A geometry with fewer points is not a cloud, and each of them matters.
const SPARSE: usize = 1000;

pub struct Document {
    pub model: Model,
    /// The file's name, without its folder.
    pub name: String,
    /// What the centre radius method picks.
    pub spheres: Scene,
    pub bounds: Bounds,
    /// The planes of `--clip`.
    pub clip: Vec<[f64; 4]>,
    /// How many objects there are, and how many of each primitive.
    pub counts: [(usize, &'static str); 4],
    pub rows: Vec<Row>,
    with_faces: OnceLock<Scene>,
}

impl Document {
    /// With `has_point_size`, points keep the width that they have.
    pub fn new(
        mut model: Model,
        name: String,
        clip: Vec<[f64; 4]>,
        has_point_size: bool,
    ) -> Result<Self> {
        model.update_all(|object| match object.geometry().kind() {
            Kind::Point if has_point_size => object,
            Kind::Point if object.geometry().primitive_count() < SPARSE => {
                object.with_width(SPARSE_POINT_WIDTH)
            }
            Kind::Point => object.with_width(POINT_WIDTH),
            Kind::Segment => object.with_width(SEGMENT_WIDTH),
            _ => object,
        })?;
        let scene = model.scene();
        let count = |kind| {
            let geometries = scene.iter().map(|(_, object)| object.geometry());
            geometries.filter(|each| each.kind() == kind).map(|each| each.primitive_count()).sum()
        };
        Ok(Self {
            name,
            spheres: stand_ins::spheres(scene, None)?,
            bounds: Bounds::of(scene),
            clip,
            counts: [
                (scene.len(), "object"),
                (count(Kind::Triangle), "triangle"),
                (count(Kind::Segment), "segment"),
                (count(Kind::Point), "point"),
            ],
            rows: tree::rows(&model),
            with_faces: OnceLock::new(),
            model,
        })
    }

    /// The scene in which triangles that have no features have their smooth faces as those.
    pub fn with_faces(&self) -> &Scene {
        self.with_faces.get_or_init(|| {
            let (mut scene, mut known) = (self.model.scene().clone(), HashMap::new());
            for (id, object) in self.model.scene().iter() {
                let plain = object.geometry();
                let find = || {
                    plain
                        .features()
                        .is_none()
                        .then(|| plain.with_face_angle(Curves::DEFAULT_ANGLE).ok())?
                };
                if let Some(faces) = known.entry(plain.id()).or_insert_with(find) {
                    scene
                        .update(id, |it| it.with_geometry(faces.clone()))
                        .expect("only features were added");
                }
            }
            scene
        })
    }

    /// `None` if nothing is selected.
    pub fn bounds_of(&self, selection: &Selection) -> Option<Bounds> {
        selection
            .objects()
            .flat_map(|id| self.extremes(id, selection))
            .map(|point| Bounds { low: point, high: point })
            .reduce(|a, b| Bounds { low: a.low.min(b.low), high: a.high.max(b.high) })
    }

    /// The vertices of some of an object's primitives, in the world.
    pub fn corners(&self, id: ObjectId, primitives: impl IntoIterator<Item = u32>) -> Vec<DVec3> {
        let Some(object) = self.model.scene().get(id) else { return Vec::new() };
        let geometry = object.geometry();
        let world_from_object = DMat4::from_cols_array_2d(&object.transform());
        let vertices = primitives.into_iter().flat_map(|primitive| geometry.vertices_of(primitive));
        vertices
            .filter_map(|vertex| geometry.position(vertex))
            .map(|position| world_from_object.transform_point3(Vec3::from(position).as_dvec3()))
            .collect()
    }

    /// Points that span what is selected of one object.
    fn extremes(&self, id: ObjectId, selection: &Selection) -> Vec<DVec3> {
        if selection.part_count(id) > 0 {
            return self.corners(id, selection.parts(id));
        }
        let bounds = self.model.scene().get(id).and_then(|object| object.bounds());
        bounds.into_iter().flatten().map(DVec3::from).collect()
    }
}
