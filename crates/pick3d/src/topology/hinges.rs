//! The sides of primitives, grouped by the two vertices that they join.

use glam::{DVec3, Vec3A};

use super::crease::Side;
use crate::Kind;
use crate::mesh::{Joiner, Mesh, MeshView, is_proper};

/// A hinge is all the sides that lie between one pair of joined vertices.
#[derive(Default)]
pub(crate) struct Hinges {
    /// In object space.
    pub points: Vec<DVec3>,
    /// For each hinge, its two points, and where its sides end.
    hinges: Vec<([u32; 2], u32)>,
    sides: Vec<u32>,
}

impl Hinges {
    /// The hinges of some primitives, but for those where just two triangles of one feature meet at
    /// surely no more than `min_angle`. Their order depends on the ids' order alone.
    pub fn new(mesh: &Mesh, ids: &[u32], min_angle: Option<f64>) -> Self {
        let (view, sides) = (&mesh.view(), Side::count(mesh.kind));
        let mut joiner = Joiner::new(mesh.join_tolerance(), mesh.vertex_count.min(3 * ids.len()));
        // It holds each number plus 1. Pages of zeros cost nothing until they are written.
        let mut joined = vec![0; mesh.vertex_count];
        let (mut pairs, mut kept) = (Vec::with_capacity(sides * ids.len()), Vec::new());
        for &id in ids.iter().filter(|_| sides > 0) {
            let vertices = view.vertices(id);
            if !is_proper(view.positions(vertices), mesh.kind) {
                continue;
            }
            let [a, b, c] = vertices.map(|vertex| {
                let joined = &mut joined[vertex as usize];
                if *joined == 0 {
                    *joined = joiner.join(view.position(vertex).as_dvec3()) + 1;
                }
                *joined - 1
            });
            // The neighbours of a triangle that has collapsed meet each other.
            if a != b && (mesh.kind == Kind::Segment || (b != c && c != a)) {
                pairs.extend([[a, b], [b, c], [c, a]].into_iter().take(sides));
                kept.push(id);
            }
        }

        let number = |at: u32| {
            if sides == 3 { 3 * kept[at as usize / 3] + at % 3 } else { 3 * kept[at as usize] }
        };
        let limit =
            min_angle.filter(|_| sides == 3).map(|angle| (0.999 * angle).min(1.5).tan() as f32);
        let mut found = Self::default();
        let mut renumbered = vec![0; joiner.points.len()];
        each_group(&pairs, joiner.points.len(), |group| {
            if let (&[a, b], Some(limit)) = (group, limit)
                && mesh.feature(number(a) / 3) == mesh.feature(number(b) / 3)
                && is_smooth(view, [number(a), number(b)], limit)
            {
                return;
            }
            let ends = pairs[group[0] as usize].map(|point| {
                if renumbered[point as usize] == 0 {
                    found.points.push(joiner.points[point as usize]);
                    renumbered[point as usize] = found.points.len() as u32;
                }
                renumbered[point as usize] - 1
            });
            found.sides.extend(group.iter().map(|&at| number(at)));
            found.hinges.push((ends, found.sides.len() as u32));
        });
        found
    }

    pub fn len(&self) -> u32 {
        self.hinges.len() as u32
    }

    pub fn ends(&self, hinge: u32) -> [u32; 2] {
        self.hinges[hinge as usize].0
    }

    /// The numbers of a hinge's sides, in the order of the ids.
    pub fn sides(&self, hinge: u32) -> &[u32] {
        let start = hinge.checked_sub(1).map_or(0, |before| self.hinges[before as usize].1);
        &self.sides[start as usize..self.hinges[hinge as usize].1 as usize]
    }
}

/// Whether the tangent of the angle between two triangles is surely at most `limit`.
fn is_smooth(mesh: &MeshView, [first, second]: [u32; 2], limit: f32) -> bool {
    let corner = |side: u32, step: u32| -> Vec3A {
        mesh.position(mesh.vertices(side / 3)[((side % 3 + step) % 3) as usize])
    };
    let origin = corner(first, 0).as_dvec3();
    let [edge, left, right] =
        [corner(first, 1), corner(first, 2), corner(second, 2)].map(|it| it.as_dvec3() - origin);
    let (left, right) = (edge.cross(left), right.cross(edge));
    let cosine = left.dot(right) * f64::from(limit);
    cosine > 0.0 && left.cross(right).length_squared() < cosine * cosine
}

/// Visits the places of the pairs that have the same two numbers, in either order. Each is below `bound`.
pub(crate) fn each_group(pairs: &[[u32; 2]], bound: usize, mut visit: impl FnMut(&[u32])) {
    // A counting sort by the lower number leaves a handful of pairs to sort by the higher.
    let mut starts = vec![0_u32; bound + 1];
    pairs.iter().for_each(|&[a, b]| starts[a.min(b) as usize] += 1);
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    let mut keys = vec![0; pairs.len()];
    for (place, &[a, b]) in pairs.iter().enumerate().rev() {
        let start = &mut starts[a.min(b) as usize];
        *start -= 1;
        keys[*start as usize] = u64::from(a.max(b)) << 32 | place as u64;
    }
    let mut places = Vec::new();
    for &[start, end] in starts.array_windows() {
        let keys = &mut keys[start as usize..end as usize];
        keys.sort_unstable();
        for group in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
            places.clear();
            places.extend(group.iter().map(|&key| key as u32));
            visit(&places);
        }
    }
}
