//! Faces, edges and vertices among thousands of parts, most of them behind floors.

use anyhow::Result;
use bench_harness::{Camera, Instance, plant};
use glam::{Vec3, vec3};
use pick3d::{Area, Clip, Cull, Curves, Edges, Filter, Object, OverlapQuery, Scene, Selection};

use crate::inside::in_bands;
use crate::jobs::{DRAG_STEPS, Jobs, POINTER_STEPS};
use crate::scenes;
use crate::subject::{Costs, Subject};

pub const SUBJECTS: &[Subject] = &[Subject { items: "parts of the plant", size: 20_000, run }];

const FEATURES: usize = 12;
/// From here the rectangle holds over a third of the plant.
const EYE: Vec3 = vec3(-60.0, 50.0, 110.0);
const MIDDLE: Vec3 = vec3(0.0, 15.0, 0.0);
/// It cuts away the quarter that is nearest to the eye.
const SECTION: [f64; 4] = [0.0, 0.0, -1.0, 20.0];

/// Back faces are culled, as they are in most renderers.
fn scene(objects: usize) -> Result<Scene> {
    let model = plant::with_objects(objects);
    let geometries = model.meshes.iter().map(|mesh| in_bands(scenes::geometry(mesh)?, FEATURES));
    let geometries = geometries.collect::<Result<Vec<_>>>()?;
    scenes::of(model.instances.iter().map(|&Instance { mesh, placement, priority }| {
        let object = Object::new(geometries[mesh].clone()).with_cull(Cull::Back);
        object.with_priority(priority).with_transform(placement.matrix().to_cols_array())
    }))
}

fn run(objects: usize) -> Result<Costs> {
    let camera = Camera::looking(EYE, MIDDLE - EYE, Vec3::Y, 150.0)?;
    let jobs = &Jobs { scene: &|| scene(objects.max(100)), camera, radius: 0.0 };
    let (clip, pixels) = (Clip::intersection([SECTION])?, Camera::random_pixels(POINTER_STEPS));
    let select = |name, select: &dyn Fn(&Scene, Area) -> Selection| {
        jobs.job(name, DRAG_STEPS, |scene, step| {
            Ok(!select(scene, jobs.rectangle(step)?).is_empty())
        })
    };
    let snap = |name, filter: Filter| {
        jobs.job(name, POINTER_STEPS, |scene, step| {
            Ok(scene.snap(&jobs.camera.view.snap_at(pixels[step]).with_filter(filter)).is_some())
        })
    };
    let (angle, section) = (Curves::DEFAULT_ANGLE, Filter::new().with_clip(&clip));
    let sphere = OverlapQuery::sphere(MIDDLE.to_array(), 15.0)?;
    Ok(vec![
        select("features in a rectangle", &|it, area| it.select_features(&area))?,
        select("vertices in a rectangle", &|it, area| it.select_vertices(&area))?,
        select("edges in a rectangle", &|it, area| it.select_edges(&area, Edges::All))?,
        select("creases in a rectangle", &|it, area| {
            it.select_edges(&area, Edges::Creases(angle))
        })?,
        select("curves in a rectangle", &|it, area| it.select_curves(&area, angle))?,
        select("visible objects", &|it, area| it.select(&area.visible()))?,
        select("visible objects, cut", &|it, area| {
            it.select(&area.visible().with_filter(section))
        })?,
        select("visible vertices", &|it, area| it.select_vertices(&area.visible()))?,
        select("visible curves", &|it, area| it.select_curves(&area.visible(), angle))?,
        jobs.job("triangles in a sphere", DRAG_STEPS, |scene, _| {
            Ok(!scene.overlap_primitives(&sphere).is_empty())
        })?,
        snap("snap", Filter::new())?,
        snap("snap, cut", section)?,
    ])
}
