//! A model file as one mesh.

use std::path::Path;

use anyhow::{Result, ensure};
use glam::{DMat4, Vec3};
use pick3d::{Kind, Object};

use crate::Mesh;

/// The triangles of every object, in world space, and the number of objects that had some.
pub fn load_merged(path: &Path) -> Result<(Mesh, usize)> {
    let model = pick3d_io::load(path)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut mesh = Mesh { name, ..Mesh::default() };
    let mut objects = 0;
    for (_, object) in model.scene.iter() {
        if object.geometry().kind() == Kind::Triangle {
            append(&mut mesh, object);
            objects += 1;
        }
    }
    ensure!(!mesh.triangles.is_empty(), "{} has no triangles", path.display());
    Ok((mesh, objects))
}

fn append(mesh: &mut Mesh, object: &Object) {
    let geometry = object.geometry();
    let world_from_object = DMat4::from_cols_array_2d(&object.transform());
    let first = mesh.positions.len() as u32;
    let positions =
        (0..geometry.vertex_count() as u32).filter_map(|vertex| geometry.position(vertex));
    mesh.positions.extend(positions.map(|position| {
        world_from_object.transform_point3(Vec3::from(position).as_dvec3()).as_vec3().to_array()
    }));
    let corners: Vec<u32> = (0..geometry.primitive_count() as u32)
        .flat_map(|triangle| geometry.vertices_of(triangle))
        .map(|vertex| first + vertex)
        .collect();
    mesh.triangles.extend(corners.as_chunks::<3>().0);
}
