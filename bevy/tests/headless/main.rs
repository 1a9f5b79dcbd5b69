//! Whole apps with no renderer: pointer input goes in, and `bevy_picking`'s hovers and events come out.

mod against_bevy;
mod app;
mod beyond_bevy;
