//! The panel beside the canvas.

use anyhow::Result;
use eframe::egui::{Frame, Panel, RichText, ScrollArea, Ui};

use super::widgets::{Choice, line, switch};
use super::{controls, objects, readouts, theme};
use crate::output::{counted, inert};
use crate::viewer::document::Document;
use crate::viewer::settings::{Settings, Tool};
use crate::viewer::workbench::Workbench;

const NO_BREAK: &str = "\u{a0}";
const TABS: [Choice<bool>; 2] =
    [(false, "Inspect", "Switch with T"), (true, "Objects", "Switch with T")];

pub fn show(ui: &mut Ui, workbench: Option<&mut Workbench>, settings: &mut Settings) -> Result<()> {
    let frame = Frame::new().fill(theme::PANEL).inner_margin(14);
    let panel = Panel::right("panel").exact_size(theme::PANEL_WIDTH).resizable(false).frame(frame);
    let contents = |ui: &mut Ui| {
        let Some(workbench) = workbench else {
            ui.heading("pick3d");
            ui.weak("No model is open");
            return Ok(());
        };
        title(ui, &workbench.document);
        switch(ui, &mut settings.tree, &TABS);
        if settings.tree {
            objects::show(ui, workbench, settings);
            return Ok(());
        }
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| inspect(ui, workbench, settings))
            .inner
    };
    panel.show(ui, contents).inner
}

fn inspect(ui: &mut Ui, workbench: &mut Workbench, settings: &mut Settings) -> Result<()> {
    controls::method(ui, settings);
    readouts::hit(ui, workbench);
    if settings.tool == Tool::Measure {
        readouts::measurement(ui, workbench);
        ui.checkbox(&mut settings.curves, "Snap to curves").on_hover_text(
            "To the corners, middles and centres of the part, not of its triangles (C)",
        );
    } else {
        controls::selection(ui, workbench, settings);
        readouts::selection(ui, workbench)?;
    }
    controls::view(ui, workbench, settings);
    controls::section(ui, workbench, settings);
    Ok(())
}

fn title(ui: &mut Ui, document: &Document) {
    line(ui, RichText::new(&document.name).heading());
    let counts = document.counts.iter().filter(|(count, noun)| *count > 0 || *noun == "object");
    ui.weak(
        counts
            .map(|&(count, noun)| counted(count, noun).replace(' ', NO_BREAK))
            .collect::<Vec<_>>()
            .join(" · "),
    );
    let warnings = document.model.warnings();
    if !warnings.is_empty() {
        let summary = RichText::new(counted(warnings.len(), "warning")).color(theme::HOVERED);
        ui.collapsing(summary, |ui| {
            for warning in warnings {
                ui.weak(inert(warning));
            }
        });
    }
}
