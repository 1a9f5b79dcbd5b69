//! Curves: the edges that a person sees on a part, whatever its tessellation.
//!
//! A geometry keeps the hinges that may be a curve's edges. Which of them are, and how they chain,
//! depends on a placement's shape and roles, so a scene keeps that for each object. Both are found
//! when first asked for. The outlines of cuts move with their planes, and are found for each query.

mod cache;
mod circle;
mod cuts;
mod listing;
mod measure;
mod outliers;
mod set;

pub(crate) use cache::hinges_for;
pub(crate) use cuts::{CutCurve, cut_curves};
pub use listing::Curves;
pub(crate) use measure::Measure;
pub use measure::{Circle, Curve};
pub(crate) use set::{CurveSet, Placed};
