//! The frame loop.

use std::sync::Arc;
use std::thread;

use anyhow::{Context as _, Result};
use eframe::egui::{
    Color32, Context, Id, Painter, Rect, Response, Sense, Ui, ViewportCommand, pos2,
};
use glam::{DVec2, UVec2};

use super::input;
use super::opening::{Opened, Opening, Source};
use super::render::{Gpu, Screen, Snapshot};
use super::report::Report;
use super::settings::Settings;
use super::ui::{floating, overlay, panel, theme};
use super::workbench::Workbench;
use crate::output;
use crate::stage::SharedOptions;

pub struct App {
    gpu: Gpu,
    screen: Screen,
    settings: Settings,
    workbench: Option<Workbench>,
    opening: Option<Opening>,
    error: Option<String>,
    report: Option<Report>,
    /// In points.
    canvas_size: DVec2,
}

impl App {
    pub fn new(creation: &eframe::CreationContext, options: SharedOptions) -> Result<Self> {
        let window = &creation.egui_ctx;
        theme::apply(window);
        // egui times a click by its frames, and one frame of a large model can outlast the limit.
        window.options_mut(|options| options.input_options.max_click_duration = f64::INFINITY);
        let state = creation.wgpu_render_state.as_ref().context("eframe started without wgpu")?;
        let gpu = Gpu { device: state.device.clone(), queue: state.queue.clone() };
        let is_software = state.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        let canvas_size = UVec2::from(options.camera.size).as_dvec2();
        let report = options.json.then(Report::default);
        let source = Source::CommandLine(Box::new(options));
        Ok(Self {
            opening: Some(Opening::start(window, &gpu, source, canvas_size)),
            screen: Screen::new(state),
            gpu,
            settings: Settings { smooth_edges: !is_software, ..Settings::default() },
            workbench: None,
            error: None,
            report,
            canvas_size,
        })
    }

    /// Starts on a dropped file, and takes in one that is ready. Until then the old model stays.
    fn open(&mut self, window: &Context) -> Result<()> {
        let dropped = window.input(|input| Some(input.raw.dropped_files.first()?.path().into()));
        if let Some(path) = dropped {
            let source = Source::Dropped(path);
            self.opening = Some(Opening::start(window, &self.gpu, source, self.canvas_size));
            self.error = None;
        }
        let Some(opened) = self.opening.as_ref().and_then(|opening| opening.job.finish()) else {
            return Ok(());
        };
        self.opening = None;
        let Opened { document, renderer, orbit } = opened?;
        window.send_viewport_cmd(ViewportCommand::Title(format!("{} - pick3d", document.name)));
        self.screen.forget();
        let document = Arc::new(document);
        let workbench = self.workbench.insert(Workbench::new(document.clone(), renderer, orbit)?);
        self.report.iter_mut().for_each(|report| report.opened(workbench));
        // Picks are right without the index, so the model need not wait for it.
        thread::spawn(move || document.model.scene().build_index());
        Ok(())
    }

    fn take_input(&mut self, canvas: &Response) -> Result<()> {
        self.canvas_size = input::pixel(canvas.rect.max).round().max(DVec2::ONE);
        let Some(workbench) = &mut self.workbench else { return Ok(()) };
        workbench.orbit.size = self.canvas_size;
        floating::toolbar(&canvas.ctx, canvas.rect, workbench, &mut self.settings.tool);
        input::handle(canvas, workbench, &mut self.settings)
    }

    fn draw_model(&mut self, painter: &Painter) -> Result<()> {
        let Some(workbench) = &mut self.workbench else { return Ok(()) };
        workbench.refresh(self.settings)?;
        workbench.chooser.update()?;
        let sight = workbench.sight()?;
        let hovered = workbench.hovered_hit();
        let Workbench { document, renderer, orbit, section, chooser, .. } = workbench;
        let settings = self.settings;
        let snapshot =
            Snapshot { document, orbit, sight: &sight, section, chooser, hovered, settings };
        let texture = self.screen.draw(renderer, &snapshot, painter.pixels_per_point())?;
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(texture, painter.clip_rect(), whole, Color32::WHITE);
        overlay::paint(painter, workbench, &sight.shot, self.settings.tool);
        self.report.iter_mut().for_each(|report| report.changes(workbench, self.settings));
        Ok(())
    }

    fn draw_notices(&mut self, painter: &Painter) {
        let (window, canvas) = (painter.ctx(), painter.clip_rect());
        if window.input(|input| !input.raw.hovered_files.is_empty()) {
            overlay::invitation(painter, "Drop to open");
        } else if let Some(opening) = &self.opening {
            floating::progress(window, canvas, &opening.name, opening.share_read());
        } else if self.workbench.is_none() {
            overlay::invitation(painter, "Drop a glTF, OBJ, STL, PLY or LAS file here");
        }
        self.error.take_if(|message| floating::error(window, canvas, message));
    }

    fn tell(&mut self, error: &anyhow::Error) {
        let message = output::inert(&format!("{error:#}"));
        if self.error.as_ref() != Some(&message) {
            output::tell("error", &message);
            self.report.iter().for_each(|report| report.error(&message));
            self.error = Some(message);
        }
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let rect = ui.max_rect().with_max_x(ui.max_rect().max.x - theme::PANEL_WIDTH);
        let canvas = ui.interact(rect, Id::unique("canvas"), Sense::CLICK | Sense::DRAG);
        let painter = ui.painter_at(rect);
        let steps = [
            self.open(ui.ctx()),
            self.take_input(&canvas),
            panel::show(ui, self.workbench.as_mut(), &mut self.settings),
            self.draw_model(&painter),
        ];
        steps.into_iter().filter_map(Result::err).for_each(|error| self.tell(&error));
        self.draw_notices(&painter);
    }

    fn clear_color(&self, _: &eframe::egui::Visuals) -> [f32; 4] {
        theme::WELL.to_normalized_gamma_f32()
    }
}
