//! What is near a place in the world. These queries need no view.
//!
//! Objects are surfaces, not solids. Clip planes, alpha masks and roles apply; facing does not.

mod nearest;
mod overlap;
mod query;

pub use query::{NearestQuery, OverlapQuery};
