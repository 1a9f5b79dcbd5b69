//! The outlines in which a plane cuts a scene.

mod cut;
mod outlines;

pub(crate) use cut::{Cut, Stretch};
pub use outlines::SectionOutline;
