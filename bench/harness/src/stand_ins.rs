//! Generated stand-ins for the files that users bring.

use glam::{Vec3, vec3};

use crate::mesh::Mesh;
use crate::model::Model;
use crate::random::{random_offset, seeded};
use crate::shapes::{ball, cube, icosphere};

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
pub fn house() -> Model {
    const STOREYS: u32 = 4;
    const ROOMS_A_SIDE: u32 = 6;
    const FITTINGS_A_ROOM: u32 = 7;
    const ROOM: Vec3 = vec3(5.0, 3.0, 4.0);
    const WALL: f32 = 0.2;
    let mut random = seeded();
    let mut boxes = Vec::new();
    let floor = ROOM * ROOMS_A_SIDE as f32;
    for storey in 0..STOREYS {
        add_box(&mut boxes, Vec3::Y * ROOM * storey as f32, floor.with_y(WALL));
        for room in 0..ROOMS_A_SIDE * ROOMS_A_SIDE {
            let corner =
                ROOM * glam::uvec3(room % ROOMS_A_SIDE, storey, room / ROOMS_A_SIDE).as_vec3();
            add_box(&mut boxes, corner, ROOM.with_x(WALL));
            add_box(&mut boxes, corner, ROOM.with_z(WALL));
            for _ in 0..FITTINGS_A_ROOM {
                let [place, size] = [(); 2].map(|()| random_offset(&mut random).abs());
                add_box(&mut boxes, corner + place * (ROOM - 1.0), size * size);
            }
        }
    }
    Model::of_meshes("generated house".into(), boxes)
}

fn add_box(boxes: &mut Vec<Mesh>, corner: Vec3, size: Vec3) {
    let mut mesh = cube();
    mesh.positions = mesh.map_positions(|point| corner + (point + 1.0) / 2.0 * size);
    boxes.push(mesh);
}

/// A scan of a ball, with noise: about this many points.
pub fn cloud(points: usize) -> Vec<[f32; 3]> {
    let mut random = seeded();
    ball(2 * points).map_positions(|point| point + random_offset(&mut random) / 500.0)
}
