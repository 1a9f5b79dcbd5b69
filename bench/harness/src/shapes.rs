//! Simple surfaces of any size, centred on the origin.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, uvec3, vec3};

use crate::mesh::Mesh;

/// A closed sphere of radius 1, with 20 × 4^`subdivisions` triangles.
pub fn icosphere(subdivisions: u32) -> Mesh {
    let mut mesh = icosahedron();
    for _ in 0..subdivisions {
        mesh = mesh.subdivided();
        mesh.positions = mesh.map_positions(Vec3::normalize);
    }
    mesh
}

fn icosahedron() -> Mesh {
    let golden = std::f32::consts::GOLDEN_RATIO;
    let rectangle = [(1.0, golden), (-1.0, golden), (1.0, -golden), (-1.0, -golden)];
    let corners: Vec<Vec3> = (rectangle.into_iter())
        .flat_map(|(a, b)| [vec3(0.0, a, b), vec3(a, b, 0.0), vec3(b, 0.0, a)])
        .map(Vec3::normalize)
        .collect();
    // Neighbours are the only corners less than a right angle apart.
    let adjacent = |a: usize, b: usize| corners[a].dot(corners[b]) > 0.0;
    let mut triangles = Vec::new();
    for a in 0..corners.len() {
        for b in (0..a).filter(|&b| adjacent(a, b)) {
            for c in (0..b).filter(|&c| adjacent(a, c) && adjacent(b, c)) {
                let outward = corners[a].cross(corners[b]).dot(corners[c]) > 0.0;
                triangles.push(if outward { [a, b, c] } else { [a, c, b] }.map(|v| v as u32));
            }
        }
    }
    let positions = corners.iter().map(Vec3::to_array).collect();
    Mesh { name: "icosphere".into(), positions, triangles }
}

/// From -1 to 1 along each axis.
pub fn cube() -> Mesh {
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let corner = |bits: u32| uvec3(bits & 1, bits >> 1 & 1, bits >> 2).as_vec3() * 2.0 - 1.0;
    Mesh {
        positions: (0..8).map(|bits| corner(bits).to_array()).collect(),
        triangles: FACES.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect(),
        ..Mesh::default()
    }
}

/// A lumpy ball of about this many triangles, and a radius of about 1.
pub fn ball(triangles: usize) -> Mesh {
    let rows = (triangles as f64 / 4.0).sqrt().round() as u32;
    revolved(rows, 2 * rows, |along, around| {
        let (ring, height) = (PI * along).sin_cos();
        let point = vec3(ring * around.x, height, ring * around.y);
        point * (1.0 + (point * 6.0).map(f32::sin).element_product() / 5.0)
    })
}

/// A ring of about this many triangles, and an outer radius of 1.
pub fn torus(triangles: usize) -> Mesh {
    let rows = (triangles as f64 / 6.0).sqrt().round().max(3.0) as u32;
    revolved(rows, triangles as u32 / (2 * rows), |along, around| {
        let section = Vec2::from_angle(-TAU * along) / 4.0;
        let ring = around * (0.75 + section.x);
        vec3(ring.x, section.y, ring.y)
    })
}

/// An open tube from y = -1 to 1, of about this many triangles and at most 64 sides.
pub fn pipe(triangles: usize, radius: f32) -> Mesh {
    let sides = (triangles as u32 / 2).min(64);
    revolved(triangles as u32 / (2 * sides), sides, |along, around| {
        vec3(radius * around.x, 1.0 - 2.0 * along, radius * around.y)
    })
}

/// A grid of quads that closes around the y axis. `point` takes how far along the rows a vertex
/// is, from 0 to 1, and its direction from the axis.
pub fn revolved(rows: u32, columns: u32, point: impl Fn(f32, Vec2) -> Vec3) -> Mesh {
    let mut mesh = Mesh::default();
    for (row, column) in (0..=rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let around = Vec2::from_angle(TAU * column as f32 / columns as f32);
        mesh.positions.push(point(row as f32 / rows as f32, around).into());
        if row < rows {
            let [a, b] = [column, (column + 1) % columns].map(|column| row * columns + column);
            mesh.triangles.extend([[a, b, b + columns], [a, b + columns, a + columns]]);
        }
    }
    mesh
}
