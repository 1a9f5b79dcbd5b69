//! A host on wgpu, whose validation errors panic.

use glam::DMat4;
use pick3d::{ClipSpace, IdRegion, Ids};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use super::ours::{Cropped, IdBuffer, Ticket};
use super::wgpu;
use crate::hosts::{Host, Outcome, Setup, Shader, outcome};
use crate::scenes::Item;

const OWN_VERTEX: &str = "
@group(0) @binding(0) var<uniform> crop: mat4x4f;

@vertex
fn main(
    @builtin(vertex_index) index: u32, @location(0) position: vec3f,
    @location(1) x: vec4f, @location(2) y: vec4f, @location(3) z: vec4f, @location(4) w: vec4f,
    @location(5) id: u32,
) -> Pick3dVertex {
    return Pick3dVertex(crop * (mat4x4f(x, y, z, w) * vec4f(position, 1.0)), id, index / 3);
}";

const BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: 12,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: 72,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4, 5 => Uint32, 6 => Uint32
        ],
    }),
];

pub struct WgpuHost {
    pub buffer: IdBuffer,
    pub device: wgpu::Device,
    /// What has been recorded and not submitted.
    pub encoder: Option<wgpu::CommandEncoder>,
    queue: wgpu::Queue,
    /// Two-sided, then culling the back.
    pipelines: [wgpu::RenderPipeline; 2],
    backends: wgpu::Backends,
    setup: Setup,
}

/// Between them, the setups use both conventions.
fn new_buffer(device: &wgpu::Device, setup: Setup) -> Outcome<IdBuffer> {
    let is_own = setup.shader == Shader::Own;
    let clip_space = if is_own { ClipSpace::WGPU } else { ClipSpace::WGPU_REVERSED };
    outcome(IdBuffer::new(device, setup.format, clip_space))
}

impl WgpuHost {
    pub fn on_native_api(setup: Setup) -> Option<Self> {
        Some(Self::open(wgpu::Backends::PRIMARY, setup))
    }

    pub fn open(backends: wgpu::Backends, setup: Setup) -> Self {
        let defaults = wgpu::InstanceDescriptor::new_without_display_handle();
        let flags = wgpu::InstanceFlags::empty();
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor { backends, flags, ..defaults });
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let least = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&least)).unwrap();
        let buffer = new_buffer(&device, setup).unwrap();
        let pipelines = pipelines(&device, &buffer, setup.shader);
        Self { buffer, device, encoder: None, queue, pipelines, backends, setup }
    }

    pub fn submit(&mut self) {
        if let Some(encoder) = self.encoder.take() {
            self.queue.submit([encoder.finish()]);
        }
    }

    fn take_encoder(&mut self) -> wgpu::CommandEncoder {
        let fresh = || self.device.create_command_encoder(&Default::default());
        self.encoder.take().unwrap_or_else(fresh)
    }
}

fn pipelines(
    device: &wgpu::Device,
    buffer: &IdBuffer,
    shader: Shader,
) -> [wgpu::RenderPipeline; 2] {
    let source = wgpu::ShaderSource::Wgsl([pick3d_wgpu::WGSL_SNIPPET, OWN_VERTEX].concat().into());
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(buffer.crop_layout())],
        ..Default::default()
    });
    let ready = buffer.vertex(&BUFFERS);
    let vertex = match shader {
        Shader::Ready => ready,
        Shader::Own => wgpu::VertexState { module: &module, entry_point: None, ..ready },
    };
    [None, Some(wgpu::Face::Back)].map(|cull_mode| {
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: (shader == Shader::Own).then_some(&layout),
            vertex: vertex.clone(),
            primitive: wgpu::PrimitiveState { cull_mode, ..Default::default() },
            depth_stencil: Some(buffer.depth_stencil()),
            multisample: Default::default(),
            fragment: Some(buffer.fragment()),
            multiview_mask: None,
            cache: None,
        })
    })
}

fn instance(shader: Shader, cropped: &Cropped, item: &Item) -> Vec<u32> {
    let region = cropped.region();
    let camera = DMat4::from_cols_array_2d(&region.view().clip_from_world());
    let on_screen = (camera * DMat4::from_cols_array_2d(&item.transform)).as_mat4();
    let matrix = match shader {
        Shader::Ready => region.clip_from_object(item.transform),
        Shader::Own => on_screen.to_cols_array_2d(),
    };
    matrix.as_flattened().iter().map(|value| value.to_bits()).chain([item.id, 3]).collect()
}

impl Host for WgpuHost {
    type Ticket = Ticket;

    fn setup(&self) -> Setup {
        self.setup
    }

    fn draw(&mut self, region: &IdRegion, items: &[Item]) -> Outcome<()> {
        let mut encoder = self.take_encoder();
        let drawn = self.buffer.draw(&mut encoder, region, |pass, cropped| {
            if self.setup.shader == Shader::Own {
                pass.set_bind_group(0, cropped.bind_group(), &[]);
            }
            for item in items {
                let instance = instance(self.setup.shader, cropped, item);
                let arrays = [bytemuck::cast_slice(&item.corners), bytemuck::cast_slice(&instance)];
                for (slot, contents) in (0..).zip(arrays) {
                    let usage = wgpu::BufferUsages::VERTEX;
                    let descriptor = BufferInitDescriptor { label: None, contents, usage };
                    pass.set_vertex_buffer(
                        slot,
                        self.device.create_buffer_init(&descriptor).slice(..),
                    );
                }
                pass.set_pipeline(&self.pipelines[usize::from(item.culls_back)]);
                pass.draw(0..item.corners.len() as u32, 0..1);
            }
        });
        self.encoder = Some(encoder);
        outcome(drawn)
    }

    fn read(&mut self, region: &IdRegion) -> Outcome<Ticket> {
        let mut encoder = self.take_encoder();
        let ticket = self.buffer.read(&mut encoder, region);
        self.encoder = Some(encoder);
        outcome(ticket)
    }

    fn poll(&mut self, ticket: &Ticket) -> Outcome<Option<Ids>> {
        self.submit();
        outcome(self.buffer.poll(ticket))
    }

    fn wait(&mut self, ticket: &Ticket) -> Outcome<Ids> {
        self.submit();
        outcome(self.buffer.wait(ticket))
    }

    fn renew(&mut self) -> Outcome<()> {
        self.buffer = new_buffer(&self.device, self.setup)?;
        Ok(())
    }

    fn lose(&mut self) {
        self.submit();
        self.device.destroy();
    }

    fn reopen(self) -> Self {
        Self::open(self.backends, self.setup)
    }
}
