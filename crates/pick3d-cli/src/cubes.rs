//! The built-in scene: rings of cubes on a slab, around a large one that stands on a corner.

use std::f64::consts::TAU;

use anyhow::Result;
use glam::{DMat4, DQuat, DVec3, Vec3, dvec3, vec3};
use pick3d::{Geometry, Object, Scene};

/// For each ring: its radius, how many cubes it has, and their mean side.
const RINGS: [(f64, u32, f64); 3] = [(3.0, 9, 1.15), (4.9, 18, 0.85), (6.4, 32, 0.58)];
const CENTRE_SIDE: f64 = 2.1;
const SLAB: DVec3 = dvec3(14.6, 0.3, 14.6);

// Cool colours, in linear RGB, so that the warm tint of a hit stands out.
const TEAL: Vec3 = vec3(0.04, 0.62, 0.58);
const VIOLET: Vec3 = vec3(0.3, 0.2, 0.9);
const PEARL: Vec3 = vec3(0.7, 0.76, 0.85);
const SLATE: Vec3 = vec3(0.075, 0.095, 0.15);

#[derive(Default)]
pub struct Cubes {
    pub scene: Scene,
    pub names: Vec<String>,
    pub colors: Vec<[f32; 3]>,
}

pub fn build() -> Result<Cubes> {
    let cube = unit_cube()?;
    let mut cubes = Cubes::default();
    let mut add = |name: String, color: Vec3, size: DVec3, rotation: DQuat, centre: DVec3| {
        let transform = DMat4::from_scale_rotation_translation(size, rotation, centre);
        let object = Object::new(cube.clone()).with_transform(transform.to_cols_array());
        cubes.scene.insert(object.with_tag(cubes.names.len() as u64))?;
        cubes.names.push(name);
        cubes.colors.push(color.into());
        anyhow::Ok(())
    };

    let on_corner = DQuat::from_rotation_arc(DVec3::ONE.normalize(), DVec3::Y);
    let size = DVec3::splat(CENTRE_SIDE);
    add("centre cube".into(), PEARL, size, on_corner, DVec3::Y * size.length() / 2.0)?;
    for (ring, (radius, count, mean_side)) in (1..).zip(RINGS) {
        for place in 0..count {
            let angle = TAU * f64::from(place) / f64::from(count);
            let side = mean_side * (1.0 + (3.0 * angle + radius).sin() / 5.0);
            let color = TEAL.lerp(VIOLET, (0.5 + (angle + radius / 4.0).sin() / 2.0) as f32);
            let turn = DQuat::from_rotation_y(angle);
            let centre = turn * dvec3(radius, side / 2.0, 0.0);
            add(format!("ring {ring} cube {place}"), color, DVec3::splat(side), turn, centre)?;
        }
    }
    add("slab".into(), SLATE, SLAB, DQuat::IDENTITY, DVec3::NEG_Y * SLAB / 2.0)?;
    Ok(cubes)
}

fn unit_cube() -> Result<Geometry> {
    const FACES: [[u32; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let corner = |bits: u8| [1, 2, 4].map(|bit| if bits & bit == 0 { -0.5_f32 } else { 0.5 });
    let corners: Vec<[f32; 3]> = (0..8).map(corner).collect();
    let triangles: Vec<[u32; 3]> =
        FACES.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    Ok(Geometry::triangles(corners, triangles)?)
}
