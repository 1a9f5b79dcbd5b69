//! Validated vertex and index arrays, and the primitives in them. A mesh knows of no index.

mod arrays;
mod bounds;
mod buffers;
mod primitive;
mod view;

pub(crate) use arrays::{MAX_PRIMITIVES, Mesh};
pub(crate) use buffers::IndexSlice;
pub use buffers::{Indices, Positions};
pub use primitive::Kind;
pub(crate) use primitive::{Primitive, is_proper};
pub(crate) use view::MeshView;
