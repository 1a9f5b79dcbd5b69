//! Geometries and masks on the device, each sent when it is first drawn.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Result, ensure};
use pick3d::AlphaMask;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::gpu::plan::Draw;
use crate::gpu::vertices;

pub struct Uploads {
    device: wgpu::Device,
    queue: wgpu::Queue,
    mask_layout: wgpu::BindGroupLayout,
    /// By geometry and first primitive.
    vertices: HashMap<(u64, u32), wgpu::Buffer>,
    /// By the address of the texels, which the clone keeps from being reused.
    masks: HashMap<usize, (AlphaMask, wgpu::BindGroup)>,
    /// Bound where there is no mask.
    blank: AlphaMask,
}

impl Uploads {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        mask_layout: &wgpu::BindGroupLayout,
    ) -> Result<Self> {
        Ok(Self {
            device: device.clone(),
            queue: queue.clone(),
            mask_layout: mask_layout.clone(),
            vertices: HashMap::new(),
            masks: HashMap::new(),
            blank: AlphaMask::new(1, 1, [0])?,
        })
    }

    pub fn vertices(&mut self, draw: &Draw) -> &wgpu::Buffer {
        self.vertices.entry((draw.geometry.id(), draw.primitives.start)).or_insert_with(|| {
            let floats = vertices::floats(draw.candidate, draw.primitives.clone());
            self.device.create_buffer_init(&BufferInitDescriptor {
                label: None,
                contents: bytemuck::cast_slice(&floats),
                usage: wgpu::BufferUsages::VERTEX,
            })
        })
    }

    #[cfg(feature = "viewer")]
    pub fn forget(&mut self, geometries: &std::collections::HashSet<u64>) {
        self.vertices.retain(|(geometry, _), _| !geometries.contains(geometry));
    }

    pub fn mask(&mut self, mask: Option<&AlphaMask>) -> Result<&wgpu::BindGroup> {
        let mask = mask.unwrap_or(&self.blank);
        let vacancy = match self.masks.entry(mask.alpha().as_ptr().addr()) {
            Entry::Occupied(known) => return Ok(&known.into_mut().1),
            Entry::Vacant(vacancy) => vacancy,
        };
        let ([width, height], most) = (mask.size(), self.device.limits().max_texture_dimension_2d);
        ensure!(
            width.max(height) <= most,
            "an alpha mask is over this device's {most} texels a side"
        );
        let texture = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::R8Uint,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let view = (self.device)
            .create_texture_with_data(&self.queue, &texture, Default::default(), mask.alpha())
            .create_view(&Default::default());
        let resource = wgpu::BindingResource::TextureView(&view);
        let group = self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.mask_layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
        });
        Ok(&vacancy.insert((mask.clone(), group)).1)
    }
}
