//! Raw arrays, as a host holds them.

use std::collections::HashMap;

use glam::Vec3;

use crate::random::seeded;

/// An indexed triangle mesh.
#[derive(Default)]
pub struct Mesh {
    /// What the report calls it.
    pub name: String,
    /// The vertices.
    pub positions: Vec<[f32; 3]>,
    /// Three vertex numbers a triangle.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Fresh arrays for a contender to own.
    pub fn copy(&self) -> Self {
        let positions = self.map_positions(|position| position);
        Self { name: self.name.clone(), positions, triangles: self.triangles.clone() }
    }

    /// Moved vertices, with room for one more: Embree needs padding, and should not pay for a copy.
    pub fn map_positions(&self, mut moved: impl FnMut(Vec3) -> Vec3) -> Vec<[f32; 3]> {
        let mut positions = Vec::with_capacity(self.positions.len() + 1);
        positions.extend(self.positions.iter().map(|&position| moved(position.into()).to_array()));
        positions
    }

    /// Adds the triangles of `other`, with its vertices moved.
    pub fn append(&mut self, other: &Self, moved: impl FnMut(Vec3) -> Vec3) {
        let first = self.positions.len() as u32;
        self.positions.extend(other.map_positions(moved));
        self.triangles.extend(other.triangles.iter().map(|corners| corners.map(|n| first + n)));
    }

    /// The corners of one triangle.
    #[inline]
    pub fn corners(&self, [a, b, c]: [u32; 3]) -> [Vec3; 3] {
        let corner = |vertex: u32| self.positions[vertex as usize].into();
        [corner(a), corner(b), corner(c)]
    }

    /// The least and the greatest corner of the box around the vertices.
    pub fn bounds(&self) -> [Vec3; 2] {
        let points = self.positions.iter().map(|&position| Vec3::from(position));
        points.fold([Vec3::MAX, Vec3::MIN], |[low, high], point| [low.min(point), high.max(point)])
    }

    /// Splits each triangle in four, in place in the order. The edge midpoints follow the old vertices.
    pub fn subdivided(mut self) -> Self {
        let mut midpoints = HashMap::with_capacity(self.triangles.len() * 3 / 2);
        let positions = &mut self.positions;
        let mut midpoint = |from: u32, to: u32| {
            *midpoints.entry((from.min(to), from.max(to))).or_insert_with(|| {
                let [from, to] = [from, to].map(|end| Vec3::from(positions[end as usize]));
                positions.push(from.midpoint(to).into());
                positions.len() as u32 - 1
            })
        };
        let split = |&[a, b, c]: &[u32; 3]| {
            let [ab, bc, ca] = [midpoint(a, b), midpoint(b, c), midpoint(c, a)];
            [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
        };
        self.triangles = self.triangles.iter().flat_map(split).collect();
        self
    }

    /// The same surface, with both the triangles and the vertices in random order.
    pub fn shuffled(&self) -> Self {
        let mut random = seeded();
        let mut new_number: Vec<u32> = (0..self.positions.len() as u32).collect();
        random.shuffle(&mut new_number);
        let mut mesh = self.copy();
        for (&number, &position) in new_number.iter().zip(&self.positions) {
            mesh.positions[number as usize] = position;
        }
        for vertex in mesh.triangles.as_flattened_mut() {
            *vertex = new_number[*vertex as usize];
        }
        random.shuffle(&mut mesh.triangles);
        mesh.name += " shuffled";
        mesh
    }
}
