//! What is drawn with egui: the panel, and what floats over the canvas.

mod controls;
pub mod floating;
mod objects;
pub mod overlay;
pub mod panel;
mod readouts;
pub mod theme;
mod widgets;
