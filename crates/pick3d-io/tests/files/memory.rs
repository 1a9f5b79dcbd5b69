//! A load asks for little more memory than its result needs. Fresh pages cost more than decoding
//! does, so this is what keeps the time of a large load in proportion.

use std::fs;

use pick3d_io::{Model, load};

use crate::las;
use crate::support::*;

/// Many times the reader's buffer, so that records lie across its ends.
const COUNT: u32 = 60_000;
const VERTEX_BYTES: u32 = 12;
const TRIANGLE_BYTES: u32 = 12;
/// The file's head, the reader's buffer, the sample that finds the origin, and an empty scene.
const FIXED_BYTES: u32 = 256 << 10;

/// Loads `bytes` from a file. All that it allocates, freed or not, must fit in `result_bytes`.
#[track_caller]
fn load_within(name: &str, bytes: &[u8], result_bytes: u32) -> Model {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, bytes).unwrap();
    let mut model = None;
    let allocated = allocation_counter::measure(|| model = Some(load(&path).unwrap())).bytes_total;
    let allowed = u64::from(result_bytes + FIXED_BYTES);
    assert!(allocated <= allowed, "{name} took {allocated} bytes, where {allowed} should do");
    model.unwrap()
}

fn vertex(number: u32) -> [f32; 3] {
    [number as f32, (number % 7) as f32, 0.5]
}

fn vertices() -> Vec<[f64; 3]> {
    (0..COUNT).map(|number| vertex(number).map(f64::from)).collect()
}

/// Each triangle has the next three vertices, and each vertex a byte that is to be skipped.
fn binary_ply(comment: &str) -> Vec<u8> {
    let mut file = format!(
        "ply\nformat binary_little_endian 1.0\ncomment {comment}\nelement vertex {COUNT}\n\
         property float x\nproperty float y\nproperty float z\nproperty uchar red\n\
         element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
        COUNT / 3
    )
    .into_bytes();
    for number in 0..COUNT {
        file.extend(vertex(number).map(f32::to_le_bytes).as_flattened());
        file.push(255);
    }
    for first in (0..COUNT).step_by(3) {
        file.push(3);
        file.extend([first, first + 1, first + 2].map(u32::to_le_bytes).as_flattened());
    }
    file
}

#[test]
fn a_las_file_takes_only_its_points_and_their_classes() {
    let points = las::survey(COUNT);
    let model = load_within("a.las", &las::write(&points, 1, false), COUNT * (VERTEX_BYTES + 4));
    assert_near(&corners(&model, 0), &points, 1e-4);
}

#[test]
fn a_binary_stl_file_takes_only_its_vertices() {
    let mut file = [&[0; 80][..], &(COUNT / 3).to_le_bytes()].concat();
    for first in (0..COUNT).step_by(3) {
        let vectors = [[0.0; 3], vertex(first), vertex(first + 1), vertex(first + 2)];
        file.extend(vectors.as_flattened().iter().flat_map(|value| value.to_le_bytes()));
        file.extend([0; 2]);
    }
    assert_eq!(corners(&load_within("a.stl", &file, COUNT * VERTEX_BYTES), 0), vertices());
}

#[test]
fn a_binary_ply_file_takes_only_its_vertices_and_triangles() {
    let result_bytes = COUNT * VERTEX_BYTES + COUNT / 3 * TRIANGLE_BYTES;
    assert_eq!(corners(&load_within("a.ply", &binary_ply(""), result_bytes), 0), vertices());
}

#[test]
fn a_ply_header_may_end_at_or_past_the_end_of_the_first_read() {
    const FIRST_READ_BYTES: usize = 64 << 10;
    let shortest = binary_ply("").windows(11).position(|run| run == b"end_header\n").unwrap() + 11;
    for header_bytes in (FIRST_READ_BYTES - 1..=FIRST_READ_BYTES + 2).chain([2 * FIRST_READ_BYTES])
    {
        let file = binary_ply(&"x".repeat(header_bytes - shortest));
        assert_eq!(corners(&loaded("a.ply", file), 0), vertices(), "{header_bytes}");
    }
}

#[test]
fn a_gltf_node_takes_under_a_kilobyte() {
    // A power of two, so that no list is left half empty by its last doubling.
    const NODES: usize = 1 << 14;
    let node = r#"{"name": "part", "mesh": 0, "translation": [1, 2, 3]}"#;
    let file = format!(
        r#"{{"asset": {{"version": "2.0"}}, "nodes": [{}],
        "accessors": [{{"componentType": 5126, "type": "VEC3", "count": 3}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}]}}"#,
        [node; NODES].join(",")
    );
    let mut objects = 0;
    let counts = allocation_counter::measure(|| objects = loaded("a.gltf", &file).scene.len());
    assert_eq!(objects, NODES);
    let each = counts.bytes_max / NODES as u64;
    assert!(each < 1000, "a node took {each} bytes at the peak");
}
