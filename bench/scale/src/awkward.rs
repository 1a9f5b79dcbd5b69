//! Scenes that defeat a simple index.

use anyhow::Result;
use bench_harness::{Camera, Mesh, random_offset, seeded, shapes};
use glam::{Quat, Vec3, Vec3Swizzles, vec3};
use pick3d::{Object, Scene};

use crate::cost::Cost;
use crate::jobs::{Jobs, pointer_path};
use crate::scenes;
use crate::subject::{Costs, Subject};

const SIZE: usize = 1_000_000;

pub const SUBJECTS: &[Subject] = &[
    Subject { items: "long thin triangles", size: SIZE, run: needles },
    Subject { items: "thin triangles of slanted pipes", size: SIZE, run: pipes },
    Subject { items: "thin triangles of a slanted extrusion", size: SIZE, run: extrusion },
    Subject { items: "thin triangles of a fan", size: SIZE, run: fan },
    Subject { items: "triangles with one centroid", size: SIZE, run: concentric },
    Subject { items: "triangles in a speck of a huge mesh", size: SIZE, run: speck },
    Subject { items: "triangles far from their first shape", size: SIZE, run: deformed },
    Subject { items: "inserts and removals", size: SIZE, run: churn },
];

fn quick(scene: &dyn Fn() -> Result<Scene>) -> Result<Costs> {
    Jobs::new(scene)?.quick()
}

fn soup(count: usize, triangle: impl FnMut() -> [Vec3; 3]) -> Mesh {
    let corners = std::iter::repeat_with(triangle).take(count).flatten();
    Mesh {
        positions: corners.map(Vec3::into).collect(),
        triangles: (0..count as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect(),
        ..Mesh::default()
    }
}

/// Each runs across the scene, and all together they cover the picture a few times.
fn needles(count: usize) -> Result<Costs> {
    let (mut random, width) = (seeded(), 30.0 / count as f32);
    let mesh = soup(count, || {
        let [from, to, aside] = [(); 3].map(|()| random_offset(&mut random));
        [from, to, to + aside * width]
    });
    quick(&|| scenes::of_mesh(&mesh))
}

/// A bundle of parallel pipes, all along a diagonal of the scene.
fn pipes(count: usize) -> Result<Costs> {
    const TRIANGLES_A_PIPE: usize = 32;
    let pipes = count.div_ceil(TRIANGLES_A_PIPE);
    let pipe = shapes::pipe(TRIANGLES_A_PIPE, 0.2 / (pipes as f32).sqrt());
    let mut mesh = Mesh::default();
    for place in scenes::places(pipes) {
        mesh.append(&pipe, |point| slanted(point + place.with_y(0.0) * 0.6));
    }
    quick(&|| scenes::of_mesh(&mesh))
}

/// A finely divided, fluted profile, drawn out in one step.
fn extrusion(count: usize) -> Result<Costs> {
    let mesh = shapes::revolved(1, count as u32 / 2, |along, around| {
        let profile = around * (0.6 + (12.0 * around.to_angle()).sin() / 20.0);
        slanted(vec3(profile.x, 1.0 - 2.0 * along, profile.y))
    });
    quick(&|| scenes::of_mesh(&mesh))
}

/// A disc whose triangles all meet at one point of its rim, as a triangulated polygon's do.
fn fan(count: usize) -> Result<Costs> {
    let rim = count as u32 + 2;
    let disc = shapes::revolved(1, rim, |_, around| slanted(around.extend(0.0)));
    let positions = disc.positions[..rim as usize].to_vec();
    let triangles = (2..rim).map(|corner| [0, corner - 1, corner]).collect();
    let mesh = Mesh { positions, triangles, ..disc };
    quick(&|| scenes::of_mesh(&mesh))
}

/// Turns the y axis onto a diagonal, where boxes fit a long triangle worst.
fn slanted(point: Vec3) -> Vec3 {
    Quat::from_rotation_arc(Vec3::Y, vec3(1.0, 1.0, -1.0).normalize()) * point
}

fn concentric(count: usize) -> Result<Costs> {
    let mut random = seeded();
    let mesh = soup(count, || {
        let [a, b] = [(); 2].map(|()| random_offset(&mut random) / 2.0);
        [a, b, -a - b]
    });
    quick(&|| scenes::of_mesh(&mesh))
}

/// The ball lies on ground 100,000 times as wide, in the same mesh.
fn speck(count: usize) -> Result<Costs> {
    let (mut mesh, ground) = (shapes::ball(count), shapes::ball(1000));
    mesh.append(&ground, |point| point * vec3(1e5, 1.0, 1e5) - Vec3::Y * 3.0);
    quick(&|| scenes::of_mesh(&mesh))
}

/// Indexed as a ball, then wrung through several turns.
fn deformed(count: usize) -> Result<Costs> {
    let mesh = shapes::ball(count);
    let wrung = mesh.map_positions(|point| {
        (Quat::from_rotation_x(point.x * 12.0) * (point * vec3(1.0, 0.4, 1.0))).zxy()
    });
    quick(&|| {
        let mut scene = Scene::new();
        let id = scene.insert(Object::new(scenes::geometry(&mesh)?))?;
        scene.build_index();
        scene.set_positions(id, wrung.clone())?;
        Ok(scene)
    })
}

/// A crowd of a tenth as many objects is replaced ten times over, in a thousand frames.
fn churn(count: usize) -> Result<Costs> {
    const FRAMES: usize = 1000;
    let (alive, places) = (count / 10, scenes::places(count / 10 + count));
    let pebble = scenes::geometry(&scenes::pebble(alive))?;
    let (first, later) = places.split_at(alive);
    let mut scene = scenes::of(first.iter().map(|&place| scenes::placed(&pebble, place)))?;
    scene.build_index();
    let mut ids: Vec<_> = scene.iter().map(|(id, _)| id).collect();
    let camera = Camera::facing(scenes::BOUNDS)?;
    let (path, mut random, per_frame) = (pointer_path(), seeded(), count / FRAMES);
    let frames = Cost::of(FRAMES, |frame| {
        for &place in &later[frame * per_frame..][..per_frame] {
            let id = &mut ids[random.usize(..alive)];
            scene.remove(*id)?;
            *id = scene.insert(scenes::placed(&pebble, place))?;
        }
        Ok(scene.pick(&camera.view.at(path[frame])).is_some())
    })?;
    let picks = Cost::of(path.len(), |step| Ok(scene.pick(&camera.view.at(path[step])).is_some()))?;
    Ok(vec![("edits and a pick", frames), ("pick afterwards", picks)])
}
