//! The largest scenes that users bring.

use anyhow::Result;
use bench_harness::{shapes, stand_ins};
use pick3d::{Geometry, Object};

use crate::jobs::Jobs;
use crate::subject::{Costs, Subject};
use crate::{files, scenes};

pub const SUBJECTS: &[Subject] = &[
    Subject { items: "triangles", size: 10_000_000, run: mesh },
    Subject { items: "points", size: 20_000_000, run: cloud },
    Subject { items: "objects", size: 1_000_000, run: crowd },
    Subject { items: "points of a lasso, on 1M triangles", size: 10_000, run: lasso },
];

const CLOUD_RADIUS: f64 = 4.0;

fn mesh(triangles: usize) -> Result<Costs> {
    let mesh = shapes::ball(triangles);
    let loads = vec![
        ("load PLY", files::load("mesh.ply", |out| files::ply(&mesh, out))?),
        ("load STL", files::load("mesh.stl", |out| files::stl(&mesh, out))?),
        ("load OBJ", files::load("mesh.obj", |out| files::obj(&mesh, out))?),
    ];
    Ok([loads, Jobs::new(&|| scenes::of_mesh(&mesh))?.all()?].concat())
}

fn cloud(points: usize) -> Result<Costs> {
    let cloud = stand_ins::cloud(points);
    let loads = vec![("load LAS", files::load("cloud.las", |out| files::las(&cloud, out))?)];
    let scene = &|| scenes::of([Object::new(Geometry::points(cloud.clone())?)]);
    Ok([loads, Jobs { radius: CLOUD_RADIUS, ..Jobs::new(scene)? }.all()?].concat())
}

fn crowd(objects: usize) -> Result<Costs> {
    let places = scenes::places(objects);
    let loads = vec![("load glTF", files::load("crowd.gltf", |out| files::gltf(&places, out))?)];
    Ok([loads, Jobs::new(&|| scenes::of(scenes::crowd(objects)?))?.all()?].concat())
}

fn lasso(points: usize) -> Result<Costs> {
    let mesh = shapes::ball(1_000_000);
    let scene = || scenes::of_mesh(&mesh);
    let jobs = Jobs::new(&scene)?;
    Ok(vec![
        jobs.area("touching", |step| jobs.lasso(points, step))?,
        jobs.area("enclosed", |step| Ok(jobs.lasso(points, step)?.enclosed()))?,
        jobs.area("visible", |step| Ok(jobs.lasso(points, step)?.visible()))?,
    ])
}
