//! `pick3d view` on an X server of its own, driven by real input.
//!
//! These need Xvfb, xdotool, xclip and a Vulkan driver, which `cargo xtask test` installs.

#![cfg(all(target_os = "linux", feature = "viewer"))]

mod desktop;
mod inside;
mod moving;
mod opening;
mod selecting;
mod viewer;
