//! A scene's ids on OpenGL 3.3.

#![allow(unsafe_code, reason = "EGL and OpenGL are C interfaces")]

mod context;
mod renderer;

use anyhow::Result;
pub use context::Context;
use pick3d::{ClipSpace, Filter, IdFormat, IdRegion, Scene};
use pick3d_gl::IdBuffer;
use renderer::Renderer;

use super::picker::{Picker, Seen};
use super::plan::Plan;

pub struct GlPicker {
    buffer: IdBuffer,
    renderer: Renderer,
    /// Last, so that it is still current when the others are dropped.
    _context: Context,
}

impl GlPicker {
    pub fn new(context: Context) -> Result<Self> {
        // SAFETY: the context stays current on this thread for as long as the picker lives.
        unsafe {
            let mut buffer = IdBuffer::from_loader(|name| context.address(name), IdFormat::Wide)?;
            // Points and segments are drawn as quads, which are not clipped by their centres.
            buffer.set_guard_band(0);
            Ok(Self { buffer, renderer: Renderer::new(&context)?, _context: context })
        }
    }
}

impl Picker for GlPicker {
    fn see(&mut self, scene: &Scene, region: &IdRegion, filter: &Filter) -> Result<Seen> {
        let candidates = scene.candidates(region, filter);
        let region = region.clone().with_clip_space(ClipSpace::WGPU_REVERSED);
        let mut drawn = Ok(());
        let ticket = self.buffer.request(&region, |region| {
            drawn = Plan::new(&candidates, region).and_then(|plan| self.renderer.draw(&plan));
        })?;
        drawn?;
        Ok(Seen { ids: self.buffer.wait(&ticket)?, candidates: candidates.into() })
    }
}
