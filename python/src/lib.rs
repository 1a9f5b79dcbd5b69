//! `pick3d._native`. Its types and their documentation are in `pick3d/_native.pyi`.

#![forbid(unsafe_code)]
#![allow(clippy::too_many_arguments, reason = "Python passes them by keyword")]

mod answers;
mod arrays;
mod filter;
mod geometry;
mod gl_select;
mod objects;
mod scene;
mod select;
mod shapes;
mod threads;
mod values;
mod view;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        filter::{Filter, PartRoles},
        geometry::Geometry,
        gl_select::GlSelect,
        scene::{Scene, load},
        shapes::{Area, Volume},
        view::View,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "this is Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
