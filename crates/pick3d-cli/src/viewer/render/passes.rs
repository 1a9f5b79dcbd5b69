//! wgpu's descriptors, filled in.

use glam::UVec2;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages, TextureView};

pub const IDS: TextureFormat = TextureFormat::Rgba32Uint;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub const COLOR: TextureFormat = TextureFormat::Rgba8Unorm;

pub fn target(device: &wgpu::Device, format: TextureFormat, size: UVec2) -> TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("canvas"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

pub fn buffer(
    device: &wgpu::Device,
    usage: BufferUsages,
    data: &[impl bytemuck::Pod],
) -> wgpu::Buffer {
    let contents = bytemuck::cast_slice(data);
    device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
}

/// For a shader with one vertex and one fragment entry point, whose target is [`COLOR`].
pub fn pipeline(device: &wgpu::Device, source: &str) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("canvas"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(COLOR.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

/// Runs a pipeline on every texel of `target`. The bindings are numbered from 0.
pub fn cover(
    device: &wgpu::Device,
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &wgpu::RenderPipeline,
    bindings: &[BindingResource],
    target: &TextureView,
) {
    let entries = (0..).zip(bindings.iter().cloned());
    let entries: Vec<_> =
        entries.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &entries,
    });
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(cleared(target))],
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &group, &[]);
    pass.draw(0..3, 0..1);
}

/// Clears both targets to 0: the background's id, and the far plane's reversed depth.
pub fn id_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    ids: &TextureView,
    depth: &TextureView,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(cleared(ids))],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops: Some(wgpu::Operations::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    })
}

fn cleared(view: &TextureView) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations::default();
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}
