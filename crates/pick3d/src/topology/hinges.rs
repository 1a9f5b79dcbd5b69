//! The sides of primitives, grouped by the two vertices that they join.

use glam::{DMat3, DVec3};

use super::bend::{Bend, Bends, CreaseTest};
use super::crease::Side;
use super::joined::Joined;
use crate::mesh::Mesh;

/// A hinge is all the sides that lie between one pair of joined vertices.
#[derive(Default)]
pub(crate) struct Hinges {
    /// In object space.
    pub points: Vec<DVec3>,
    /// For each hinge, its two points, and where its sides end.
    hinges: Vec<([u32; 2], u32)>,
    sides: Vec<u32>,
    bends: Bends,
}

impl Hinges {
    /// The hinges of some primitives, but for most of those where triangles of one feature meet at
    /// no more than `min_angle`. Their order depends on the ids' order alone.
    pub fn new(mesh: &Mesh, ids: &[u32], min_angle: Option<f64>) -> Self {
        let (view, sides) = (&mesh.view(), Side::count(mesh.kind));
        let has_bends = min_angle.is_some();
        let min_angle = min_angle.filter(|_| sides == 3).map(|angle| (0.999 * angle).min(1.5));
        let has_fans = min_angle.is_some_and(|angle| angle > 0.0);
        let Joined { points, primitives, fans } = Joined::new(mesh, ids, has_fans);

        let chord = min_angle.map_or(0.0, |angle| 2.0 * (0.5 * angle).sin() as f32);
        let smooth: Vec<_> = fans.iter().map(|fan| fan.is_smooth(chord)).collect();
        let (mut pairs, mut numbers) = (Vec::new(), Vec::new());
        for (id, [a, b, c]) in primitives {
            for (side, pair) in (0..).zip([[a, b], [b, c], [c, a]]).take(sides) {
                if pair.iter().all(|&point| smooth.get(point as usize) != Some(&true)) {
                    pairs.push(pair);
                    numbers.push(3 * id + side);
                }
            }
        }

        let number = |at: u32| numbers[at as usize];
        let test = min_angle.filter(|_| has_fans).map(|it| CreaseTest::new(DMat3::IDENTITY, it));
        let mut found = Self::default();
        let mut renumbered = vec![0; points.len()];
        each_group(&pairs, points.len(), &mut |group| {
            let (bend, is_border) = match (group, test.as_ref()) {
                (&[a, b], Some(_)) => (
                    Bend::new([a, b].map(|at| Side::new(view, number(at)))),
                    mesh.feature(number(a) / 3) != mesh.feature(number(b) / 3),
                ),
                _ => (Bend::UNKNOWN, false),
            };
            if !is_border && test.as_ref().is_some_and(|test| test.is_flat(&bend)) {
                return;
            }
            if has_bends {
                found.bends.push(bend, is_border);
            }
            let ends = pairs[group[0] as usize].map(|point| {
                if renumbered[point as usize] == 0 {
                    found.points.push(points[point as usize]);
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

    /// Visits each hinge that may be a crease, with whether it surely is. It needs a `min_angle`.
    pub fn each_sharp(&self, test: &CreaseTest, visit: &mut dyn FnMut(u32, bool)) {
        self.bends.each_sharp(test, visit);
    }

    /// The numbers of a hinge's sides, in the order of the ids.
    pub fn sides(&self, hinge: u32) -> &[u32] {
        let start = hinge.checked_sub(1).map_or(0, |before| self.hinges[before as usize].1);
        &self.sides[start as usize..self.hinges[hinge as usize].1 as usize]
    }
}

/// Visits the places of the pairs that have the same two numbers, in either order. Each is below `bound`.
pub(crate) fn each_group(pairs: &[[u32; 2]], bound: usize, visit: &mut dyn FnMut(&[u32])) {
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
