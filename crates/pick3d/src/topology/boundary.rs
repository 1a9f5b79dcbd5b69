//! Where a surface is open.

use super::hinges::each_group;
use crate::mesh::{Joiner, Mesh};

/// The sides of its triangles that are not cancelled by one that runs the other way.
///
/// Only equal vertices are one, since a ray passes through any crack.
pub(crate) fn boundary(mesh: &Mesh) -> Mesh {
    let view = mesh.view();
    let most = mesh.vertex_count.min(3 * mesh.count);
    let mut joiner = Joiner::new(0.0, most);
    // It holds each number plus 1.
    let (mut joined, mut pairs) = (vec![0_u32; mesh.vertex_count], Vec::new());
    for id in (0..mesh.count as u32).filter(|&id| view.aabb(id).is_some()) {
        let mut points = view.vertices(id);
        for point in &mut points {
            let joined = &mut joined[*point as usize];
            if *joined == 0 {
                *joined = joiner.join(view.position(*point).as_dvec3()) + 1;
            }
            *point = *joined - 1;
        }
        let [a, b, c] = points;
        pairs.extend_from_slice(&[[a, b], [b, c], [c, a]]);
    }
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
