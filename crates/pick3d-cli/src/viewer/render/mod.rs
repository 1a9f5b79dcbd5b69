//! Draws the model in three passes, each of which is repeated only when its input changes.
//!
//! 1. The selection buffer of the whole canvas, by the command's own id renderer.
//! 2. Light, from the depths in that buffer.
//! 3. Colour, from its ids: materials, the selection and the hover.
//!
//! So what is seen is what is picked, and a hover costs the same in a model of any size.

mod passes;
mod renderer;
mod screen;
mod snapshot;
mod tables;

pub use renderer::Renderer;
pub use screen::Screen;
pub use snapshot::Snapshot;

#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}
