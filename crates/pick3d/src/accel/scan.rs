//! Searching a whole mesh with no index, fast enough that the first pick need not wait for one.
//!
//! Each vertex gets its outcode once, and each corner of a primitive then costs one byte's read.

use fearless_simd::{dispatch, prelude::*};

use crate::math::Aabb;
use crate::mesh::{IndexSlice, Mesh, MeshView};
use crate::simd::{self, RUN};
use crate::volume::{OUTCODE_LANES, Volume};

/// Takes the ids of some primitives, and returns whether more are wanted.
type Report<'a> = &'a mut dyn FnMut(&[u32]) -> bool;

/// Reports every primitive that touches the volume, and some that nearly do.
pub(super) fn scan(mesh: &Mesh, volume: &Volume, report: Report) {
    let (view, mut ids) = (&mesh.view(), Vec::new());
    let mut flush = |ids: &mut Vec<u32>| ids.is_empty() || (report(ids), ids.clear()).0;
    let arity = view.kind.arity();
    let mut codes = Vec::new();
    let is_indexed = view.favours_vertices() && !matches!(view.indices, IndexSlice::Sequential);
    if is_indexed {
        codes.resize(mesh.runs.len() * RUN, 0);
        for (run, codes) in codes.chunks_mut(RUN).enumerate() {
            outcodes(view, volume, (run, &mesh.runs[run]), codes);
        }
    }
    for (run, first) in (0..view.count).step_by(RUN / arity).enumerate() {
        let end = view.count.min(first + RUN / arity);
        let corners = first * arity..end * arity;
        match view.indices {
            _ if !view.favours_vertices() => ids.extend(
                (first as u32..end as u32)
                    .filter(|&id| view.aabb(id).is_some_and(|aabb| volume.overlaps(&aabb))),
            ),
            IndexSlice::U32(all) => {
                straddling(arity, &all[corners], |at| codes[at as usize], first, &mut ids);
            }
            IndexSlice::U16(all) => {
                straddling(arity, &all[corners], |at| codes[at as usize], first, &mut ids);
            }
            IndexSlice::Sequential if volume.overlaps(&mesh.runs[run]) => {
                codes.resize(corners.len().next_multiple_of(OUTCODE_LANES), 0);
                outcodes(view, volume, (run, &mesh.runs[run]), &mut codes);
                straddling(arity, &codes[..corners.len()], |code| code, first, &mut ids);
            }
            IndexSlice::Sequential => {}
        }
        if !flush(&mut ids) {
            return;
        }
    }
}

/// Lists the primitives whose corners share no outcode bit.
fn straddling<T: Copy>(
    arity: usize,
    corners: &[T],
    code: impl Fn(T) -> u8,
    first: usize,
    ids: &mut Vec<u32>,
) {
    match arity {
        3 => list(corners.as_chunks().0, |&[a, b, c]| code(a) & code(b) & code(c), first, ids),
        2 => list(corners.as_chunks().0, |&[a, b]| code(a) & code(b), first, ids),
        _ => list(corners, |&a| code(a), first, ids),
    }
}

#[inline(never)]
fn list<T>(primitives: &[T], shared: impl Fn(&T) -> u8, first: usize, ids: &mut Vec<u32>) {
    let mut look = |some: &[T], at: usize| {
        ids.extend((at as u32..).zip(some).filter(|(_, it)| shared(it) == 0).map(|(id, _)| id));
    };
    // Nearly all are missed, so four share a branch.
    let (fours, rest) = primitives.as_chunks();
    for (at, four @ [a, b, c, d]) in fours.iter().enumerate() {
        if (shared(a) == 0) | (shared(b) == 0) | (shared(c) == 0) | (shared(d) == 0) {
            std::hint::cold_path();
            look(four, first + 4 * at);
        }
    }
    look(rest, first + 4 * fours.len());
}

/// Fills in the outcodes of a run of vertices, given its number and its box.
#[inline(never)]
fn outcodes(mesh: &MeshView, volume: &Volume, (run, aabb): (usize, &Aabb), codes: &mut [u8]) {
    dispatch!(simd::level(), simd => run_outcodes(simd, mesh, volume, run * RUN, aabb, codes));
}

#[inline(always)]
fn run_outcodes<S: Simd>(
    simd: S,
    mesh: &MeshView,
    volume: &Volume,
    first: usize,
    aabb: &Aabb,
    codes: &mut [u8],
) {
    let mut rows = [[0.0; OUTCODE_LANES]; 3];
    for (axis, row) in rows.iter_mut().enumerate() {
        *row = std::array::from_fn(|at| [aabb.min, aabb.max][at >> axis & 1][axis]);
    }
    // Any bit that the corners of the box share would do for every vertex in it, but fewer bits let
    // more primitives through, so this is kept for a box that is far from the volume.
    let shared =
        volume.outcodes(simd, rows.each_ref()).to_array().into_iter().fold(!0, |a, b| a & b);
    if shared.count_ones() >= 3 {
        return codes.fill(shared);
    }
    let packed: &[[[f32; 3]; OUTCODE_LANES]] =
        if mesh.stride == 3 { mesh.floats.as_chunks().0.as_chunks().0 } else { &[] };
    let mut gathered = [[0.0; 3]; OUTCODE_LANES];
    let firsts = (first..mesh.vertex_count).step_by(OUTCODE_LANES);
    for (first, codes) in firsts.zip(codes.as_chunks_mut().0) {
        let block = packed.get(first / OUTCODE_LANES).unwrap_or_else(|| {
            for (vertex, position) in (first..mesh.vertex_count).zip(&mut gathered) {
                *position = mesh.position(vertex as u32).into();
            }
            &gathered
        });
        // The compiler makes shuffles of this.
        for (lane, position) in block.iter().enumerate() {
            [rows[0][lane], rows[1][lane], rows[2][lane]] = *position;
        }
        *codes = volume.outcodes(simd, rows.each_ref()).to_array();
    }
}
