//! The pieces that the panel is made of.

use std::time::Duration;

use eframe::egui::{Button, Frame, Label, Response, RichText, TextStyle, Ui, WidgetText, vec2};

use super::theme;

const LABEL_WIDTH: f32 = 62.0;
const ROW_HEIGHT: f32 = 16.0;

/// A value of a switch, its label, and its tooltip.
pub type Choice<T> = (T, &'static str, &'static str);

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    let text = RichText::new(text.to_uppercase()).small().extra_letter_spacing(1.0);
    ui.label(text.color(theme::FAINT));
}

/// Buttons across the panel, one of which is down. Returns whether that changed.
pub fn switch<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[Choice<T>]) -> bool {
    let before = *value;
    ui.horizontal(|ui| {
        let gap = 2.0;
        ui.spacing_mut().item_spacing.x = gap;
        // The buttons are equal if their labels fit; otherwise they share the spare room.
        let font = TextStyle::Button.resolve(ui.style());
        let widths = choices.iter().map(|(_, label, _)| {
            ui.painter().layout_no_wrap((*label).into(), font.clone(), theme::TEXT).size().x
        });
        let mut widths: Vec<f32> = widths.collect();
        let share = ui.available_width() / choices.len() as f32;
        if widths.iter().all(|width| width + 2.0 * ui.spacing().button_padding.x + gap < share) {
            widths.fill(0.0);
        }
        let spare = ui.available_width() + gap - widths.iter().sum::<f32>();
        for (&(choice, label, tip), width) in choices.iter().zip(widths) {
            let size = vec2((width + spare / choices.len() as f32 - gap).floor(), 22.0);
            let button = Button::new(label).selected(*value == choice);
            if ui.add_sized(size, button).on_hover_text(tip).clicked() {
                *value = choice;
            }
        }
    });
    *value != before
}

/// A dark box of a fixed number of rows, so that nothing below it moves as it fills.
pub fn well(ui: &mut Ui, rows: u8, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(theme::WELL).corner_radius(5).inner_margin(8).show(ui, |ui| {
        let gap = 3.0;
        ui.spacing_mut().item_spacing.y = gap;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.set_min_size(vec2(ui.available_width(), f32::from(rows) * (ROW_HEIGHT + gap) - gap));
        contents(ui);
    });
}

/// A label and its value. A value that is cut short shows in full under the pointer.
pub fn row(ui: &mut Ui, label: &str, value: impl Into<WidgetText>) -> Response {
    ui.horizontal(|ui| {
        let label = ui.weak(RichText::new(label).size(12.5));
        ui.add_space(LABEL_WIDTH - label.rect.width() - ui.spacing().item_spacing.x);
        line(ui, value)
    })
    .inner
}

pub fn line(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

/// Numbers to about five digits of `scale`.
pub fn numbers(values: &[f64], scale: f64) -> String {
    crate::output::numbers(values, scale * 10.0).replace(',', ", ")
}

pub fn time(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        seconds => format!("{:.1} ms", seconds * 1e3),
    }
}
