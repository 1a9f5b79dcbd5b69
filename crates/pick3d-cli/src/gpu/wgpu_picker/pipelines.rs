//! A pipeline for each shape, and the uniforms that they share.

use pick3d_wgpu::WGSL_SNIPPET;
use pick3d_wgpu::v30::IdBuffer;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindingType, PrimitiveTopology, VertexFormat, VertexStepMode};

use crate::gpu::plan::{Plan, Uniforms};
use crate::gpu::vertices::Shape;

pub struct Pipelines {
    pub by_shape: [wgpu::RenderPipeline; 3],
    pub mask_layout: wgpu::BindGroupLayout,
    uniform_layout: wgpu::BindGroupLayout,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, buffer: &IdBuffer) -> Self {
        let uniform = |has_dynamic_offset| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let texture = BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Uint,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let uniform_layout = group_layout(device, &[uniform(true), uniform(false)]);
        let mask_layout = group_layout(device, &[texture]);
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&uniform_layout), Some(&mask_layout)],
            ..Default::default()
        });
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("ids"),
            source: wgpu::ShaderSource::Wgsl(
                [WGSL_SNIPPET, include_str!("ids.wgsl")].concat().into(),
            ),
        });
        let by_shape = Shape::ALL.map(|shape| pipeline(device, buffer, &layout, &module, shape));
        Self { by_shape, mask_layout, uniform_layout }
    }

    /// The uniforms of all of a plan's draws; a dynamic offset chooses one.
    pub fn bind(&self, device: &wgpu::Device, plan: &Plan) -> wgpu::BindGroup {
        let arrays = [bytemuck::cast_slice(&plan.uniforms), bytemuck::cast_slice(&plan.planes)];
        let [draws, planes] = arrays.map(|contents| {
            let usage = wgpu::BufferUsages::UNIFORM;
            device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
        });
        let size = wgpu::BufferSize::new(size_of::<Uniforms>() as u64);
        let one_draw = wgpu::BufferBinding { buffer: &draws, offset: 0, size };
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.uniform_layout,
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::Buffer(one_draw),
                },
                wgpu::BindGroupEntry { binding: 1, resource: planes.as_entire_binding() },
            ],
        })
    }
}

fn group_layout(device: &wgpu::Device, types: &[BindingType]) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry =
        |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

fn pipeline(
    device: &wgpu::Device,
    buffer: &IdBuffer,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    shape: Shape,
) -> wgpu::RenderPipeline {
    let (name, topology, step_mode, second) = match shape {
        Shape::Triangle => (
            "triangle",
            PrimitiveTopology::TriangleList,
            VertexStepMode::Vertex,
            VertexFormat::Float32x2,
        ),
        Shape::Segment | Shape::Point => (
            "mark",
            PrimitiveTopology::TriangleStrip,
            VertexStepMode::Instance,
            VertexFormat::Float32x3,
        ),
    };
    let (stride, offset) = shape.layout();
    let attributes = &[
        wgpu::VertexAttribute { format: VertexFormat::Float32x3, offset: 0, shader_location: 0 },
        wgpu::VertexAttribute { format: second, offset: offset.into(), shader_location: 1 },
    ];
    let vertices = wgpu::VertexBufferLayout { array_stride: stride.into(), step_mode, attributes };
    let [vertex, fragment] = ["vertex", "fragment"].map(|stage| format!("{name}_{stage}"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(name),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(&vertex),
            compilation_options: Default::default(),
            buffers: &[Some(vertices)],
        },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: Some(buffer.depth_stencil()),
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(&fragment),
            ..buffer.fragment()
        }),
        multiview_mask: None,
        cache: None,
    })
}
