//! The core as WebAssembly. Only the TypeScript in `web/src` calls this, and it is no public API.
//!
//! Values cross as flat arrays of numbers, with NaN for what is absent, and objects are named by
//! their index. Settings are read from records that the TypeScript has already put in order: an
//! exception thrown through these frames would skip their destructors.

#[cfg(all(target_family = "wasm", not(target_feature = "simd128")))]
compile_error!("build from `web/` with no RUSTFLAGS, so that its cargo settings turn simd128 on");

mod arrays;
mod boxes;
mod caster;
mod curves;
mod filter;
mod geometry;
mod idle;
mod ids;
mod numbers;
mod pick;
mod pointers;
mod proximity;
mod ray;
mod roles;
mod scene;
mod select;
mod settings;
mod snap;
mod view;

type Result<T> = std::result::Result<T, wasm_bindgen::JsError>;
