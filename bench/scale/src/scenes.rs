//! Ordinary scenes of any size.

use std::f32::consts::{PI, TAU};

use anyhow::Result;
use bench_harness::{Mesh, random_offset, seeded, stand_ins};
use glam::{Mat4, Vec3, vec3};
use pick3d::{Geometry, Object, Scene};

/// A box around each scene here.
pub const BOUNDS: [Vec3; 2] = [Vec3::splat(-1.2), Vec3::splat(1.2)];

/// A lumpy ball of about this many triangles.
pub fn ball(triangles: usize) -> Mesh {
    let rows = (triangles as f64 / 4.0).sqrt().round() as u32;
    let columns = 2 * rows;
    let mut mesh = Mesh::default();
    for (row, column) in (0..=rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let (ring, height) = (PI * row as f32 / rows as f32).sin_cos();
        let (sin, cos) = (TAU * column as f32 / columns as f32).sin_cos();
        let point = vec3(ring * cos, height, ring * sin);
        let lump = (point * 6.0).map(f32::sin).element_product();
        mesh.positions.push((point * (1.0 + lump / 5.0)).into());
        if row < rows {
            let [a, b] = [column, (column + 1) % columns].map(|column| row * columns + column);
            mesh.triangles.extend([[a, b, b + columns], [a, b + columns, a + columns]]);
        }
    }
    mesh
}

/// A scan of the ball, with noise.
pub fn cloud(points: usize) -> Vec<[f32; 3]> {
    let mut random = seeded();
    ball(2 * points).map_positions(|point| point + random_offset(&mut random) / 500.0)
}

/// Where the objects of a crowd stand.
pub fn places(objects: usize) -> Vec<Vec3> {
    let mut random = seeded();
    (0..objects).map(|_| random_offset(&mut random)).collect()
}

/// What a crowd of this many is made of: 20 triangles, a quarter as wide as the gaps.
pub fn pebble(objects: usize) -> Mesh {
    let mesh = stand_ins::icosphere(0);
    let radius = (objects as f32).cbrt().recip() / 4.0;
    Mesh { positions: mesh.map_positions(|point| point * radius), ..mesh }
}

pub fn placed(geometry: &Geometry, place: Vec3) -> Object {
    Object::new(geometry.clone()).with_transform(Mat4::from_translation(place).to_cols_array())
}

/// New geometry, with no index yet.
pub fn geometry(mesh: &Mesh) -> Result<Geometry> {
    Ok(Geometry::triangles(mesh.positions.clone(), mesh.triangles.clone())?)
}

pub fn of(objects: impl IntoIterator<Item = Object>) -> Result<Scene> {
    let mut scene = Scene::new();
    for object in objects {
        scene.insert(object)?;
    }
    Ok(scene)
}

pub fn of_mesh(mesh: &Mesh) -> Result<Scene> {
    of([Object::new(geometry(mesh)?)])
}
