//! Writes scenes as files, and measures loading them.

use std::fs::File;
use std::io::{BufWriter, Seek, Write};

use anyhow::Result;
use bench_harness::Mesh;
use glam::Vec3;

use crate::cost::Cost;

const LOADS: usize = 3;

type Out = BufWriter<File>;

/// The cost of loading the file that `write` makes, from the system's cache.
pub fn load(name: &str, write: impl FnOnce(Out) -> Result<()>) -> Result<Cost> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(name);
    write(BufWriter::new(File::create(&path)?))?;
    Cost::of(LOADS, |_| Ok(!pick3d_io::load(&path)?.scene.is_empty()))
}

pub fn ply(mesh: &Mesh, mut out: Out) -> Result<()> {
    writeln!(out, "ply\nformat binary_little_endian 1.0\nelement vertex {}", mesh.positions.len())?;
    writeln!(out, "property float x\nproperty float y\nproperty float z")?;
    writeln!(out, "element face {}", mesh.triangles.len())?;
    writeln!(out, "property list uchar uint vertex_indices\nend_header")?;
    for position in &mesh.positions {
        out.write_all(position.map(f32::to_le_bytes).as_flattened())?;
    }
    for triangle in &mesh.triangles {
        out.write_all(&[3])?;
        out.write_all(triangle.map(u32::to_le_bytes).as_flattened())?;
    }
    Ok(out.flush()?)
}

pub fn stl(mesh: &Mesh, mut out: Out) -> Result<()> {
    out.write_all(&[0; 80])?;
    out.write_all(&u32::try_from(mesh.triangles.len())?.to_le_bytes())?;
    for &triangle in &mesh.triangles {
        let [a, b, c] = mesh.corners(triangle);
        let vectors = [Vec3::ZERO, a, b, c].map(|vector| vector.to_array().map(f32::to_le_bytes));
        out.write_all(vectors.as_flattened().as_flattened())?;
        out.write_all(&[0; 2])?;
    }
    Ok(out.flush()?)
}

pub fn obj(mesh: &Mesh, mut out: Out) -> Result<()> {
    for [x, y, z] in &mesh.positions {
        writeln!(out, "v {x} {y} {z}")?;
    }
    for [a, b, c] in &mesh.triangles {
        writeln!(out, "f {} {} {}", a + 1, b + 1, c + 1)?;
    }
    Ok(out.flush()?)
}

pub fn las(points: &[[f32; 3]], out: Out) -> Result<()> {
    let mut writer = las::Writer::new(out, las::Header::default())?;
    for point in points {
        let [x, y, z] = point.map(f64::from);
        writer.write_point(las::Point { x, y, z, ..las::Point::default() })?;
    }
    Ok(writer.into_inner()?.rewind()?)
}

/// A named node at each place, all with one mesh: a triangle of zeros.
pub fn gltf(places: &[Vec3], mut out: Out) -> Result<()> {
    const START: &str = r#"{"asset": {"version": "2.0"},
        "accessors": [{"componentType": 5126, "type": "VEC3", "count": 3}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{}"#;
    out.write_all(START.as_bytes())?;
    for (number, place) in places.iter().enumerate() {
        write!(out, r#",{{"name":"part {number}","mesh":0,"translation":{place}}}"#)?;
    }
    out.write_all(b"]}")?;
    Ok(out.flush()?)
}
