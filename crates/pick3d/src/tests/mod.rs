//! Seeded property tests: every query on random worlds, against a brute force.
//!
//! They live inside the crate so that they can choose the SIMD level, and so that the index's test
//! constants let small meshes reach every state.

mod areas;
mod edits;
mod oracle;
mod picks;
mod random;
mod seeds;
mod snaps;
mod states;
mod tally;
mod visible;

use seeds::seeds;
