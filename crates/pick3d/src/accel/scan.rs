//! Searching a whole mesh with no index, fast enough that the first pick need not wait for one.
//!
//! Each vertex gets its outcode once, and each corner of a primitive then costs one byte's read.

use fearless_simd::{dispatch, f32x4, prelude::*};

use crate::mesh::{IndexSlice, Mesh, MeshView};
use crate::simd::{self, RUN, inlined};
use crate::volume::{OUTCODE_LANES, Volume};

/// Takes the ids of some primitives, and returns whether more are wanted.
type Report<'a> = &'a mut dyn FnMut(&[u32]) -> bool;

/// Reports every primitive that touches the volume, and some that nearly do.
pub(super) fn scan(mesh: &Mesh, volume: &Volume, report: Report) {
    let (view, arity) = (&mesh.view(), mesh.kind.arity());
    let (mut ids, mut codes) = (Vec::new(), Vec::new());
    if view.favours_vertices() && !matches!(view.indices, IndexSlice::Sequential) {
        codes.resize(mesh.vertex_count.next_multiple_of(OUTCODE_LANES), 0);
        codes.chunks_mut(RUN).zip(0..).for_each(|(codes, run)| outcodes(view, volume, run, codes));
    }
    for (run, first) in (0..view.count).step_by(RUN / arity).enumerate() {
        let end = view.count.min(first + RUN / arity);
        let (corners, out) = (first * arity..end * arity, (first, &mut ids));
        let is_near = |&id: &u32| view.aabb(id).is_some_and(|aabb| volume.overlaps(&aabb));
        match view.indices {
            _ if !view.favours_vertices() => ids.extend((first as u32..end as u32).filter(is_near)),
            IndexSlice::U32(all) => straddling(arity, &all[corners], |at| codes[at as usize], out),
            IndexSlice::U16(all) => straddling(arity, &all[corners], |at| codes[at as usize], out),
            IndexSlice::Sequential if volume.overlaps(&mesh.runs[run]) => {
                codes.resize(corners.len().next_multiple_of(OUTCODE_LANES), 0);
                outcodes(view, volume, run, &mut codes);
                straddling(arity, &codes[..corners.len()], |code| code, out);
            }
            IndexSlice::Sequential => {}
        }
        if !report(&ids) {
            return;
        }
        ids.clear();
    }
}

/// The id of the first primitive of a run, and a list to add to.
type Output<'a> = (usize, &'a mut Vec<u32>);

/// Lists the primitives whose corners share no outcode bit.
fn straddling<T: Copy>(arity: usize, corners: &[T], code: impl Fn(T) -> u8, out: Output) {
    match arity {
        3 => list(corners.as_chunks().0, |&[a, b, c]| code(a) & code(b) & code(c), out),
        2 => list(corners.as_chunks().0, |&[a, b]| code(a) & code(b), out),
        _ => list(corners, |&a| code(a), out),
    }
}

#[inline(never)]
fn list<T>(primitives: &[T], shared: impl Fn(&T) -> u8, (first, ids): Output) {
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

/// Fills in the outcodes of a run of vertices.
#[inline(never)]
fn outcodes(mesh: &MeshView, volume: &Volume, run: usize, codes: &mut [u8]) {
    dispatch!(simd::level(), simd => fill(simd, mesh, volume, run * RUN, codes));
}

#[inline(always)]
fn fill<S: Simd>(simd: S, mesh: &MeshView, volume: &Volume, first: usize, codes: &mut [u8]) {
    // A vertex is read as four floats, so there is one more than the vertices have.
    const FLOATS: usize = 3 * OUTCODE_LANES + 1;
    let (mut rows, mut gathered) = ([[0.0; OUTCODE_LANES]; 3], [0.0; FLOATS]);
    let firsts = (first..mesh.vertex_count).step_by(OUTCODE_LANES);
    for (first, codes) in firsts.zip(codes.as_chunks_mut().0) {
        let packed = mesh.floats.get(3 * first..).filter(|_| mesh.stride == 3);
        let block: &[f32; FLOATS] = packed.and_then(<[f32]>::first_chunk).unwrap_or_else(|| {
            for (vertex, position) in (first..mesh.vertex_count).zip(gathered.as_chunks_mut().0) {
                *position = mesh.position(vertex as u32).into();
            }
            &gathered
        });
        for lane in (0..OUTCODE_LANES / 4).map(|four| 4 * four) {
            let vertex =
                inlined!(|at: usize| f32x4::from_slice(simd, &block[3 * (lane + at)..][..4]));
            let (near, far) = (vertex(0).interleave(vertex(2)), vertex(1).interleave(vertex(3)));
            let ((x, y), z) = (near.0.interleave(far.0), near.1.zip_low(far.1));
            rows[0][lane..][..4].copy_from_slice(&*x);
            rows[1][lane..][..4].copy_from_slice(&*y);
            rows[2][lane..][..4].copy_from_slice(&*z);
        }
        *codes = volume.outcodes(simd, |axis| &rows[axis as usize]).to_array();
    }
}
