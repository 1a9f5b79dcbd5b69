//! The objects that queries run on.

mod build;
mod contents;
mod objects;

pub(crate) use contents::Counts;
pub use objects::Scene;
