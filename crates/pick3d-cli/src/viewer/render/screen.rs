//! The textures that the canvas is drawn into, and the passes that fill them.

use anyhow::Result;
use eframe::egui::TextureId;
use eframe::egui_wgpu::RenderState;
use glam::UVec2;
use pick3d::{Filter, IdRegion, Object, ObjectId, Role};
use wgpu::{BindingResource, BufferUsages, FilterMode, TextureView};

use super::passes::{COLOR, DEPTH, IDS, buffer, cover, id_pass, pipeline, target};
use super::renderer::Renderer;
use super::snapshot::Snapshot;
use super::tables::{self, Frame};
use crate::viewer::sight::Sight;

pub struct Screen {
    state: RenderState,
    light: wgpu::RenderPipeline,
    tint: wgpu::RenderPipeline,
    targets: Option<Targets>,
}

struct Targets {
    size: UVec2,
    ids: TextureView,
    /// The selected objects alone, to show them through whatever hides them.
    selected_ids: TextureView,
    depth: TextureView,
    light: TextureView,
    color: TextureView,
    for_egui: TextureId,
    // What the textures hold.
    sight: Option<Sight>,
    frame: Option<Frame>,
    selection: Option<(u64, wgpu::Buffer)>,
    face: Option<(Option<(ObjectId, u32)>, wgpu::Buffer)>,
}

impl Screen {
    pub fn new(state: &RenderState) -> Self {
        let [light, tint] = [include_str!("light.wgsl"), include_str!("tint.wgsl")]
            .map(|pass| pipeline(&state.device, &[include_str!("common.wgsl"), pass].concat()));
        Self { state: state.clone(), light, tint, targets: None }
    }

    /// To be called when the model changes.
    pub fn forget(&mut self) {
        if let Some(targets) = self.targets.take() {
            self.state.renderer.write().free_texture(&targets.for_egui);
        }
    }

    /// The picture of the canvas.
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        snapshot: &Snapshot,
        pixels_per_point: f32,
    ) -> Result<TextureId> {
        let &Snapshot { document, orbit, sight, chooser, settings, .. } = snapshot;
        // egui's linear filter then averages each square of four texels.
        let doubles = settings.smooth_edges && pixels_per_point < 2.0;
        let texels_per_point = pixels_per_point * if doubles { 2.0 } else { 1.0 };
        let largest = UVec2::splat(self.state.device.limits().max_texture_dimension_2d);
        let size = (orbit.size * f64::from(texels_per_point)).round().as_uvec2();
        let size = size.clamp(UVec2::ONE, largest);
        if self.targets.as_ref().is_some_and(|targets| targets.size != size) {
            self.forget();
        }
        let RenderState { device, queue, .. } = &self.state;
        let targets = self.targets.get_or_insert_with(|| Targets::new(&self.state, size));

        let frame = Frame::new(snapshot, texels_per_point);
        let drawn = targets.frame.replace(frame);
        let has_moved = targets.sight.replace(sight.clone()).as_ref() != Some(sight);
        let scene = &sight.shown.scene;
        let kept = targets.selection.take().filter(|(revision, _)| *revision == chooser.revision);
        let is_reselected = kept.is_none();
        let (_, selection) = targets.selection.insert(kept.unwrap_or_else(|| {
            let words = tables::selection(scene, &chooser.selection);
            (chooser.revision, buffer(device, BufferUsages::STORAGE, &words))
        }));
        let kept = targets.face.take().filter(|(face, _)| *face == snapshot.face());
        let (_, face) = targets.face.insert(kept.unwrap_or_else(|| {
            let words = snapshot.face().and_then(|(id, feature)| {
                let count = scene.get(id)?.geometry().primitive_count();
                Some(tables::bits(sight.shown.primitives_of(id, &[feature]), count))
            });
            (snapshot.face(), buffer(device, BufferUsages::STORAGE, &words.unwrap_or(vec![0])))
        }));
        if !has_moved && !is_reselected && drawn == Some(frame) {
            return Ok(targets.for_egui);
        }

        let mut encoder = device.create_command_encoder(&Default::default());
        let mut draw_ids = |ids: &TextureView, filter: Filter| {
            let mut pass = id_pass(&mut encoder, ids, &targets.depth);
            renderer.picker.draw(&mut pass, scene, &IdRegion::whole(&sight.shot.view), &filter)
        };
        if has_moved {
            draw_ids(&targets.ids, sight.filter())?;
        }
        if has_moved || is_reselected {
            let whole_objects = |_, object: &Object| {
                let is_whole = chooser.selection.is_whole(document.model.id(object.tag()));
                if is_whole { Role::Target } else { Role::Absent }
            };
            draw_ids(&targets.selected_ids, sight.filter().with_roles(&whole_objects))?;
        }
        let uniform = buffer(device, BufferUsages::UNIFORM, &[frame]);
        let bindings = [
            uniform.as_entire_binding(),
            renderer.objects.as_entire_binding(),
            BindingResource::TextureView(&targets.ids),
            BindingResource::TextureView(&targets.light),
            selection.as_entire_binding(),
            BindingResource::TextureView(&targets.selected_ids),
            face.as_entire_binding(),
        ];
        if has_moved || drawn.map(Frame::for_light) != Some(frame.for_light()) {
            cover(device, &mut encoder, &self.light, &bindings[..3], &targets.light);
        }
        cover(device, &mut encoder, &self.tint, &bindings, &targets.color);
        queue.submit([encoder.finish()]);
        Ok(targets.for_egui)
    }
}

impl Targets {
    fn new(state: &RenderState, size: UVec2) -> Self {
        let [ids, selected_ids, depth, light, color] =
            [IDS, IDS, DEPTH, COLOR, COLOR].map(|format| target(&state.device, format, size));
        let for_egui = state.renderer.write().register_native_texture(
            &state.device,
            &color,
            FilterMode::Linear,
        );
        Self {
            size,
            ids,
            selected_ids,
            depth,
            light,
            color,
            for_egui,
            sight: None,
            frame: None,
            selection: None,
            face: None,
        }
    }
}
