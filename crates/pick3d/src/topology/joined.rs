//! Primitives over joined vertices.

use glam::{DVec3, Vec3A};

use super::fan::Fan;
use crate::Kind;
use crate::mesh::{Joiner, Mesh, is_proper};
use crate::simd::prefetch;

/// Each step is taken for this many primitives before the next, so that their cache misses overlap.
const BATCH: usize = 32;

pub(super) struct Joined {
    pub points: Vec<DVec3>,
    /// The id and the points of each triangle or segment that has not collapsed.
    pub primitives: Vec<(u32, [u32; 3])>,
    /// For each point, if they were asked for.
    pub fans: Vec<Fan>,
}

impl Joined {
    pub fn new(mesh: &Mesh, ids: &[u32], has_fans: bool) -> Self {
        let (view, ids) = (&mesh.view(), if mesh.kind.arity() > 1 { ids } else { &[] });
        let most = mesh.vertex_count.min(3 * ids.len());
        let mut joiner = Joiner::new(mesh.join_tolerance(), most);
        // It holds each number plus 1. Pages of zeros cost nothing until they are written.
        let mut joined = vec![0_u32; mesh.vertex_count];
        let mut primitives = Vec::with_capacity(ids.len());
        let mut fans = Vec::<Fan>::with_capacity(if has_fans { most } else { 0 });
        let mut batch = [([0; 3], [Vec3A::ZERO; 3]); BATCH];
        for ids in ids.chunks(BATCH) {
            for (&id, (vertices, _)) in ids.iter().zip(&mut batch) {
                *vertices = view.vertices(id);
                for &vertex in &*vertices {
                    view.prefetch(vertex);
                    prefetch::<1>((&raw const joined[vertex as usize]).cast());
                }
            }
            for (vertices, corners) in &mut batch[..ids.len()] {
                *corners = view.positions(*vertices);
                for (&vertex, corner) in vertices.iter().zip(corners) {
                    match joined[vertex as usize].checked_sub(1) {
                        Some(it) => prefetch::<1>(fans.as_ptr().wrapping_add(it as usize).cast()),
                        None => joiner.prefetch(corner.as_dvec3()),
                    }
                }
            }
            for (&id, &(vertices, corners)) in ids.iter().zip(&batch) {
                if !is_proper(corners, mesh.kind) {
                    continue;
                }
                let mut points = [0; 3];
                for corner in 0..3 {
                    let joined = &mut joined[vertices[corner] as usize];
                    if *joined == 0 {
                        *joined = joiner.join(corners[corner].as_dvec3()) + 1;
                    }
                    points[corner] = *joined - 1;
                }
                // The neighbours of a triangle that has collapsed meet each other.
                let [a, b, c] = points;
                if a != b && (mesh.kind == Kind::Segment || (b != c && c != a)) {
                    primitives.push((id, points));
                    if has_fans {
                        Fan::add(&mut fans, points, corners, mesh.feature(id));
                    }
                }
            }
        }
        Self { points: joiner.points, primitives, fans }
    }
}
