//! The nearest hit, and all hits.
//!
//! A pick has two passes. The ray finds the surfaces under the pointer; then, only if something
//! could still beat those, the beam finds what is beside it.

mod all;
mod batch;
mod closest;
mod rank;

pub(crate) use closest::{Closest, closest};
pub(crate) use rank::Rank;
