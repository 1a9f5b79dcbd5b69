//! Searching with no index, fast enough that the first pick need not wait for one.

use fearless_simd::{dispatch, f32x16, prelude::*};

use super::Sieve;
use super::search::Visit;
use super::source::{Members, Source};
use crate::geometry::{IndexSlice, Primitives};
use crate::simd::{self, LANES, RUN};

pub(super) fn scan(source: Source, members: &Members, sieve: &mut Sieve, visit: Visit) {
    match (members, source.simplices()) {
        (Members::All, Some(simplices)) if simplices.favours_vertices() => {
            by_vertex(simplices, sieve, visit)
        }
        _ => {
            for id in members.iter(source) {
                if source.bounds(id).is_some_and(|bounds| sieve.admits(&bounds)) {
                    visit(&source.item(id), sieve);
                }
            }
        }
    }
}

/// Gives each vertex its outcode once, then reads one byte for each corner of a primitive.
fn by_vertex(simplices: &Primitives, sieve: &mut Sieve, visit: Visit) {
    let mut codes = vec![0; simplices.vertex_count.next_multiple_of(LANES)];
    for (run, codes) in codes.chunks_mut(RUN).enumerate() {
        code_run(simplices, sieve, run * RUN, codes);
    }
    codes.truncate(simplices.vertex_count);
    let codes = &codes[..];
    let mut offer = |id: usize| {
        visit(&simplices.get(id as u32), sieve);
        !sieve.is_over()
    };
    match (simplices.indices, simplices.kind.arity()) {
        (IndexSlice::U32(indices), 3) => {
            straddling::<_, 3>(indices, move |vertex| codes[vertex as usize], &mut offer)
        }
        (IndexSlice::U32(indices), _) => {
            straddling::<_, 2>(indices, move |vertex| codes[vertex as usize], &mut offer)
        }
        (IndexSlice::U16(indices), 3) => {
            straddling::<_, 3>(indices, move |vertex| codes[vertex as usize], &mut offer)
        }
        (IndexSlice::U16(indices), _) => {
            straddling::<_, 2>(indices, move |vertex| codes[vertex as usize], &mut offer)
        }
        (IndexSlice::Sequential, 3) => straddling::<_, 3>(codes, |code| code, &mut offer),
        (IndexSlice::Sequential, 2) => straddling::<_, 2>(codes, |code| code, &mut offer),
        (IndexSlice::Sequential, _) => straddling::<_, 1>(codes, |code| code, &mut offer),
    }
}

/// Offers each primitive whose corners share no outcode bit, until `offer` declines more.
fn straddling<T: Copy, const ARITY: usize>(
    corners: &[T],
    code: impl Fn(T) -> u8,
    offer: &mut dyn FnMut(usize) -> bool,
) {
    let primitives = corners.as_chunks::<ARITY>().0;
    let mut next = 0;
    while next < primitives.len() {
        let run = &primitives[next..primitives.len().min(next + RUN)];
        match first_straddling(run, &code) {
            Some(place) if !offer(next + place) => return,
            Some(place) => next += place + 1,
            None => next += run.len(),
        }
    }
}

#[inline(never)]
fn first_straddling<T: Copy, const ARITY: usize>(
    primitives: &[[T; ARITY]],
    code: &impl Fn(T) -> u8,
) -> Option<usize> {
    let shared = |corners: &[T; ARITY]| {
        code(corners[0]) & code(corners[ARITY / 2]) & code(corners[ARITY - 1])
    };
    // Four to a branch.
    let clear = primitives.as_chunks().0.iter().take_while(|[a, b, c, d]| {
        (shared(a) != 0) & (shared(b) != 0) & (shared(c) != 0) & (shared(d) != 0)
    });
    let first = 4 * clear.count();
    Some(first + primitives[first..].iter().position(|corners| shared(corners) == 0)?)
}

#[inline(never)]
fn code_run(simplices: &Primitives, sieve: &Sieve, first: usize, codes: &mut [u8]) {
    dispatch!(simd::level(), simd => outcodes(simd, simplices, sieve, first, codes));
}

#[inline(always)]
fn outcodes<S: Simd>(
    simd: S,
    simplices: &Primitives,
    sieve: &Sieve,
    first: usize,
    codes: &mut [u8],
) {
    let count = simplices.vertex_count;
    let packed: &[[f32; 3 * LANES]] =
        if simplices.stride == 3 { simplices.floats.as_chunks().0 } else { &[] };
    let (mut gathered, axes) = ([0.0; 3 * LANES], sieve.axes());
    for (first, codes) in (first..).step_by(LANES).zip(codes.as_chunks_mut::<LANES>().0) {
        let block = packed.get(first / LANES).unwrap_or_else(|| {
            for (vertex, position) in (first..count).zip(gathered.as_chunks_mut::<3>().0) {
                *position = simplices.position(vertex as u32).into();
            }
            &gathered
        });
        let wide = sieve.outcodes(simd, rows(simd, block, axes));
        let (half, _) = wide.narrow(wide).split();
        codes.copy_from_slice(&half.narrow(half).as_slice()[..LANES]);
    }
}

/// From x, y, z, x, y, z and so on to a vector of each. The compiler makes shuffles of this.
#[inline(always)]
fn rows<S: Simd>(simd: S, block: &[f32; 3 * LANES], axes: [usize; 3]) -> [f32x16<S>; 3] {
    let mut rows = [[0.0; LANES]; 3];
    for (lane, position) in block.as_chunks::<3>().0.iter().enumerate() {
        [rows[0][lane], rows[1][lane], rows[2][lane]] = *position;
    }
    let rows: [f32x16<S>; 3] =
        [rows[0].simd_into(simd), rows[1].simd_into(simd), rows[2].simd_into(simd)];
    [rows[axes[0]], rows[axes[1]], rows[axes[2]]]
}
