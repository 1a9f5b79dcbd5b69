//! Ordinary scenes of any size.

use anyhow::Result;
use bench_harness::{Mesh, random_offset, seeded, shapes};
use glam::{Mat4, Vec3};
use pick3d::{Geometry, Object, Scene};

/// A box around each scene here.
pub const BOUNDS: [Vec3; 2] = [Vec3::splat(-1.2), Vec3::splat(1.2)];

/// Where the objects of a crowd stand.
pub fn places(objects: usize) -> Vec<Vec3> {
    let mut random = seeded();
    (0..objects).map(|_| random_offset(&mut random)).collect()
}

/// What a crowd of this many is made of: 20 triangles.
pub fn pebble(objects: usize) -> Mesh {
    shrunk(shapes::icosphere(0), objects)
}

/// A mesh of radius 1, made a quarter as wide as the gaps in a crowd of this many.
pub fn shrunk(mesh: Mesh, objects: usize) -> Mesh {
    let radius = (objects as f32).cbrt().recip() / 4.0;
    Mesh { positions: mesh.map_positions(|point| point * radius), ..mesh }
}

/// Pebbles that share one geometry.
pub fn crowd(objects: usize) -> Result<impl Iterator<Item = Object>> {
    let pebble = geometry(&pebble(objects))?;
    Ok(places(objects).into_iter().map(move |place| placed(&pebble, place)))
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
