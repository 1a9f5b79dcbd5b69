//! Small parts far from the origin, where an f32 cannot tell them apart.

use std::collections::VecDeque;

use anyhow::Result;
use bench_harness::Camera;
use glam::{DMat4, DQuat, DVec3, dvec3};
use pick3d::{Object, Scene, View};

use crate::cost::Cost;
use crate::jobs::{indexed_picks, pointer_path};
use crate::scenes;
use crate::subject::{Costs, Subject};

pub const SUBJECTS: &[Subject] = &[
    Subject { items: "parts of a site at map coordinates", size: 100_000, run: one_site },
    Subject { items: "parts in each of two sites far apart", size: 100_000, run: two_sites },
    Subject { items: "parts of a world streamed far from its start", size: 100_000, run: streamed },
];

/// An easting, a height and a northing, in metres.
const MAP: DVec3 = dvec3(500_000.0, 200.0, 5_000_000.0);
/// Half the width of a site, in metres.
const SITE: f32 = 5.0;

fn site(parts: usize, centre: DVec3) -> Result<Vec<Object>> {
    let (pebble, scale) = (scenes::geometry(&scenes::pebble(parts))?, DVec3::splat(SITE.into()));
    let part = |place: glam::Vec3| {
        let translation = centre + place.as_dvec3() * scale;
        let matrix = DMat4::from_scale_rotation_translation(scale, DQuat::IDENTITY, translation);
        Object::new(pebble.clone()).with_transform(matrix.to_cols_array())
    };
    Ok(scenes::places(parts).into_iter().map(part).collect())
}

fn view_of(centre: DVec3) -> Result<View> {
    Camera::facing(scenes::BOUNDS.map(|corner| corner * SITE))?.altered_view(centre, 1.0)
}

fn one_site(parts: usize) -> Result<Costs> {
    let (site, view) = (site(parts, MAP)?, view_of(MAP)?);
    let alone = indexed_picks(&scenes::of(site.iter().cloned())?, &view)?;
    let mut scene = Scene::new();
    let at_the_origin = scene.insert(Object::new(site[0].geometry().clone()))?;
    for part in site {
        scene.insert(part)?;
    }
    let second = indexed_picks(&scene, &view)?;
    scene.remove(at_the_origin)?;
    Ok(vec![
        ("pick, alone", alone),
        ("after one at the origin", second),
        ("with that one removed", indexed_picks(&scene, &view)?),
    ])
}

fn two_sites(parts: usize) -> Result<Costs> {
    let scene = scenes::of([site(parts, MAP)?, site(parts, -MAP)?].concat())?;
    Ok(vec![
        ("pick in the first", indexed_picks(&scene, &view_of(MAP)?)?),
        ("pick in the second", indexed_picks(&scene, &view_of(-MAP)?)?),
    ])
}

/// Each frame loads a tile further along, drops the oldest, and picks in the newest.
fn streamed(parts: usize) -> Result<Costs> {
    const TILES: usize = 100;
    const TILES_LOADED: usize = 10;
    let centre = |tile: usize| MAP * tile as f64 / (TILES - 1) as f64;
    let (mut scene, mut loaded, path) = (Scene::new(), VecDeque::new(), pointer_path());
    let mut frame = |tile: usize| {
        for part in site(parts / TILES_LOADED, centre(tile))? {
            loaded.push_back(scene.insert(part)?);
        }
        for id in loaded.drain(..loaded.len().saturating_sub(parts)) {
            scene.remove(id)?;
        }
        // A single pick may miss so sparse a tile, so the frame counts as having found something.
        std::hint::black_box(scene.pick(&view_of(centre(tile))?.at(path[tile])));
        anyhow::Ok(true)
    };
    let frames = Cost::of(TILES, &mut frame)?;
    // The journey is completed even if its timing stopped early.
    (frames.calls..TILES).try_for_each(|tile| frame(tile).map(drop))?;
    let afterwards = indexed_picks(&scene, &view_of(MAP)?)?;
    Ok(vec![("a tile and a pick", frames), ("pick afterwards", afterwards)])
}
