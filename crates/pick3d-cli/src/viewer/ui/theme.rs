//! Colours and sizes.

use eframe::egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, vec2};

pub const PANEL_WIDTH: f32 = 300.0;

pub const SELECTED: Color32 = Color32::from_rgb(255, 158, 64);
pub const HOVERED: Color32 = Color32::from_rgb(255, 232, 150);
pub const MEASURE: Color32 = Color32::from_rgb(110, 231, 183);
pub const CURVE: Color32 = Color32::from_rgb(94, 214, 255);
pub const SECTION: Color32 = Color32::from_rgb(244, 114, 182);
pub const ERROR: Color32 = Color32::from_rgb(255, 138, 128);
pub const AXES: [(&str, Color32); 3] = [
    ("X", Color32::from_rgb(248, 113, 113)),
    ("Y", Color32::from_rgb(134, 219, 120)),
    ("Z", Color32::from_rgb(110, 168, 254)),
];

pub const TEXT: Color32 = Color32::from_rgb(226, 231, 240);
pub const FAINT: Color32 = Color32::from_rgb(148, 158, 178);
pub const PANEL: Color32 = Color32::from_rgb(23, 26, 35);
pub const WELL: Color32 = Color32::from_rgb(15, 17, 24);
const CONTROL: Color32 = Color32::from_rgb(41, 46, 61);
const CONTROL_HOVERED: Color32 = Color32::from_rgb(58, 65, 85);
const CHOSEN: Color32 = Color32::from_rgb(62, 92, 178);

pub fn apply(window: &Context) {
    window.set_theme(Theme::Dark);
    window.global_style_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Heading, FontId::proportional(18.0)),
            (TextStyle::Body, FontId::proportional(13.5)),
            (TextStyle::Button, FontId::proportional(13.5)),
            (TextStyle::Small, FontId::proportional(11.5)),
            (TextStyle::Monospace, FontId::monospace(11.5)),
        ]);
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        visuals.window_stroke = Stroke::new(1.0, CONTROL);
        visuals.weak_text_color = Some(FAINT);
        visuals.selection.bg_fill = CHOSEN;
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, CONTROL);
        for (widget, fill) in [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, CONTROL),
            (&mut widgets.hovered, CONTROL_HOVERED),
            (&mut widgets.active, CONTROL_HOVERED),
        ] {
            (widget.bg_fill, widget.weak_bg_fill) = (fill, fill);
            widget.fg_stroke.color = TEXT;
            widget.corner_radius = CornerRadius::same(4);
        }
    });
}
