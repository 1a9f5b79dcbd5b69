//! Generated meshes.

use glam::{Vec3, vec3};

use crate::Mesh;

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

/// A lumpy closed surface of even triangles, like a scanned figure.
pub fn scan() -> Mesh {
    const WAVES: [(f32, f32); 3] = [(3.0, 0.35), (8.0, 0.12), (37.0, 0.015)];
    let mut mesh = icosphere(6);
    mesh.positions = mesh.map_positions(|point| {
        let lump = |(frequency, height): (f32, f32)| {
            height * (point * frequency + 1.0).map(f32::sin).element_product()
        };
        point * (1.0 + WAVES.into_iter().map(lump).sum::<f32>())
    });
    Mesh { name: "generated scan".into(), ..mesh }
}

/// Storeys of wide slabs, thin walls and small fittings: triangles of very mixed sizes.
pub fn house() -> Mesh {
    const STOREYS: u32 = 4;
    const ROOMS_A_SIDE: u32 = 6;
    const FITTINGS_A_ROOM: u32 = 7;
    const ROOM: Vec3 = vec3(5.0, 3.0, 4.0);
    const WALL: f32 = 0.2;
    let mut random = crate::seeded();
    let mut mesh = Mesh { name: "generated house".into(), ..Mesh::default() };
    let floor = ROOM * ROOMS_A_SIDE as f32;
    for storey in 0..STOREYS {
        add_box(&mut mesh, Vec3::Y * ROOM * storey as f32, floor.with_y(WALL));
        for room in 0..ROOMS_A_SIDE * ROOMS_A_SIDE {
            let corner =
                ROOM * glam::uvec3(room % ROOMS_A_SIDE, storey, room / ROOMS_A_SIDE).as_vec3();
            add_box(&mut mesh, corner, ROOM.with_x(WALL));
            add_box(&mut mesh, corner, ROOM.with_z(WALL));
            for _ in 0..FITTINGS_A_ROOM {
                let [place, size] = [(); 2].map(|()| crate::random_offset(&mut random).abs());
                add_box(&mut mesh, corner + place * (ROOM - 1.0), size * size);
            }
        }
    }
    mesh
}

fn add_box(mesh: &mut Mesh, corner: Vec3, size: Vec3) {
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let first = mesh.positions.len() as u32;
    let offset = |bits: u32| glam::uvec3(bits & 1, bits >> 1 & 1, bits >> 2).as_vec3();
    mesh.positions.extend((0..8).map(|bits| (corner + offset(bits) * size).to_array()));
    for [a, b, c, d] in FACES.map(|face| face.map(|vertex| first + vertex)) {
        mesh.triangles.extend([[a, b, c], [a, c, d]]);
    }
}
