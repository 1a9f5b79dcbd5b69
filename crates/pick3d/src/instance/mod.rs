//! An object as one query sees it: transformed, culled, clipped and masked.

mod drawn;
mod intersection;
mod pieces;

pub(crate) use drawn::Instance;
pub(crate) use intersection::{Intersection, Spot};
