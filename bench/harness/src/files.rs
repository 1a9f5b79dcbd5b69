//! A model file as raw arrays.

use std::path::Path;

use anyhow::{Result, ensure};
use glam::{DMat4, Vec3};
use pick3d::{Kind, Object};

use crate::mesh::Mesh;
use crate::model::Model;

/// A mesh in world space for each object that has triangles.
pub fn load(path: &Path) -> Result<Model> {
    let file = pick3d_io::load(path)?;
    let objects = file.scene.iter().map(|(_, object)| object);
    let meshes: Vec<Mesh> = objects
        .filter(|object| object.geometry().kind() == Kind::Triangle)
        .map(in_world_space)
        .filter(|mesh| !mesh.triangles.is_empty())
        .collect();
    ensure!(!meshes.is_empty(), "{} has no triangles", path.display());
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Ok(Model::of_meshes(name, meshes))
}

fn in_world_space(object: &Object) -> Mesh {
    let geometry = object.geometry();
    let world_from_object = DMat4::from_cols_array_2d(&object.transform());
    let positions = (0..geometry.vertex_count() as u32)
        .filter_map(|vertex| geometry.position(vertex))
        .map(|position| world_from_object.transform_point3(Vec3::from(position).as_dvec3()))
        .map(|position| position.as_vec3().to_array())
        .collect();
    let corners: Vec<u32> = (0..geometry.primitive_count() as u32)
        .flat_map(|triangle| geometry.vertices_of(triangle))
        .collect();
    Mesh { positions, triangles: corners.as_chunks().0.to_vec(), ..Mesh::default() }
}
