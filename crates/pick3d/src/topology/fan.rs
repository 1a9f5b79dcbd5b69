//! The triangles around a vertex, summed up without listing them.
//!
//! Matching every side of a scan with its twin takes a sort of millions. Most vertices are smooth,
//! which a sum shows, and no side that ends on one of those is an edge.

use glam::Vec3A;

/// The steps to a unit of a normal's coordinate.
const STEPS: f32 = 1024.0;
const EVERY_WAY: [i16; 8] = [i16::MAX; 8];

#[derive(Clone, Copy)]
#[repr(align(32))] // So that one cache line holds it.
pub(super) struct Fan {
    /// A hash of each neighbour, added for the side that leaves and taken off for the one that comes
    /// back. A fan that is not closed leaves zero by a chance of 1 in 2^64.
    balance: u64,
    /// The greatest coordinates of the normals, and of their opposites.
    extremes: [i16; 8],
    feature: Option<u32>,
}

impl Fan {
    /// Adds a triangle to the fans of its vertices.
    #[inline]
    pub fn add(
        fans: &mut Vec<Self>,
        vertices: [u32; 3],
        corners: [Vec3A; 3],
        feature: Option<u32>,
    ) {
        let (extremes, hashes) = (extremes(corners), vertices.map(hash));
        for (corner, vertex) in vertices.into_iter().enumerate() {
            if vertex as usize >= fans.len() {
                fans.resize(
                    vertex as usize + 1,
                    Self { balance: 0, extremes: [i16::MIN; 8], feature },
                );
            }
            let fan = &mut fans[vertex as usize];
            let step = hashes[(corner + 1) % 3].wrapping_sub(hashes[(corner + 2) % 3]);
            let extremes = if fan.feature == feature { extremes } else { EVERY_WAY };
            fan.balance = fan.balance.wrapping_add(step);
            fan.extremes = std::array::from_fn(|at| fan.extremes[at].max(extremes[at]));
        }
    }

    /// Whether it is closed and of one feature, and no two of its unit normals are `chord` apart.
    pub fn is_smooth(&self, chord: f32) -> bool {
        let [x, y, z, _, less_x, less_y, less_z, _] = self.extremes.map(f32::from);
        // Each end has lost up to a step to the cast, and less than half of one to rounding.
        let spread = Vec3A::new(x + less_x, y + less_y, z + less_z) + 3.0;
        self.balance == 0 && spread.length() < chord * STEPS
    }
}

/// A sliver's normal is unsure, so it counts as pointing every way.
fn extremes([a, b, c]: [Vec3A; 3]) -> [i16; 8] {
    let (normal, most) =
        ((b - a).cross(c - a), (b - a).length_squared() * (c - a).length_squared());
    let squared = normal.length_squared();
    if !(squared.is_normal() && squared > 1e-6 * most) {
        return EVERY_WAY;
    }
    let [x, y, z] = (normal * (STEPS / squared.sqrt())).to_array().map(|it| it as i16);
    [x, y, z, 0, -x, -y, -z, 0]
}

/// Two rounds of multiplying and folding, so that the hashes of neighbouring numbers have no pattern.
fn hash(vertex: u32) -> u64 {
    let round = |it: u64| (it ^ it >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = round(round(u64::from(vertex) + 1));
    mixed ^ mixed >> 29
}
