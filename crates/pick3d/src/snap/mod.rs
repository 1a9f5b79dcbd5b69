//! Snapping to vertices, edges and faces.

mod edges;
mod nearest;
mod query;

pub use query::{Snap, SnapKind, SnapQuery};
