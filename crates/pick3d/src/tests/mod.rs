//! Seeded property tests: every query on random worlds, against a brute force.
//!
//! They live inside the crate so that they can choose the SIMD level, and so that the index's test
//! constants let small meshes reach every state. Set `PICK3D_SEEDS=100..5000` to try other seeds.

mod edits;
mod oracle;
mod picks;
mod random;
mod states;
mod tally;

use std::ops::Range;

fn seeds(count: u64) -> Range<u64> {
    let Ok(range) = std::env::var("PICK3D_SEEDS") else { return 0..count };
    let (start, end) = range.split_once("..").expect("PICK3D_SEEDS is START..END");
    start.parse().unwrap()..end.parse().unwrap()
}
