//! One model on the GPU.

use anyhow::Result;
use glam::UVec2;
use pick3d::{Filter, IdRegion, View};

use super::passes::{DEPTH, IDS, buffer, id_pass, target};
use super::{Gpu, tables};
use crate::gpu::WgpuPicker;
use crate::viewer::document::Document;

pub struct Renderer {
    pub picker: WgpuPicker,
    pub(super) objects: wgpu::Buffer,
}

impl Renderer {
    /// Uploads all that `view` sees, so that the first frame need not.
    pub fn new(Gpu { device, queue }: &Gpu, document: &Document, view: &View) -> Result<Self> {
        let mut picker = WgpuPicker::new(device, queue)?;
        // Recording a draw uploads what it needs. It is never submitted.
        let mut encoder = device.create_command_encoder(&Default::default());
        let [ids, depth] = [IDS, DEPTH].map(|format| target(device, format, UVec2::ONE));
        let mut pass = id_pass(&mut encoder, &ids, &depth);
        picker.draw(&mut pass, document.model.scene(), &IdRegion::whole(view), &Filter::new())?;
        let objects =
            buffer(device, wgpu::BufferUsages::STORAGE, &tables::objects(&document.model));
        Ok(Self { picker, objects })
    }
}
