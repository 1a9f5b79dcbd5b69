//! The choice of instruction set, made at run time.

use fearless_simd::Level;

/// The width of every vector: one register with AVX-512, two with AVX2, else four.
pub(crate) const LANES: usize = 16;

#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED.get() {
        return level;
    }
    Level::new()
}

#[cfg(test)]
thread_local! {
    pub(crate) static FORCED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}
