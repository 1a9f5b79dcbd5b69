//! A scene's ids on wgpu, on a device of the caller's.

mod pipelines;
mod uploads;

use std::sync::Arc;

use anyhow::{Result, ensure};
use pick3d::{Candidates, ClipSpace, Filter, IdFormat, IdRegion, Scene};
use pick3d_wgpu::v30::{IdBuffer, Ticket};
use pipelines::Pipelines;
use uploads::Uploads;

use super::picker::{Picker, Seen};
use super::plan::{Plan, Uniforms};
use super::vertices::Shape;

const CLIP_SPACE: ClipSpace = ClipSpace::WGPU_REVERSED;

/// It keeps each geometry that it has drawn, so make a new one for a new model.
pub struct WgpuPicker {
    buffer: IdBuffer,
    renderer: Renderer,
}

/// A request that has been submitted.
pub struct Pending {
    ticket: Ticket,
    candidates: Arc<Candidates>,
}

struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    uploads: Uploads,
    /// The cut faces that are drawn with each scene.
    #[cfg(feature = "viewer")]
    caps: Scene,
}

pub(super) fn open_device() -> Result<(wgpu::Device, wgpu::Queue)> {
    let instance = wgpu::InstanceDescriptor {
        backends: wgpu::Backends::PRIMARY,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let instance = wgpu::Instance::new(instance.with_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let device = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
    Ok(pollster::block_on(adapter.request_device(&device))?)
}

impl WgpuPicker {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        let buffer = IdBuffer::new(device, IdFormat::Wide, CLIP_SPACE)?;
        let pipelines = Pipelines::new(device, &buffer);
        let uploads = Uploads::new(device, queue, &pipelines.mask_layout)?;
        let (device, queue) = (device.clone(), queue.clone());
        let renderer = Renderer {
            device,
            queue,
            pipelines,
            uploads,
            #[cfg(feature = "viewer")]
            caps: Scene::new(),
        };
        Ok(Self { buffer, renderer })
    }

    /// Draws what can reach the region, and submits that with a read.
    pub fn request(
        &mut self,
        scene: &Scene,
        region: &IdRegion,
        filter: &Filter,
    ) -> Result<Pending> {
        let candidates = scene.candidates(region, filter);
        let mut encoder = self.renderer.device.create_command_encoder(&Default::default());
        let mut drawn = Ok(());
        let ticket = self.buffer.request(&mut encoder, region, |pass, cropped| {
            drawn = self.renderer.draw(pass, &candidates, cropped.region(), filter);
        })?;
        drawn?;
        self.renderer.queue.submit([encoder.finish()]);
        Ok(Pending { ticket, candidates: candidates.into() })
    }

    pub fn wait(&mut self, pending: &Pending) -> Result<Seen> {
        Ok(Seen { ids: self.buffer.wait(&pending.ticket)?, candidates: pending.candidates.clone() })
    }
}

#[cfg(feature = "viewer")]
impl WgpuPicker {
    pub fn poll(&mut self, pending: &Pending) -> Result<Option<Seen>> {
        let ids = self.buffer.poll(&pending.ticket)?;
        Ok(ids.map(|ids| Seen { ids, candidates: pending.candidates.clone() }))
    }

    /// Draws into a pass of the caller's: `Rgba32Uint`, and `Depth32Float` cleared to 0.
    ///
    /// The region fills the pass's viewport, whatever their sizes.
    pub fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass,
        scene: &Scene,
        region: &IdRegion,
        filter: &Filter,
    ) -> Result<()> {
        let region = region.clone().with_clip_space(CLIP_SPACE);
        self.renderer.draw(pass, &scene.candidates(&region, filter), &region, filter)
    }

    /// Sets the cut faces that are drawn from now on. Each is tagged with the number of its object.
    pub fn set_caps(&mut self, caps: Scene) {
        let old = std::mem::replace(&mut self.renderer.caps, caps);
        self.renderer.uploads.forget(&old.iter().map(|(_, cap)| cap.geometry().id()).collect());
    }
}

impl Picker for WgpuPicker {
    fn see(&mut self, scene: &Scene, region: &IdRegion, filter: &Filter) -> Result<Seen> {
        let pending = self.request(scene, region, filter)?;
        self.wait(&pending)
    }
}

impl Renderer {
    fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass,
        candidates: &Candidates,
        region: &IdRegion,
        #[cfg_attr(not(feature = "viewer"), expect(unused_variables))] filter: &Filter,
    ) -> Result<()> {
        #[cfg(feature = "viewer")]
        self.draw_plan(pass, &Plan::new(&self.caps.candidates(region, filter), region)?.of_caps())?;
        self.draw_plan(pass, &Plan::new(candidates, region)?)
    }

    fn draw_plan(&mut self, pass: &mut wgpu::RenderPass, plan: &Plan) -> Result<()> {
        if plan.draws.is_empty() {
            return Ok(());
        }
        let most = self.device.limits().max_buffer_size.min(u32::MAX.into());
        ensure!(size_of_val(&*plan.uniforms) as u64 <= most, "too many objects for this device");
        let uniforms = self.pipelines.bind(&self.device, plan);
        for (place, draw) in plan.draws.iter().enumerate() {
            let count = draw.primitives.len() as u32;
            pass.set_pipeline(&self.pipelines.by_shape[draw.shape as usize]);
            pass.set_bind_group(0, &uniforms, &[(place * size_of::<Uniforms>()) as u32]);
            pass.set_bind_group(1, self.uploads.mask(draw.mask)?, &[]);
            pass.set_vertex_buffer(0, self.uploads.vertices(draw).slice(..));
            match draw.shape {
                Shape::Triangle => pass.draw(0..3 * count, 0..1),
                Shape::Segment | Shape::Point => pass.draw(0..4, 0..count),
            }
        }
        Ok(())
    }
}
