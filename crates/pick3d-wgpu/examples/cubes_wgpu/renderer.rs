//! The host's own renderer, which knows nothing of picking.

use std::error::Error;
use std::sync::Arc;

use wgpu_30 as wgpu;
use winit::window::Window;

pub struct Renderer {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub shaders: wgpu::ShaderModule,
    pub frame_layout: wgpu::BindGroupLayout,
    frame_group: wgpu::BindGroup,
    frame: wgpu::Buffer,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    pipeline: wgpu::RenderPipeline,
    depth: Option<wgpu::TextureView>,
}

const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

impl Renderer {
    pub async fn new(window: Arc<Window>, wgsl: &str) -> Result<Self, Box<dyn Error>> {
        let instance = wgpu::Instance::default();
        let surface = instance.create_surface(window)?;
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await?;
        let (device, queue) = adapter.request_device(&Default::default()).await?;
        let config = surface.get_default_config(&adapter, 0, 0).ok_or("no surface format")?;

        let frame = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 80,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let ty = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let visibility = wgpu::ShaderStages::VERTEX;
        let frame_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[wgpu::BindGroupLayoutEntry { binding: 0, visibility, ty, count: None }],
        });
        let frame_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &frame_layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: frame.as_entire_binding() }],
        });

        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        let shaders =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let fragment = wgpu::FragmentState {
            module: &shaders,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(config.format.into())],
        };
        let depth = wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        };
        let pipeline =
            pipeline(&device, &[Some(&frame_layout)], (&shaders, "shaded"), fragment, depth);
        let depth = None;
        Ok(Self {
            device,
            queue,
            shaders,
            frame_layout,
            frame_group,
            frame,
            surface,
            config,
            pipeline,
            depth,
        })
    }

    pub fn set_frame(&self, clip_from_world: [f32; 16], seconds: f32, hovered: u32) {
        self.queue.write_buffer(&self.frame, 0, bytemuck::cast_slice(&clip_from_world));
        self.queue.write_buffer(
            &self.frame,
            64,
            bytemuck::cast_slice(&[seconds.to_bits(), hovered]),
        );
    }

    pub fn draw_cubes(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &self.frame_group, &[]);
        pass.draw(0..36, 0..24 * 24);
    }

    /// Adds the picture to what the encoder holds, and submits it all.
    pub fn present(&mut self, mut encoder: wgpu::CommandEncoder, size: (u32, u32)) {
        if size != (self.config.width, self.config.height) || self.depth.is_none() {
            self.resize(size);
        }
        let (wgpu::CurrentSurfaceTexture::Success(screen), Some(depth)) =
            (self.surface.get_current_texture(), &self.depth)
        else {
            self.queue.submit([encoder.finish()]);
            self.depth = None;
            return;
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &screen.texture.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(1.0),
                    ..Default::default()
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        self.draw_cubes(&mut pass, &self.pipeline);
        drop(pass);
        self.queue.submit([encoder.finish()]);
        self.queue.present(screen);
    }

    fn resize(&mut self, (width, height): (u32, u32)) {
        (self.config.width, self.config.height) = (width, height);
        self.surface.configure(&self.device, &self.config);
        let depth = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: DEPTH,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        });
        self.depth = Some(depth.create_view(&Default::default()));
    }
}

pub fn pipeline(
    device: &wgpu::Device,
    bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
    (module, vertex): (&wgpu::ShaderModule, &str),
    fragment: wgpu::FragmentState,
    depth: wgpu::DepthStencilState,
) -> wgpu::RenderPipeline {
    let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&device.create_pipeline_layout(&layout)),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: Some(depth),
        multisample: Default::default(),
        fragment: Some(fragment),
        multiview_mask: None,
        cache: None,
    })
}
