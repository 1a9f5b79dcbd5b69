//! The Rust samples of README.md and of each page in docs/, as doctests, and what they are run on.
//!
//! A new page is found by the build script. A sample may use this crate's dependencies. Give
//! other code blocks a language, such as `sh` or `text`, or rustdoc takes them for Rust.

#![allow(missing_docs, reason = "only the samples use it")]

mod gl;
mod webgpu;

pub use gl::Gl;
use pick3d::{ClipSpace, Geometry, Object, ObjectId, Scene, View, Viewport};
pub use webgpu::Gpu;

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));

pub const POINTER: [f64; 2] = [400.0, 300.0];
pub const LASSO: [[f64; 2]; 3] = [[0.0, 0.0], [800.0, 0.0], [400.0, 900.0]];

/// A triangle, with one of its sides under [`POINTER`].
pub fn stage() -> (Scene, View, ObjectId) {
    let corners = vec![[-0.5, 0.0, 0.5], [0.5, 0.0, 0.5], [0.0, 0.5, 0.5]];
    let mut scene = Scene::new();
    let triangle = Object::new(Geometry::triangles(corners, vec![0_u32, 1, 2]).unwrap());
    let object = scene.insert(triangle).unwrap();
    let identity = glam::Mat4::IDENTITY.to_cols_array();
    (
        scene,
        View::from_combined(identity, ClipSpace::WGPU, Viewport::new(800, 600)).unwrap(),
        object,
    )
}
