//! How a mesh's primitives meet: the edges that they share, and chains of edges.
//!
//! Vertices are matched by position, to within rounding, so unwelded meshes need no repair.

mod bend;
mod boundary;
mod chain;
mod crease;
mod faces;
mod fan;
mod hinges;
mod joined;

pub(crate) use bend::CreaseTest;
pub(crate) use boundary::boundary;
pub(crate) use chain::{Chains, UNPAIRED};
pub use crease::Edges;
pub(crate) use crease::Side;
pub(crate) use faces::faces;
pub(crate) use hinges::{Hinges, each_group};
