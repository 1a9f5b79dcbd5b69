//! Where a surface is open.

use glam::Vec3A;

use super::hinges::each_group;
use crate::mesh::{Joiner, Mesh};

/// The sides of its triangles that are not cancelled by one that runs the other way.
///
/// Only equal vertices are one, since a ray passes through any crack.
pub(crate) fn boundary(mesh: &Mesh) -> Mesh {
    // Sides that cancel leave a checksum at 0. So only a few are listed, however large the mesh.
    let (mut sums, mut open) = (vec![0_u64; mesh.count / 8 + 1], Vec::new());
    let (view, length) = (mesh.view(), sums.len() as u64);
    for is_listing in [false, true] {
        for id in (0..mesh.count as u32).filter(|&id| view.aabb(id).is_some()) {
            let corners = view.positions(view.vertices(id));
            let hashes = corners.map(hash);
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                let (a, b) = (hashes[from], hashes[to]);
                let sum = &mut sums[((((a ^ b) >> 32) * length) >> 32) as usize];
                if !is_listing {
                    *sum = sum.wrapping_add(mix(a, b).wrapping_sub(mix(b, a)));
                } else if *sum != 0 {
                    open.push([corners[from], corners[to]]);
                }
            }
        }
    }
    let mut joiner = Joiner::new(0.0, mesh.vertex_count.min(2 * open.len()));
    let pairs: Vec<_> = open.iter().map(|ends| ends.map(|it| joiner.join(it.as_dvec3()))).collect();
    let mut ends = Vec::new();
    each_group(&pairs, joiner.points.len(), &mut |group| {
        let pair = |place: &u32| pairs[*place as usize];
        let balance: i64 = group.iter().map(pair).map(|[from, to]| from.cmp(&to) as i64).sum();
        for point in pair(&group[0]).into_iter().filter(|_| balance != 0) {
            ends.extend_from_slice(&joiner.points[point as usize].as_vec3().to_array());
        }
    });
    mesh.with_segments(ends)
}

fn hash(point: Vec3A) -> u64 {
    // Adding zero turns -0 into 0.
    let [x, y, z] = (point + 0.0).to_array().map(|it| u64::from(it.to_bits()));
    mix(mix(x, y), z)
}

/// Each bit of the result depends on all those of both numbers, and on their order.
fn mix(first: u64, second: u64) -> u64 {
    const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
    let stir = |it: u64| (it ^ it >> 32).wrapping_mul(GOLDEN);
    stir(stir(stir(!first) ^ second))
}

#[cfg(test)]
mod tests {
    use crate::{Geometry, Indices};

    #[test]
    fn it_is_the_rim_of_an_unwelded_grid_and_of_each_hole() {
        let cell = |at: u16| {
            let (x, y) = (f32::from(at % 50) - 25.0, f32::from(at / 50) - 25.0);
            // Every other cell writes its zeros with a sign.
            let z = if at.is_multiple_of(2) { 0.0 } else { -0.0 };
            let [a, b, c, d] = [[x, y, z], [x + 1.0, y, z], [x + 1.0, y + 1.0, z], [x, y + 1.0, z]];
            [a, b, c, a, c, d]
        };
        for holes in [&[][..], &[125, 1_010, 2_040]] {
            let corners: Vec<_> =
                (0..2_500).filter(|at| !holes.contains(at)).flat_map(cell).collect();
            let grid = Geometry::triangles(corners, Indices::SEQUENTIAL).unwrap();
            assert_eq!(grid.boundary().primitive_count(), 200 + 4 * holes.len());
        }
    }
}
