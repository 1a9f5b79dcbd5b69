//! The command as a host of the selection buffer: it draws a scene's ids, on wgpu or on OpenGL.

mod gl;
mod picker;
mod plan;
mod vertices;
mod wgpu_picker;

use anyhow::{Context, Result};
use clap::ValueEnum;
use picker::Picker;
#[cfg(feature = "viewer")]
pub use wgpu_picker::Pending;
pub use wgpu_picker::WgpuPicker;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Api {
    /// On Vulkan, Metal or Direct3D 12
    Wgpu,
    /// On OpenGL 3.3, through EGL
    Gl,
}

/// A picker on a device of its own, with no window.
pub fn headless(api: Api) -> Result<Box<dyn Picker>> {
    let absent =
        |name| format!("no {name} adapter was found; `pick3d pick --method ray` needs none");
    Ok(match api {
        Api::Wgpu => {
            let (device, queue) = wgpu_picker::open_device().with_context(|| absent("wgpu"))?;
            Box::new(WgpuPicker::new(&device, &queue)?)
        }
        Api::Gl => {
            Box::new(gl::GlPicker::new(gl::Context::open().with_context(|| absent("OpenGL"))?)?)
        }
    })
}
