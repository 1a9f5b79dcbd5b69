//! Validated vertex and index arrays, and the primitives in them. A mesh knows of no index.

mod arrays;
mod bounds;
mod buffers;
mod join;
mod primitive;
mod view;

pub(crate) use arrays::{MAX_PRIMITIVES, Mesh, NO_FEATURE};
pub(crate) use buffers::IndexSlice;
pub use buffers::{Indices, Positions};
pub(crate) use join::Joiner;
pub use primitive::Kind;
pub(crate) use primitive::{Primitive, is_proper};
pub(crate) use view::MeshView;
