//! Seeded property tests: every query on random worlds, against a brute force.
//!
//! They live inside the crate so that they can choose the SIMD level, validate the trees, and
//! give small meshes an index policy under which they reach every state.

mod areas;
mod curves;
mod edits;
mod large;
mod oracle;
mod parts;
mod picks;
mod proximity;
mod random;
mod sections;
mod seeds;
mod snaps;
mod states;
mod tally;
mod validate;
mod visible;

use seeds::seeds;
use validate::validate;
