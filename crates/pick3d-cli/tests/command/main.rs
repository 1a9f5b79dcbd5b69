//! The built binary, run on files that these tests write. One program, so that it is linked once.

mod camera;
mod errors;
#[cfg(feature = "gpu")]
mod gpu;
mod info;
mod inside;
#[cfg(all(unix, feature = "gpu"))]
mod manual;
mod pick;
mod picture;
mod select;
mod snap;
mod support;
mod terminal;
