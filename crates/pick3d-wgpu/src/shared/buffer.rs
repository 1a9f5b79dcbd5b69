//! The selection buffer.

use std::fmt;

use pick3d::{ClipSpace, IdFormat, IdRegion, Ids};

use super::loss::Loss;
use super::readback::Readbacks;
use super::target::Target;
use super::{Cropped, Ticket, cropped, wgpu};
use crate::Error;

/// An off-screen target for ids, and the reads from it.
///
/// The target takes the size of each region that is drawn. Build a pipeline for it from
/// [`Self::fragment`] and [`Self::depth_stencil`], with one sample a pixel.
pub struct IdBuffer {
    device: wgpu::Device,
    loss: Loss,
    format: IdFormat,
    pub(super) clip_space: ClipSpace,
    pub(super) shaders: wgpu::ShaderModule,
    pub(super) color_targets: [Option<wgpu::ColorTargetState>; 1],
    pub(super) crop_layout: wgpu::BindGroupLayout,
    texture_format: wgpu::TextureFormat,
    target: Target,
    /// What the target holds.
    drawn: Option<IdRegion>,
    readbacks: Readbacks,
}

impl IdBuffer {
    /// A buffer whose depths follow `clip_space`. Views of any convention are converted to it.
    ///
    /// [`ClipSpace::WGPU_REVERSED`] is the more precise.
    ///
    /// # Errors
    /// If the device is lost, or `clip_space` is one of OpenGL's.
    pub fn new(
        device: &wgpu::Device,
        format: IdFormat,
        clip_space: ClipSpace,
    ) -> Result<Self, Error> {
        if ![ClipSpace::WGPU, ClipSpace::WGPU_REVERSED].contains(&clip_space) {
            return Err(Error::Unsupported("ClipSpace::WGPU or ClipSpace::WGPU_REVERSED"));
        }
        let texture_format = match format {
            IdFormat::Rgba8 => wgpu::TextureFormat::Rgba8Unorm,
            IdFormat::Wide => wgpu::TextureFormat::Rgba32Uint,
            _ => return Err(Error::Unsupported("a newer pick3d-wgpu for this format")),
        };
        let loss = Loss::of(device);
        loss.check(device)?;
        Ok(Self {
            device: device.clone(),
            format,
            clip_space,
            shaders: ready_shaders(device),
            color_targets: [Some(texture_format.into())],
            crop_layout: cropped::layout(device),
            texture_format,
            target: Target::new(device, texture_format, [1, 1])?,
            drawn: None,
            readbacks: Readbacks::new(format),
            loss,
        })
    }

    /// What it holds for each pixel.
    pub fn format(&self) -> IdFormat {
        self.format
    }

    /// Records a draw of a region and a read of all of it: [`Self::draw`], then [`Self::read`].
    ///
    /// # Errors
    /// If the device is lost, or the region is too large for it.
    pub fn request(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        region: &IdRegion,
        draw: impl FnOnce(&mut wgpu::RenderPass, &Cropped),
    ) -> Result<Ticket, Error> {
        self.draw(encoder, region, draw)?;
        self.read(encoder, region)
    }

    /// Records a pass that clears the target, in which `draw` draws the ids unless the region is empty.
    ///
    /// # Errors
    /// If the device is lost, or the region is too large for it.
    pub fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        region: &IdRegion,
        draw: impl FnOnce(&mut wgpu::RenderPass, &Cropped),
    ) -> Result<(), Error> {
        self.drawn = None;
        self.loss.check(&self.device)?;
        let region = region.clone().with_clip_space(self.clip_space);
        if !region.is_empty() {
            if self.target.size != region.size() {
                self.target = Target::new(&self.device, self.texture_format, region.size())?;
            }
            let mut pass = self.target.begin(encoder, self.clip_space.far() as f32);
            draw(&mut pass, &Cropped::new(&region, &self.device, &self.crop_layout));
        }
        self.drawn = Some(region);
        Ok(())
    }

    /// Records a read of the pixels of a region, out of what was last drawn and with its view.
    ///
    /// Submit the draw's encoder no later than this one.
    ///
    /// # Errors
    /// If the device is lost, nothing has been drawn, or the region is too large for one buffer.
    pub fn read(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        region: &IdRegion,
    ) -> Result<Ticket, Error> {
        self.loss.check(&self.device)?;
        let part = self.drawn.as_ref().ok_or(Error::NothingDrawn)?.part(region);
        self.readbacks.start(&self.device, encoder, &self.target, part)
    }

    /// The answer, once it has arrived. This never waits, and gives each answer once.
    ///
    /// # Errors
    /// If the device is lost, the encoder was dropped, or the ticket is spent or another buffer's.
    pub fn poll(&mut self, ticket: &Ticket) -> Result<Option<Ids>, Error> {
        self.advance(ticket, wgpu::PollType::Poll)
    }

    /// The answer, stalling until the GPU has done all that was submitted. A browser cannot.
    ///
    /// # Errors
    /// As [`Self::poll`], or if the encoder has not been submitted.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn wait(&mut self, ticket: &Ticket) -> Result<Ids, Error> {
        self.advance(ticket, wgpu::PollType::wait_indefinitely())?.ok_or(Error::NotSubmitted)
    }

    fn advance(&mut self, ticket: &Ticket, how: wgpu::PollType) -> Result<Option<Ids>, Error> {
        self.loss.poll(&self.device, how)?;
        let answer = self.readbacks.finish(ticket);
        self.loss.learn_from(&answer);
        answer
    }
}

impl fmt::Debug for IdBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IdBuffer").field("format", &self.format).finish_non_exhaustive()
    }
}

fn ready_shaders(device: &wgpu::Device) -> wgpu::ShaderModule {
    let source = concat!(include_str!("../snippet.wgsl"), include_str!("../flat.wgsl"));
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("pick3d"),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}
