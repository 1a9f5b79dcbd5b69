//! Geometry of every kind, in every layout of buffers.

use std::sync::Arc;

use fastrand::Rng;
use glam::{DVec3, Vec3};

use super::Dice;
use crate::{Geometry, Indices, Kind, Positions};

#[derive(Clone)]
pub struct Mesh {
    pub kind: Kind,
    pub positions: Vec<Vec3>,
    /// The vertices of each primitive.
    pub primitives: Vec<Vec<u32>>,
    pub radii: Vec<f32>,
    pub uvs: Option<Vec<[f32; 2]>>,
    pub is_solid: bool,
    /// The middle of the positions, which may be far from their origin.
    pub centre: DVec3,
    layout: u8,
}

impl Mesh {
    /// With about `count` primitives.
    pub fn random(rng: &mut Rng, count: u32) -> Self {
        use Kind::*;
        let kind = rng.one_of(&[Triangle, Triangle, Triangle, Triangle, Segment, Point, Sphere]);
        let size = 0.9 / f64::from(count).sqrt();
        let form = if kind == Triangle { rng.u8(..3) } else { 0 };
        let (mut points, mut primitives) = match form {
            0 => scatter(rng, kind.arity(), count, size * 2.0),
            1 => terrain(rng, count.div_ceil(2).isqrt()),
            _ => solid(rng, count.div_ceil(12).isqrt()),
        };
        if kind == Segment && rng.bool() {
            primitives = (1..=count).map(|end| vec![end - 1, end]).collect();
        }
        if form == 0 && count > 4 {
            spoil(rng, &mut points, &mut primitives);
        }
        if kind.arity() > 1 && rng.one_in(3) {
            points = primitives.iter().flatten().map(|&vertex| points[vertex as usize]).collect();
            primitives.iter_mut().flatten().zip(0..).for_each(|(vertex, next)| *vertex = next);
        }
        let centre = if rng.one_in(6) { rng.point(40.0) } else { DVec3::ZERO };
        let radius = |rng: &mut Rng| match rng.one_in(20) {
            true => rng.one_of(&[0.0, -0.3, f32::NAN, f32::INFINITY]),
            false => rng.within(0.2 * size..0.7 * size) as f32,
        };
        let uv =
            |point: &DVec3| [(point.x + 0.3 * point.z) as f32, (point.y - 0.4 * point.z) as f32];
        Self {
            kind,
            positions: points.iter().map(|point| (*point + centre).as_vec3()).collect(),
            radii: points.iter().filter(|_| kind == Sphere).map(|_| radius(rng)).collect(),
            uvs: (kind != Sphere && rng.bool()).then(|| points.iter().map(uv).collect()),
            primitives,
            is_solid: form == 2 || kind == Sphere,
            centre,
            layout: rng.u8(..),
        }
    }

    /// The same primitives, stretched and shifted, so that a solid stays one.
    pub fn deformed(&self, rng: &mut Rng) -> Self {
        let (stretch, shift) = (rng.point(0.5) + 1.0, self.centre + rng.point(1.0));
        let moved = |point: &Vec3| ((point.as_dvec3() - self.centre) * stretch + shift).as_vec3();
        Self { positions: self.positions.iter().map(moved).collect(), ..self.clone() }
    }

    pub fn buffer(&self, scale: f32) -> Positions {
        let points = self.positions.iter().map(|point| (*point * scale).to_array());
        match self.layout % 4 {
            0 => points.collect::<Vec<_>>().into(),
            1 => points.collect::<Arc<[_]>>().into(),
            2 => points.flatten().collect::<Vec<_>>().into(),
            _ => {
                let interleaved = points.flat_map(|[x, y, z]| [f32::NAN, 9.0, x, y, z]);
                Positions::strided(interleaved.collect::<Arc<[_]>>(), 2, 5)
            }
        }
    }

    pub fn geometry(&self, scale: f32) -> Geometry {
        let flat = self.primitives.concat();
        let indices = match self.layout / 4 % 3 {
            _ if flat.iter().copied().eq(0..self.positions.len() as u32) => Indices::SEQUENTIAL,
            0 => flat.iter().map(|&vertex| vertex as u16).collect::<Vec<_>>().into(),
            1 => Arc::<[u32]>::from(flat).into(),
            _ => flat.into(),
        };
        let positions = self.buffer(scale);
        let geometry = match self.kind {
            Kind::Triangle => Geometry::triangles(positions, indices),
            Kind::Segment => Geometry::segments(positions, indices),
            Kind::Point => Geometry::points(positions),
            _ => Geometry::spheres(positions, self.radii.iter().map(|r| r * scale).collect()),
        };
        let geometry = geometry.unwrap();
        self.uvs.clone().map_or(geometry.clone(), |uvs| geometry.with_uvs(uvs).unwrap())
    }
}

type Parts = (Vec<DVec3>, Vec<Vec<u32>>);

fn scatter(rng: &mut Rng, arity: usize, count: u32, size: f64) -> Parts {
    // A tight cluster among the rest makes grids nest.
    let has_cluster = count > 100 && rng.bool();
    let mut points = Vec::new();
    for at in 0..count {
        let centre = rng.point(if has_cluster && at % 2 == 0 { 0.1 } else { 0.8 });
        let size = if rng.one_in(40) { 1.0 } else { size.min(0.8) };
        points.extend((0..arity).map(|_| centre + rng.point(size)));
    }
    let numbers: Vec<u32> = (0..points.len() as u32).collect();
    (points, numbers.chunks(arity).map(<[_]>::to_vec).collect())
}

/// Adds what real files have: a bad vertex, a collapsed primitive and a repeated one.
fn spoil(rng: &mut Rng, points: &mut [DVec3], primitives: &mut [Vec<u32>]) {
    let victim = rng.u32(..points.len() as u32) as usize;
    points[victim][rng.usize(..3)] = rng.one_of(&[f64::NAN, f64::INFINITY, f64::NEG_INFINITY]);
    if primitives[0].len() > 1 && rng.bool() {
        primitives[1][1] = primitives[1][0];
        primitives[3] = primitives[0].clone();
    }
}

/// Appends a square of `cells` by `cells`, whose front is +z before `place` moves it.
fn sheet((points, primitives): &mut Parts, cells: u32, mut place: impl FnMut(f64, f64) -> DVec3) {
    let (first, side) = (points.len() as u32, cells + 1);
    let step = |at: u32| (2.0 * f64::from(at) - f64::from(cells)) / f64::from(cells);
    points.extend((0..side * side).map(|at| place(step(at % side), step(at / side))));
    for a in (0..cells * cells).map(|cell| first + cell / cells * side + cell % cells) {
        primitives.extend([vec![a, a + 1, a + side + 1], vec![a, a + side + 1, a + side]]);
    }
}

fn terrain(rng: &mut Rng, cells: u32) -> Parts {
    let (mut parts, height) = (Parts::default(), rng.one_of(&[0.0, 0.2, 0.2]));
    sheet(&mut parts, cells, |x, y| DVec3::new(x, y, height * rng.f64()));
    parts
}

/// A box or a lumpy ball. Its six sides meet at equal positions, but share no vertices.
fn solid(rng: &mut Rng, cells: u32) -> Parts {
    let (mut parts, is_box, waves) = (Parts::default(), rng.bool(), rng.point(4.0));
    for (axis, sign) in [(0, 1.0), (1, 1.0), (2, 1.0), (0, -1.0), (1, -1.0), (2, -1.0)] {
        sheet(&mut parts, cells, |x, y| {
            let mut point = [x * sign, y, sign];
            point.rotate_right(axis);
            let point = DVec3::from(point);
            if is_box {
                point * 0.7
            } else {
                point.normalize() * (0.8 + 0.2 * point.dot(waves).sin())
            }
        });
    }
    parts
}
