//! From a scene to the primitives that a query may want, under one context.
//!
//! [`Context::traverse`] finds instances, and [`Context::search`] the primitives of one. Rays, beams
//! and areas are visitors of those two. None of this knows how answers are ranked.

mod beam;
mod cap;
mod context;
mod occlusion;
mod opaque;
mod parts;
mod ray;
mod shadow;
mod solid;

pub(crate) use beam::BeamVisitor;
pub(crate) use context::{Context, Objects};
pub(crate) use ray::Cutoff;
pub(crate) use shadow::Shadow;
pub(crate) use solid::Occludee;
