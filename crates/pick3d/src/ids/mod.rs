//! The selection buffer, less the GPU: what to draw, and what the pixels read back mean.
//!
//! An [`IdRegion`] names the pixels that are wanted. The host draws ids into them, a back end reads
//! them into [`Ids`], and a host with a scene turns those into a hit through its [`Candidates`].

mod candidates;
mod color;
mod pixels;
mod region;
mod resolve;
#[cfg(test)]
mod tests;

pub use candidates::{Candidate, Candidates};
pub use color::IdColor;
pub use pixels::{IdFormat, IdSample, Ids};
pub use region::IdRegion;
