//! Many objects, with one detail that could make a query pay for them all.

use std::cell::Cell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use bench_harness::{Camera, Mesh, shapes};
use glam::{Mat4, Vec3, vec3};
use pick3d::{Geometry, Object, ObjectId, Scene};

use crate::cost::Cost;
use crate::jobs::{indexed_picks, pointer_path};
use crate::subject::{Costs, Subject};
use crate::{memory, scenes};

pub const SUBJECTS: &[Subject] = &[
    Subject { items: "objects and one unlike them", size: 100_000, run: one_unlike },
    Subject { items: "objects, 300 moving, indexed at 4 ms a frame", size: 100_000, run: moving },
    Subject { items: "objects to snap among", size: 1_000_000, run: snaps },
    Subject { items: "objects cut to 10", size: 1_000_000, run: cut },
];

/// The objects nearly touch, so a pick is slow unless it can stop at the first of them.
fn one_unlike(count: usize) -> Result<Costs> {
    let (boulder, places) =
        (scenes::geometry(&scenes::pebble(count / 64 + 1))?, scenes::places(count));
    let view = Camera::facing(scenes::BOUNDS)?.view;
    let gizmo = Object::new(scenes::geometry(&scenes::pebble(100))?).with_priority(1);
    let line = Geometry::segments(vec![[0.0; 3], [0.1; 3]], vec![[0_u32, 1]])?;
    let point = Object::new(Geometry::points(vec![[0.0; 3]])?).with_width(200.0);
    let extras = [
        ("pick, none", None),
        ("a gizmo with a priority", Some(gizmo)),
        ("a hidden line", Some(Object::new(line).with_visible(false))),
        ("a hidden 200 px point", Some(point.with_visible(false))),
    ];
    let job = |(name, extra): (_, Option<Object>)| {
        let crowd = places.iter().map(|&place| scenes::placed(&boulder, place));
        Ok((name, indexed_picks(&scenes::of(crowd.chain(extra))?, &view)?))
    };
    extras.into_iter().map(job).collect()
}

/// The number of calls is the number of frames. The meshes too have to be indexed.
fn moving(count: usize) -> Result<Costs> {
    const MOVING: usize = 300;
    const OBJECTS_A_MESH: usize = 500;
    const MOST_FRAMES: usize = 100_000;
    const BUDGET: Duration = Duration::from_millis(4);
    let (part, places) = (scenes::shrunk(shapes::ball(5000), count), scenes::places(count));
    let mut scene = Scene::new();
    for places in places.chunks(OBJECTS_A_MESH) {
        let geometry = scenes::geometry(&part)?;
        for &place in places {
            scene.insert(scenes::placed(&geometry, place))?;
        }
    }
    let (ids, is_finished) = (ids_of(&scene), Cell::new(false));
    let frames = Cost::for_as_long_as(
        MOST_FRAMES,
        || !is_finished.get(),
        |frame| {
            for (&id, &place) in ids.iter().zip(&places).take(MOVING) {
                let matrix = Mat4::from_translation(place + Vec3::X * frame as f32 / 1000.0);
                scene.set_transform(id, matrix.to_cols_array())?;
            }
            let start = Instant::now();
            is_finished.set(scene.build_index_while(|| start.elapsed() < BUDGET));
            Ok(true)
        },
    )?;
    Ok(vec![("frames until finished", frames)])
}

fn snaps(count: usize) -> Result<Costs> {
    let (view, path) = (Camera::facing(scenes::BOUNDS)?.view, pointer_path());
    let mut scene = scenes::of(scenes::crowd(count)?)?;
    let picks = indexed_picks(&scene, &view)?;
    let snap = |scene: &Scene, step: usize| black_box(scene.snap(&view.snap_at(path[step])));
    let in_the_open = Cost::of(path.len(), |step| Ok(snap(&scene, step).is_some()))?;
    let cube = shapes::cube();
    let positions = cube.map_positions(|point| point * vec3(5.0, 5.0, 0.01) + Vec3::Z * 1.2);
    let wall = scene.insert(Object::new(scenes::geometry(&Mesh { positions, ..cube })?))?;
    scene.build_index();
    let behind_a_wall =
        Cost::of(path.len(), |step| Ok(snap(&scene, step).is_none_or(|snap| snap.object == wall)))?;
    Ok(vec![
        ("pick", picks),
        ("snap in the open", in_the_open),
        ("snap behind a wall", behind_a_wall),
    ])
}

/// The memory of the picks is all that the scene still holds after them.
fn cut(count: usize) -> Result<Costs> {
    const KEPT: usize = 10;
    const PICKS: usize = 1000;
    let view = Camera::facing(scenes::BOUNDS)?.view;
    let held_before = memory::held();
    let mut scene = scenes::of(scenes::crowd(count)?)?;
    scene.build_index();
    let removal = Cost::of(1, |_| {
        ids_of(&scene).into_iter().skip(KEPT).try_for_each(|id| scene.remove(id).map(drop))?;
        Ok(true)
    })?;
    let pixels: Vec<_> = (scenes::places(KEPT).iter())
        .map(|place| view.project(place.to_array()).map(|[x, y, _]| [x, y]))
        .collect::<Option<_>>()
        .context("the objects that are kept should be in front of the camera")?;
    let picks = Cost::of(PICKS, |step| Ok(scene.pick(&view.at(pixels[step % KEPT])).is_some()))?;
    let peak_megabytes = memory::held().saturating_sub(held_before) as f64 / 1e6;
    Ok(vec![
        ("all the removals", removal),
        ("pick; MB still held", Cost { peak_megabytes, ..picks }),
    ])
}

fn ids_of(scene: &Scene) -> Vec<ObjectId> {
    scene.iter().map(|(id, _)| id).collect()
}
