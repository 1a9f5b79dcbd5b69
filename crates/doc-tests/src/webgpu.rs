//! A device for the wgpu samples, with the manual's own shader. A validation error panics.

use pick3d_wgpu::v30::IdBuffer;

const PAGE: &str = include_str!("../../../docs/wgpu.md");
const HOST: &str =
    "fn your_clip_position(object: u32, at: vec3f) -> vec4f { return vec4f(at, 1); }";
const BUFFERS: [Option<wgpu::VertexBufferLayout>; 1] = [Some(wgpu::VertexBufferLayout {
    array_stride: 12,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3],
})];

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub layout: wgpu::BindGroupLayout,
    module: wgpu::ShaderModule,
}

impl Default for Gpu {
    fn default() -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let (device, queue) =
            pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        let sample = PAGE.split("```").find_map(|block| block.strip_prefix("wgsl")).unwrap();
        let source =
            wgpu::ShaderSource::Wgsl([pick3d_wgpu::WGSL_SNIPPET, sample, HOST].concat().into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[],
        });
        Self { device, queue, layout, module }
    }
}

impl Gpu {
    /// The host's own pipeline.
    pub fn descriptor(&self) -> wgpu::RenderPipelineDescriptor<'_> {
        wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &BUFFERS,
            },
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            fragment: None,
            multiview_mask: None,
            cache: None,
        }
    }

    pub fn id_pipeline(&self, buffer: &IdBuffer) -> wgpu::RenderPipeline {
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            fragment: Some(buffer.fragment()),
            depth_stencil: Some(buffer.depth_stencil()),
            ..self.descriptor()
        })
    }
}
