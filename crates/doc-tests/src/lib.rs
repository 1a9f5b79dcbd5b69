//! The Rust samples of README.md and of each page in docs/, as doctests.
//!
//! A new page is found by the build script. A sample may use this crate's dev-dependencies. Give
//! other code blocks a language, such as `sh` or `text`, or rustdoc takes them for Rust.

#[cfg(doctest)]
include!(concat!(env!("OUT_DIR"), "/pages.rs"));
