//! Which seeds a random test runs.

use std::ops::Range;

/// The first `count`, unless `PICK3D_SEEDS=100..5000` asks for others.
pub fn seeds(count: u64) -> Range<u64> {
    let Ok(range) = std::env::var("PICK3D_SEEDS") else { return 0..count };
    let (start, end) = range.split_once("..").expect("PICK3D_SEEDS is START..END");
    start.parse().unwrap()..end.parse().unwrap()
}
