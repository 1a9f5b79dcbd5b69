//! Features, curves, sections and proximity, in the largest scenes.

use anyhow::{Context, Result};
use bench_harness::{shapes, stand_ins};
use glam::DMat4;
use pick3d::{
    Curves, Edges, Filter, Geometry, NearestQuery, Object, OverlapQuery, Ray, Scene, SnapKind,
};

use crate::cost::Cost;
use crate::jobs::{DRAG_STEPS, Jobs, POINTER_STEPS, pointer_path};
use crate::scenes;
use crate::subject::{Costs, Subject};

pub const SUBJECTS: &[Subject] = &[
    Subject { items: "triangles, inside", size: 10_000_000, run: mesh },
    Subject { items: "points, inside", size: 20_000_000, run: cloud },
    Subject { items: "objects, inside", size: 1_000_000, run: crowd },
];

const FEATURES: usize = 100;
const BRUSH: f64 = 0.1;

/// Runs of primitives. On a ball they are bands, whose borders are its only curves.
pub fn in_bands(geometry: Geometry, bands: usize) -> Result<Geometry> {
    let count = geometry.primitive_count();
    Ok(geometry.with_features((0..count).map(|at| (at * bands / count) as u32).collect())?)
}

fn mesh(triangles: usize) -> Result<Costs> {
    let mesh = shapes::ball(triangles);
    let scene = &|| scenes::of([Object::new(in_bands(scenes::geometry(&mesh)?, FEATURES)?)]);
    Ok([of_anything(&Jobs::new(scene)?)?, of_surfaces(&Jobs::new(scene)?)?].concat())
}

fn cloud(points: usize) -> Result<Costs> {
    let cloud = stand_ins::cloud(points);
    let object = || anyhow::Ok(Object::new(in_bands(Geometry::points(cloud.clone())?, FEATURES)?));
    let scene = &|| scenes::of([object()?.with_width(2.0).with_opaque_points(true)]);
    let (jobs, path) = (Jobs::new(scene)?, pointer_path());
    let opaque = vec![
        jobs.job("pick, opaque", POINTER_STEPS, |scene, step| {
            Ok(scene.pick(&jobs.camera.view.at(path[step]).with_radius(4.0)).is_some())
        })?,
        jobs.area("visible circle, opaque", |step| {
            Ok(jobs.camera.view.circle(path[step], 50.0)?.visible())
        })?,
    ];
    Ok([of_anything(&jobs)?, opaque].concat())
}

fn crowd(objects: usize) -> Result<Costs> {
    let scene = &|| {
        let pebble = in_bands(scenes::geometry(&scenes::pebble(objects))?, FEATURES)?;
        scenes::of(scenes::places(objects).into_iter().map(|at| scenes::placed(&pebble, at)))
    };
    let jobs = &Jobs::new(scene)?;
    Ok([of_anything(jobs)?, of_surfaces(jobs)?, vec![("drag to a centre", drag(jobs)?)]].concat())
}

/// Moves one object and then snaps to centres, with the index and the curves ready.
fn drag(jobs: &Jobs) -> Result<Cost> {
    let (mut scene, path) = ((jobs.scene)()?, pointer_path());
    let query = |step: usize| {
        let kinds = &[SnapKind::Centre, SnapKind::Face];
        jobs.camera.view.snap_at(path[step]).with_radius(1.0).with_curves(true).with_kinds(kinds)
    };
    scene.build_index();
    scene.snap(&query(0));
    let (dragged, _) = scene.iter().next().context("no object")?;
    Cost::of(POINTER_STEPS, |step| {
        scene.set_transform(
            dragged,
            DMat4::from_translation(position(step).into()).to_cols_array(),
        )?;
        Ok(scene.snap(&query(step)).is_some())
    })
}

/// Along a line through the middle of the scene.
fn position(step: usize) -> [f64; 3] {
    [2.0 * step as f64 / POINTER_STEPS as f64 - 1.0, 0.01, 0.02]
}

fn of_anything(jobs: &Jobs) -> Result<Costs> {
    let nearest =
        |scene: &Scene, step| Ok(scene.nearest(&NearestQuery::new(position(step))?).is_some());
    Ok(vec![
        jobs.job("nearest", POINTER_STEPS / 10, nearest)?,
        jobs.job("vertices in a sphere", POINTER_STEPS, |scene, step| {
            Ok(!scene.overlap_vertices(&OverlapQuery::sphere(position(step), BRUSH)?).is_empty())
        })?,
        jobs.job("features in a rectangle", DRAG_STEPS, |scene, step| {
            Ok(!scene.select_features(&jobs.rectangle(step)?).is_empty())
        })?,
    ])
}

fn of_surfaces(jobs: &Jobs) -> Result<Costs> {
    let (view, path) = (&jobs.camera.view, pointer_path());
    let rays: Vec<Ray> = path.iter().filter_map(|&pixel| view.ray(pixel)).collect();
    Ok(vec![
        jobs.job("edges in a rectangle", DRAG_STEPS, |scene, step| {
            Ok(!scene.select_edges(&jobs.rectangle(step)?, Edges::All).is_empty())
        })?,
        jobs.job("curves in a rectangle", DRAG_STEPS, |scene, step| {
            Ok(!scene.select_curves(&jobs.rectangle(step)?, Curves::DEFAULT_ANGLE).is_empty())
        })?,
        jobs.job("snap to curves", POINTER_STEPS, |scene, step| {
            Ok(scene.snap(&view.snap_at(path[step]).with_curves(true)).is_some())
        })?,
        jobs.job("section", POINTER_STEPS / 10, |scene, step| {
            Ok(!scene.section([1.0, 0.2, 0.1, step as f64 / 200.0], &Filter::new())?.is_empty())
        })?,
        jobs.job("1,000 rays", DRAG_STEPS, |scene, _| {
            Ok(scene.pick_rays(&rays, &Filter::new()).iter().any(Option::is_some))
        })?,
    ])
}
