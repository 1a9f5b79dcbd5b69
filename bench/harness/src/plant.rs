//! A generated industrial plant: many rotated and scaled instances of a few meshes, on floors.

use std::f32::consts::{FRAC_PI_2, TAU};

use anyhow::Result;
use fastrand::Rng;
use glam::{Quat, Vec3, vec3};

use crate::camera::Camera;
use crate::mesh::Mesh;
use crate::model::{Instance, Model, Placement};
use crate::random::{random_offset, seeded};
use crate::shapes;

const OBJECTS: usize = 20_000;
const MESHES: usize = 200;
const FEWEST_TRIANGLES: f32 = 12.0;
const MOST_TRIANGLES: f32 = 20_000.0;
const LINES: usize = 50;
const FLOORS: usize = 5;
/// The size of one storey, in metres. The plant's lowest floor is centred on the origin.
const STOREY: Vec3 = vec3(120.0, 6.0, 80.0);
/// No equipment stands this near to z = 0, so that the camera has a view.
const AISLE: f32 = 2.5;
const EYE: Vec3 = vec3(-40.0, 2.0 * STOREY.y + 1.7, 0.0);
const GIZMO: Vec3 = vec3(-30.0, 2.0 * STOREY.y + 1.0, 4.0);
const CUBE: usize = 0;

/// The plant, with one gizmo that has a priority, and some lines.
pub fn model() -> Model {
    with_objects(OBJECTS)
}

/// The same building with more or fewer objects in it.
pub fn with_objects(count: usize) -> Model {
    let mut random = seeded();
    let slab = |floor: usize| Placement {
        scale: STOREY.with_y(0.2) / 2.0,
        translation: Vec3::Y * (STOREY.y * floor as f32 - 0.1),
        ..Placement::IDENTITY
    };
    let mut instances: Vec<_> = (0..=FLOORS).map(|n| Instance::new(CUBE, slab(n))).collect();
    instances.resize_with(count, || {
        let mesh = random.usize(..MESHES);
        let place = if is_pipe(mesh) { place_pipe } else { place_equipment };
        Instance::new(mesh, place(&mut random))
    });
    let mut meshes: Vec<Mesh> = (0..MESHES).map(part).collect();
    let placement = Placement { translation: GIZMO, ..Placement::IDENTITY };
    instances.push(Instance { mesh: meshes.len(), placement, priority: 1 });
    meshes.push(gizmo());
    let lines = (0..LINES).map(|_| cable(&mut random)).collect();
    Model { name: "the plant".into(), meshes, instances, lines }
}

/// Stands in the aisle of the middle floor, and looks along it and a little to one side.
pub fn camera() -> Result<Camera> {
    let diagonal = STOREY.with_y(STOREY.y * FLOORS as f32).length();
    Camera::looking(EYE, vec3(1.0, -0.05, 0.3), Vec3::Y, diagonal)
}

/// Whether the mesh of this number is long and thin.
pub fn is_pipe(mesh: usize) -> bool {
    mesh % 3 == 1
}

/// The counts of triangles are spread evenly on a logarithmic scale.
fn part(mesh: usize) -> Mesh {
    let rank = mesh as f32 / (MESHES - 1) as f32;
    let triangles = (FEWEST_TRIANGLES * (MOST_TRIANGLES / FEWEST_TRIANGLES).powf(rank)) as usize;
    match mesh {
        CUBE => shapes::cube(),
        _ if is_pipe(mesh) => shapes::pipe(triangles, 0.01),
        _ if mesh.is_multiple_of(3) => shapes::torus(triangles.max(24)),
        _ => shapes::ball(triangles.max(16)),
    }
}

fn on_a_floor(random: &mut Rng) -> Vec3 {
    (random_offset(random) * STOREY / 2.0).with_y(STOREY.y * random.usize(..FLOORS) as f32)
}

fn place_equipment(random: &mut Rng) -> Placement {
    let scale = (0.15 + 0.6 * random.f32()) * (1.0 + random_offset(random) / 3.0);
    let mut translation = on_a_floor(random) + Vec3::Y * (scale.y + 2.0 * random.f32().powi(3));
    translation.z += AISLE.copysign(translation.z);
    let tilt = Quat::from_rotation_x(FRAC_PI_2 * f32::from(random.u8(..2)));
    Placement { scale, rotation: Quat::from_rotation_y(TAU * random.f32()) * tilt, translation }
}

/// Pipes run under the ceiling. A quarter are slanted, so that their boxes are mostly empty.
fn place_pipe(random: &mut Rng) -> Placement {
    let (half_length, girth) = (2.0 + 6.0 * random.f32(), 3.0 + 9.0 * random.f32());
    let direction = match random.u8(..4) {
        0 => (random_offset(random) * vec3(1.0, 0.15, 1.0)).normalize_or(Vec3::X),
        1 => Vec3::Z,
        _ => Vec3::X,
    };
    Placement {
        scale: vec3(girth, half_length, girth),
        rotation: Quat::from_rotation_arc(Vec3::Y, direction),
        translation: on_a_floor(random) + Vec3::Y * (3.5 + 2.0 * random.f32()),
    }
}

/// Three handles, one along each axis.
fn gizmo() -> Mesh {
    let (mut mesh, handle) = (Mesh::default(), shapes::pipe(32, 0.06));
    for axis in Vec3::AXES {
        let rotation = Quat::from_rotation_arc(Vec3::Y, axis);
        mesh.append(&handle, |point| (rotation * point + axis) * 0.75);
    }
    mesh
}

fn cable(random: &mut Rng) -> Vec<[f32; 3]> {
    let mut point = on_a_floor(random) + Vec3::Y * 3.0;
    let bend = |_| {
        point += random_offset(random) * vec3(5.0, 0.3, 5.0);
        point.to_array()
    };
    (0..20).map(bend).collect()
}
