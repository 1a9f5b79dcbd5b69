//! What a run of calls costs.

use anyhow::{Result, ensure};
use bench_harness::timing::{median, timed};
use serde::Serialize;

use crate::memory::peak_of;

/// A run of calls stops after this many milliseconds, so that one slow job cannot hold up the rest.
const PATIENCE: f64 = 1500.0;

#[derive(Clone, Copy, Serialize)]
pub struct Cost {
    pub calls: usize,
    /// Whether time ran out with calls still to make.
    pub stopped_early: bool,
    pub median_ms: f64,
    pub slowest_ms: f64,
    /// Beyond what was held before the first call.
    pub peak_megabytes: f64,
}

impl Cost {
    /// Makes up to `calls` calls. Each is given its number, and says whether it found anything.
    pub fn of(calls: usize, call: impl FnMut(usize) -> Result<bool>) -> Result<Self> {
        Self::for_as_long_as(calls, || true, call)
    }

    /// The same, but asks `goes_on` between the calls, outside their time.
    pub fn for_as_long_as(
        calls: usize,
        mut goes_on: impl FnMut() -> bool,
        mut call: impl FnMut(usize) -> Result<bool>,
    ) -> Result<Self> {
        let (mut times, mut total, mut has_found) = (Vec::with_capacity(calls), 0.0, false);
        let (stopped_early, peak) = peak_of(|| {
            while total < PATIENCE {
                let (found, time) = timed(|| call(times.len()));
                has_found |= found?;
                times.push(time);
                total += time;
                if times.len() >= calls || !goes_on() {
                    return Ok(false);
                }
            }
            anyhow::Ok(true)
        });
        let stopped_early = stopped_early?;
        ensure!(has_found, "no call found anything, so the times say nothing");
        Ok(Self {
            calls: times.len(),
            stopped_early,
            slowest_ms: times.iter().copied().fold(0.0, f64::max),
            median_ms: median(times),
            peak_megabytes: peak as f64 / 1e6,
        })
    }
}
