//! Areas that are costly to select, or that could hold up a hover.

use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use bench_harness::{Camera, Mesh, shapes};
use glam::{DVec3, Vec3};

use crate::cost::Cost;
use crate::jobs::{Jobs, pointer_path};
use crate::scenes;
use crate::subject::{Costs, Subject};

pub const SUBJECTS: &[Subject] = &[
    Subject {
        items: "triangles, hovered while another thread selects",
        size: 10_000_000,
        run: hover,
    },
    Subject { items: "objects in a visible rectangle", size: 1_000_000, run: objects },
    Subject {
        items: "instances of 1M triangles in a visible rectangle",
        size: 1000,
        run: instances,
    },
    Subject {
        items: "points of a self-crossing lasso, on 1M triangles",
        size: 10_000,
        run: scribble,
    },
    Subject {
        items: "pixels across a viewport, over two cubes",
        size: 100_000,
        run: wide_viewport,
    },
];

/// The hovers go on for as long as the selection, which starts with no index.
fn hover(triangles: usize) -> Result<Costs> {
    const BETWEEN_HOVERS: Duration = Duration::from_millis(1);
    let scene = scenes::of_mesh(&shapes::ball(triangles))?;
    let (view, path) = (Camera::facing(scenes::BOUNDS)?.view, pointer_path());
    thread::scope(|scope| {
        let selection = scope.spawn(|| {
            let area = view.rectangle([0.0; 2], view.viewport().size())?.visible();
            anyhow::Ok(scene.select_primitives(&area))
        });
        let is_selecting = || {
            thread::sleep(BETWEEN_HOVERS);
            !selection.is_finished()
        };
        let hovers = Cost::for_as_long_as(10 * path.len(), is_selecting, |step| {
            Ok(scene.pick(&view.at(path[step % path.len()])).is_some())
        });
        selection.join().map_err(|_| anyhow!("the selection panicked"))??;
        Ok(vec![("pick", hovers?)])
    })
}

fn objects(count: usize) -> Result<Costs> {
    Jobs::new(&|| scenes::of(scenes::crowd(count)?))?.visible_objects()
}

/// One stands in the middle, so that the rectangle holds some at any size.
fn instances(count: usize) -> Result<Costs> {
    let mesh = scenes::shrunk(shapes::ball(1_000_000), count / 8 + 1);
    let mut places = scenes::places(count);
    places[0] = Vec3::ZERO;
    let scene = || {
        let geometry = scenes::geometry(&mesh)?;
        scenes::of(places.iter().map(|&place| scenes::placed(&geometry, place)))
    };
    Jobs::new(&scene)?.visible_objects()
}

/// The outline joins random pixels of a square in the middle of the picture.
fn scribble(points: usize) -> Result<Costs> {
    let mesh = shapes::ball(1_000_000);
    let scene = || scenes::of_mesh(&mesh);
    let jobs = Jobs::new(&scene)?;
    let pixel = |place: Vec3| [960.0 + 250.0 * place.x, 540.0 + 250.0 * place.y];
    let outline: Vec<_> = scenes::places(points.max(3)).into_iter().map(pixel).collect();
    let lasso = || anyhow::Ok(jobs.camera.view.lasso(&outline)?);
    Ok(vec![jobs.area("touching", |_| lasso())?, jobs.area("visible", |_| Ok(lasso()?.visible()))?])
}

/// The rectangle is the whole viewport, and one cube hides part of the other.
fn wide_viewport(width: usize) -> Result<Costs> {
    let camera = Camera::facing(scenes::BOUNDS)?;
    let view = camera.altered_view(DVec3::ZERO, width as f64 / camera.view.viewport().size()[0])?;
    let cube = shapes::cube();
    let cube =
        scenes::geometry(&Mesh { positions: cube.map_positions(|point| point / 2.0), ..cube })?;
    let scene = scenes::of([-0.6, 0.6].map(|z| scenes::placed(&cube, Vec3::Z * z)))?;
    let area = view.rectangle([0.0; 2], view.viewport().size())?.visible();
    Ok(vec![
        ("visible objects", Cost::of(3, |_| Ok(!scene.select(&area).is_empty()))?),
        ("visible triangles", Cost::of(3, |_| Ok(!scene.select_primitives(&area).is_empty()))?),
    ])
}
