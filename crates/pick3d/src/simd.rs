//! The choice of instruction set, made at run time.
//!
//! A function that is generic over `Simd` gets that instruction set only where it is inlined into
//! a `dispatch!`. That is what every `inline(always)` in this crate is for.

use fearless_simd::Level;

/// The width of a vector: one register with AVX-512, two with AVX2, else four.
pub(crate) const LANES: usize = 16;

/// A long pass makes one call for each run of this many items. A browser optimises a function while
/// it runs, but only its next call gains by that. A run holds whole segments, triangles and vectors.
pub(crate) const RUN: usize = 192 * LANES;

#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}

/// A closure that is inlined, and so has the instruction set of its caller. WebAssembly has only one.
macro_rules! inlined {
    ($closure:expr) => {
        std::convert::identity(
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            $closure,
        )
    };
}
pub(crate) use inlined;

/// Runs scalar work in AVX's encoding, which needs a quarter fewer instructions and rounds alike.
#[inline(always)]
#[allow(clippy::redundant_closure, reason = "the wrapper is inlined")]
pub(crate) fn with_avx<T>(mut work: impl FnMut() -> T) -> T {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = level().as_avx2() {
        return fearless_simd::Simd::vectorize(avx2, inlined!(|| work()));
    }
    work()
}

/// A mask with a bit for each of the first `count` lanes.
pub(crate) fn first_lanes(count: usize) -> u64 {
    (1 << count) - 1
}

/// The lanes whose bits are set in a mask.
pub(crate) fn lanes(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

/// Hints that `LINES` cache lines from an address, which need not be valid, are about to be read.
#[inline]
pub(crate) fn prefetch<const LINES: usize>(address: *const u8) {
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            fearless_simd::kernel!(
                #[inline(always)]
                fn hint(token: Sse2, address: *const u8) {
                    _mm_prefetch::<_MM_HINT_T0>(address.cast());
                }
            );
            if let Some(token) = Level::baseline().as_sse2() {
                (0..LINES).for_each(|line| hint(token, address.wrapping_add(64 * line)));
            }
        }
        _ => _ = address,
    }
}

#[cfg(test)]
thread_local! {
    pub(crate) static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}
