//! pick3d for C. The doc comments here become those of `include/pick3d.h`; see `tests/header.rs`.
//!
//! The functions are safe Rust: only `memory` reads or writes through the caller's pointers.

#![allow(unsafe_code, reason = "exporting a function by name counts as unsafe")]
#![allow(non_camel_case_types, reason = "these are C's names")]
#![allow(missing_docs, reason = "the header has no comment where a name says it all")]

pub mod arrays;
pub mod filter;
pub mod geometry;
pub mod gl_select;
mod handles;
pub mod id_buffer;
pub mod ids;
mod memory;
pub mod pick;
pub mod scene;
pub mod select;
pub mod snap;
pub mod status;
pub mod values;
pub mod view;
