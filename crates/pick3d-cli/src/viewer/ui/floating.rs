//! What floats over the canvas: the toolbar, the progress of a load, and errors.

use eframe::egui::{
    Align2, Area, Button, Context, Frame, Id, Label, ProgressBar, Rect, RichText, Ui, Vec2, vec2,
};

use super::theme;
use super::widgets::{Choice, line};
use crate::viewer::settings::Tool;
use crate::viewer::workbench::Workbench;

const TOOLS: [Choice<Tool>; 4] = [
    (Tool::Select, "Select", "Click to select, and again for what lies behind (S)"),
    (Tool::Rectangle, "Rectangle", "Drag a rectangle to select (R)"),
    (Tool::Lasso, "Lasso", "Draw an outline to select (L)"),
    (Tool::Measure, "Measure", "Click two points (M)"),
];
const CARD_WIDTH: f32 = 380.0;

pub fn toolbar(window: &Context, canvas: Rect, workbench: &mut Workbench, tool: &mut Tool) {
    card(window, "toolbar", canvas, Align2::CENTER_TOP, vec2(0.0, 12.0), 4, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding = vec2(12.0, 5.0);
            for (choice, label, tip) in TOOLS {
                ui.selectable_value(tool, choice, label).on_hover_text(tip);
            }
            ui.separator();
            let frame = ui.add(Button::new("Frame").frame_when_inactive(false));
            if frame.on_hover_text("Frame the selection, or else the model (F)").clicked() {
                workbench.frame();
            }
        });
    });
}

/// `share` is of the file; once that is read, the model is being made ready.
pub fn progress(window: &Context, canvas: Rect, name: &str, share: f32) {
    card(window, "progress", canvas, Align2::CENTER_CENTER, Vec2::ZERO, 16, |ui| {
        ui.set_width(CARD_WIDTH);
        ui.horizontal(|ui| {
            ui.spinner();
            line(ui, format!("{} {name}", if share < 1.0 { "Reading" } else { "Preparing" }));
        });
        ui.add(ProgressBar::new(share).desired_height(6.0));
    });
}

/// Returns whether it was dismissed.
pub fn error(window: &Context, canvas: Rect, message: &str) -> bool {
    card(window, "error", canvas, Align2::CENTER_BOTTOM, vec2(0.0, -44.0), 14, |ui| {
        ui.set_width(CARD_WIDTH);
        ui.add(Label::new(RichText::new(message).color(theme::ERROR)).wrap().selectable(true));
        ui.button("Dismiss").clicked()
    })
}

fn card<T>(
    window: &Context,
    name: &str,
    canvas: Rect,
    anchor: Align2,
    offset: Vec2,
    margin: i8,
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    let area = Area::new(Id::unique(name)).constrain_to(canvas).anchor(anchor, offset);
    let framed = |ui: &mut Ui| {
        Frame::popup(ui.style()).corner_radius(8).inner_margin(margin).show(ui, contents).inner
    };
    area.show(window, framed).inner
}
