//! The choice of instruction set, made at run time.

use fearless_simd::{Level, prelude::*};

/// The width of every vector: one register with AVX-512, two with AVX2, else four.
pub(crate) const LANES: usize = 16;

/// A long pass is one call for each run of this many items. A browser optimises a function while
/// it runs, but only its next call gains by that, and the first answer is all first calls.
pub(crate) const RUN: usize = 256 * LANES;

/// A vector of any width.
pub(crate) trait Floats<S: Simd>: SimdFloat<S, Element = f32> {}

impl<S: Simd, V: SimdFloat<S, Element = f32>> Floats<S> for V {}

#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}

/// Runs scalar work in AVX's encoding, which needs a quarter fewer instructions and rounds alike.
#[inline(always)]
pub(crate) fn with_avx<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = level().as_avx2() {
        return avx2.vectorize(work);
    }
    work()
}

/// Whether one instruction can pick lanes out of two vectors.
#[inline(always)]
pub(crate) fn permutes_widely<S: Simd>(simd: S) -> bool {
    cfg_select! {
        any(target_arch = "x86", target_arch = "x86_64") => {
            // Tests claim it of the lowest level too, to try that code on any machine.
            simd.level().as_avx512().is_some() || cfg!(test) && simd.level().as_sse4_2().is_none()
        }
        _ => {
            _ = simd;
            false
        }
    }
}

/// The lesser of each pair. WebAssembly's own `min` takes eight instructions to pass NaN on.
#[inline(always)]
pub(crate) fn min<S: Simd, V: Floats<S>>(a: V, b: V) -> V {
    if cfg!(target_family = "wasm") { a.simd_lt(b).select(a, b) } else { a.min(b) }
}

/// As [`min`].
#[inline(always)]
pub(crate) fn max<S: Simd, V: Floats<S>>(a: V, b: V) -> V {
    if cfg!(target_family = "wasm") { b.simd_lt(a).select(a, b) } else { a.max(b) }
}

/// Hints that an address, which need not be valid, is about to be read.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    cfg_select! {
        target_arch = "x86_64" => {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            fearless_simd::kernel!(
                #[inline(always)]
                fn hint(token: Sse2, address: *const i8) {
                    _mm_prefetch::<_MM_HINT_T0>(address);
                }
            );
            if let Some(token) = Level::baseline().as_sse2() {
                hint(token, address.cast());
            }
        }
        _ => _ = address,
    }
}

#[cfg(test)]
thread_local! {
    pub(crate) static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}
