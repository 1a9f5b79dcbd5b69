//! The panel's switches.

use eframe::egui::{Button, Slider, Ui};
use glam::DVec3;

use super::widgets::{Choice, heading, line, numbers, switch};
use crate::viewer::input;
use crate::viewer::orbit::SIDES;
use crate::viewer::settings::{Level, Method, Settings};
use crate::viewer::workbench::Workbench;

const METHODS: [Choice<Method>; 3] = [
    (Method::Ray, "Ray", "Cast a ray at the exact geometry (1)"),
    (Method::Sphere, "Centre radius", "Test a sphere about the centre of each object (2)"),
    (Method::Wgpu, "Selection buffer", "Draw ids on the GPU and read them back (3)"),
];
const LEVELS: [Choice<Level>; 3] = [
    (Level::Objects, "Objects", "Select whole objects"),
    (Level::Faces, "Faces", "Select the file's features, or else smooth faces (G)"),
    (Level::Primitives, "Primitives", "Select triangles, segments and points (P)"),
];
const PROJECTIONS: [Choice<bool>; 2] =
    [(false, "Perspective", "Switch with O"), (true, "Orthographic", "Switch with O")];
const UPS: [Choice<DVec3>; 2] = [
    (DVec3::Y, "Y up", "As in glTF (U)"),
    (DVec3::Z, "Z up", "As in most CAD and survey files (U)"),
];
const AXES: [Choice<usize>; 3] =
    [(0, "X", "Cut across X"), (1, "Y", "Cut across Y"), (2, "Z", "Cut across Z")];

const MOST_RADIUS: f64 = 20.0;
/// The room for a slider's value.
const VALUE_WIDTH: f32 = 60.0;

pub fn method(ui: &mut Ui, settings: &mut Settings) {
    heading(ui, "Pick");
    ui.scope(|ui| {
        ui.spacing_mut().button_padding.x = 4.0;
        switch(ui, &mut settings.method, &METHODS);
    });
    ui.horizontal(|ui| {
        ui.weak("Reach").on_hover_text("How far beside the pointer a pick looks");
        slider(ui, Slider::new(&mut settings.radius, 0.0..=MOST_RADIUS).step_by(1.0));
        ui.label(format!("{} px", settings.radius));
    });
}

pub fn selection(ui: &mut Ui, workbench: &mut Workbench, settings: &mut Settings) {
    heading(ui, "Selection");
    let mut level = settings.level;
    switch(ui, &mut level, &LEVELS);
    input::set_level(level, workbench, settings);
    ui.columns_const(|[left, right]| {
        left.checkbox(&mut settings.enclosed, "Enclosed")
            .on_hover_text("A rectangle or lasso takes only what is wholly inside it (E)");
        right
            .checkbox(&mut settings.visible, "Visible")
            .on_hover_text("A rectangle or lasso leaves what is hidden (V)");
    });
}

pub fn view(ui: &mut Ui, workbench: &mut Workbench, settings: &mut Settings) {
    heading(ui, "View");
    ui.horizontal(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (2.0, 4.0);
        for (label, key, side) in SIDES {
            let button = ui
                .add(Button::new(label).small())
                .on_hover_text(format!("Look from this side ({})", key.name()));
            if button.clicked() {
                workbench.orbit.look_from(side);
            }
        }
    });
    switch(ui, &mut workbench.orbit.is_orthographic, &PROJECTIONS);
    let mut up = workbench.orbit.up;
    if switch(ui, &mut up, &UPS) {
        workbench.orbit.stand_on(up);
    }
    ui.columns_const(|[left, right]| {
        left.checkbox(&mut settings.id_colors, "Id colours")
            .on_hover_text("Show the selection buffer, with its ids spread over all colours (I)");
        right
            .checkbox(&mut settings.smooth_edges, "Smooth edges")
            .on_hover_text("Draw at least two pixels across each point of the window");
    });
}

pub fn section(ui: &mut Ui, workbench: &mut Workbench, settings: &mut Settings) {
    heading(ui, "Section");
    let (section, bounds) = (&mut workbench.section, workbench.document.bounds);
    ui.horizontal(|ui| {
        ui.checkbox(&mut section.is_on, "Cut").on_hover_text("What is cut is not picked (X)");
        ui.add_enabled_ui(section.is_on, |ui| {
            ui.checkbox(&mut section.is_flipped, "Flip").on_hover_text("Keep the other side");
            ui.checkbox(&mut settings.fill, "Fill").on_hover_text("Close the solids that are cut");
            switch(ui, &mut section.axis, &AXES);
        });
    });
    ui.add_enabled_ui(section.is_on, |ui| {
        ui.horizontal(|ui| {
            slider(ui, Slider::new(&mut section.share, 0.0..=1.0).smart_aim(false));
            line(ui, numbers(&[section.coordinate(bounds)], bounds.size() * 10.0));
        });
    });
}

fn slider(ui: &mut Ui, slider: Slider) {
    ui.spacing_mut().slider_width = ui.available_width() - VALUE_WIDTH;
    ui.add(slider.show_value(false));
}
