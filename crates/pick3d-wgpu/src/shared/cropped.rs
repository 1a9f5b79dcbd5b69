//! The projection of one draw.

use std::cell::OnceCell;

use pick3d::IdRegion;

use super::wgpu;

const MATRIX_BYTES: u64 = size_of::<[[f32; 4]; 4]>() as u64;

/// What to draw one region with.
#[derive(Debug)]
pub struct Cropped<'a> {
    region: &'a IdRegion,
    device: &'a wgpu::Device,
    layout: &'a wgpu::BindGroupLayout,
    bind_group: OnceCell<wgpu::BindGroup>,
}

impl<'a> Cropped<'a> {
    pub(super) fn new(
        region: &'a IdRegion,
        device: &'a wgpu::Device,
        layout: &'a wgpu::BindGroupLayout,
    ) -> Self {
        Self { region, device, layout, bind_group: OnceCell::new() }
    }

    /// The region, whose matrices give depths in the buffer's convention.
    pub fn region(&self) -> &IdRegion {
        self.region
    }

    /// [`IdRegion::crop`] for the vertex stage, as `@binding(0) var<uniform> crop: mat4x4f`.
    ///
    /// Each draw has its own. One uniform that is rewritten through the queue would give every
    /// request of a submission the last one's matrix.
    pub fn bind_group(&self) -> &wgpu::BindGroup {
        self.bind_group.get_or_init(|| {
            let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("pick3d crop"),
                size: MATRIX_BYTES,
                usage: wgpu::BufferUsages::UNIFORM,
                mapped_at_creation: true,
            });
            // Only a lost device fails here, and the read reports that.
            if let Ok(mut bytes) = buffer.get_mapped_range_mut(..) {
                let crop = self.region.crop().map(|column| column.map(f32::to_ne_bytes));
                bytes.copy_from_slice(crop.as_flattened().as_flattened());
                drop(bytes);
                buffer.unmap();
            }
            let entry = wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() };
            self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("pick3d crop"),
                layout: self.layout,
                entries: &[entry],
            })
        })
    }
}

pub(super) fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entry = wgpu::BindGroupLayoutEntry {
        binding: 0,
        visibility: wgpu::ShaderStages::VERTEX,
        ty: wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: wgpu::BufferSize::new(MATRIX_BYTES),
        },
        count: None,
    };
    let label = Some("pick3d crop");
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &[entry] })
}
