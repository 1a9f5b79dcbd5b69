//! The off-screen textures: ids and depth.

use super::{texture_descriptor, wgpu};
use crate::Error;

pub(super) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub(super) struct Target {
    pub size: [u32; 2],
    color: wgpu::TextureView,
    depth: wgpu::TextureView,
}

pub(super) fn extent([width, height]: [u32; 2]) -> wgpu::Extent3d {
    wgpu::Extent3d { width, height, depth_or_array_layers: 1 }
}

impl Target {
    pub fn new(
        device: &wgpu::Device,
        format: wgpu::TextureFormat,
        size: [u32; 2],
    ) -> Result<Self, Error> {
        if size[0].max(size[1]) > device.limits().max_texture_dimension_2d {
            return Err(Error::TooLarge { size });
        }
        let attachment = |format, usage| {
            let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | usage;
            let texture = device.create_texture(&texture_descriptor(extent(size), format, usage));
            texture.create_view(&Default::default())
        };
        Ok(Self {
            size,
            color: attachment(format, wgpu::TextureUsages::COPY_SRC),
            depth: attachment(DEPTH_FORMAT, wgpu::TextureUsages::empty()),
        })
    }

    /// Begins a pass that clears the ids, and the depth to `far`.
    pub fn begin<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        far: f32,
    ) -> wgpu::RenderPass<'e> {
        let color = wgpu::RenderPassColorAttachment {
            view: &self.color,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                store: wgpu::StoreOp::Store,
            },
        };
        let depth = wgpu::RenderPassDepthStencilAttachment {
            view: &self.depth,
            depth_ops: Some(wgpu::Operations {
                load: wgpu::LoadOp::Clear(far),
                store: wgpu::StoreOp::Discard,
            }),
            stencil_ops: None,
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("pick3d ids"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(depth),
            ..Default::default()
        })
    }

    /// The ids from a pixel onwards, as the source of a copy.
    pub fn ids_from(&self, [x, y]: [u32; 2]) -> wgpu::TexelCopyTextureInfo<'_> {
        wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z: 0 },
            ..self.color.texture().as_image_copy()
        }
    }
}
