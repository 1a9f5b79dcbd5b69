//! What the panel says about the hit, the selection and the measurement.

use anyhow::Result;
use eframe::egui::{Button, Color32, RichText, Ui};
use pick3d::{Hit, Side};

use super::theme;
use super::widgets::{heading, line, numbers, row, time, well};
use crate::output::{counted, inert};
use crate::viewer::document::Document;
use crate::viewer::input;
use crate::viewer::workbench::Workbench;

/// The most selected objects that are listed by name.
const LISTED: usize = 2;

/// What is under the pointer; when that is off the canvas, what was last clicked.
pub fn hit(ui: &mut Ui, workbench: &Workbench) {
    well(ui, 6, |ui| match (workbench.hovered(), workbench.chooser.clicked()) {
        (Some(finding), _) => {
            match &finding.hit {
                Some(hit) => describe(ui, &workbench.document, hit, theme::HOVERED),
                None => drop(ui.weak("Nothing under the pointer")),
            }
            row(ui, "Time", time(finding.time));
        }
        (None, Some((hit, ..))) => describe(ui, &workbench.document, &hit, theme::SELECTED),
        (None, None) => drop(ui.weak("Point at the model")),
    });
}

fn describe(ui: &mut Ui, document: &Document, hit: &Hit, color: Color32) {
    let model = &document.model;
    line(ui, RichText::new(inert(model.name(hit.tag))).color(color));
    let [red, green, blue, ..] = (hit.tag + 1).to_le_bytes();
    row(ui, "Object", format!("{} · id colour #{red:02x}{green:02x}{blue:02x}", hit.tag));
    let face = hit.primitive.and_then(|primitive| model.face(hit.tag, primitive));
    let parts = [
        Some(format!("{:?}", hit.kind).to_lowercase()),
        hit.primitive.map(|primitive| format!(" {primitive}")),
        face.filter(|_| face != hit.primitive).map(|face| format!(" of face {face}")),
        hit.feature.map(|feature| format!(", feature {feature}")),
        (hit.side == Some(Side::Back)).then(|| ", back".into()),
    ];
    row(ui, "Primitive", parts.into_iter().flatten().collect::<String>());
    row(ui, "Position", numbers(&hit.position, document.bounds.size()));
    row(ui, "Normal", hit.normal.map_or("none".into(), |normal| numbers(&normal, 10.0)));
}

pub fn selection(ui: &mut Ui, workbench: &mut Workbench) -> Result<()> {
    let (chooser, model) = (&workbench.chooser, &workbench.document.model);
    let selection = &chooser.selection;
    well(ui, 1 + LISTED as u8, |ui| {
        if chooser.is_busy() {
            ui.spinner();
            return;
        }
        if selection.is_empty() {
            ui.weak("Nothing is selected");
            return;
        }
        let primitives = selection.objects().map(|id| selection.part_count(id)).sum();
        let summary = [
            (primitives > 0).then(|| counted(primitives, "primitive") + " of "),
            Some(counted(selection.len(), "object")),
            chooser.area_time.map(|area_time| format!(" in {}", time(area_time))),
            chooser
                .clicked()
                .filter(|&(.., count)| count > 1)
                .map(|(_, place, count)| format!(" · {place} of {count} here")),
        ];
        line(ui, summary.into_iter().flatten().collect::<String>());
        let listed = if selection.len() > LISTED { LISTED - 1 } else { LISTED };
        for id in selection.objects().take(listed) {
            line(ui, RichText::new(inert(model.name(id.index().into()))).color(theme::SELECTED));
        }
        if selection.len() > listed {
            ui.weak(format!("and {} more", selection.len() - listed));
        }
    });

    let has_any = !selection.is_empty();
    let [copy, clear] = ui.columns_const(|[left, right]| {
        [(left, "Copy as JSON", "Ctrl+C"), (right, "Clear", "Esc")].map(|(ui, label, key)| {
            let button = |ui: &mut Ui| ui.add_enabled(has_any, Button::new(label));
            ui.vertical_centered_justified(button).inner.on_hover_text(key).clicked()
        })
    });
    if clear {
        workbench.chooser.clear();
    }
    if copy { input::copy(ui.ctx(), workbench) } else { Ok(()) }
}

pub fn measurement(ui: &mut Ui, workbench: &Workbench) {
    heading(ui, "Measurement");
    let (ruler, size) = (&workbench.ruler, workbench.document.bounds.size());
    well(ui, 4, |ui| {
        if ruler.ends.is_empty() {
            ui.weak("Point at an edge for its length, or at a hole for its diameter. Click two points for their distance.");
            return;
        }
        for (label, end) in
            ["From", "To"].into_iter().zip(ruler.ends.iter().chain(&ruler.candidate))
        {
            row(ui, label, numbers(&end.position, size));
        }
        if let Some([from, to]) = ruler.span() {
            let distance = from.distance(to);
            row(ui, "Offset", numbers(&(to - from).to_array(), size));
            row(
                ui,
                "Distance",
                RichText::new(numbers(&[distance], distance)).color(theme::MEASURE),
            );
        }
    });
}
