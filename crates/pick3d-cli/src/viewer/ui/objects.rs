//! The panel's tree of objects.

use std::collections::BTreeSet;

use eframe::egui::collapsing_header::paint_default_icon;
use eframe::egui::{Button, Checkbox, Id, RichText, ScrollArea, Sense, Ui, Vec2};

use super::theme;
use super::widgets::heading;
use crate::viewer::input;
use crate::viewer::press::combine_of;
use crate::viewer::settings::{Level, Settings};
use crate::viewer::tree::Row;
use crate::viewer::workbench::Workbench;

const INDENT: f32 = 10.0;
const ARROW: f32 = 14.0;

pub fn show(ui: &mut Ui, workbench: &mut Workbench, settings: &mut Settings) {
    heading(ui, "Objects");
    let (has_any, hides_any) =
        (!workbench.chooser.selection.is_empty(), !workbench.hidden.is_empty());
    let actions: [(_, _, _, fn(&mut Workbench)); 3] = [
        ("Hide", "Hide the selected objects (H)", has_any, Workbench::hide),
        ("Isolate", "Hide all the others (Shift+H)", has_any, Workbench::isolate),
        ("Show all", "Show every object (A)", hides_any, |it| it.hidden.clear()),
    ];
    ui.columns(actions.len(), |columns| {
        for (ui, (label, tip, is_enabled, act)) in columns.iter_mut().zip(actions) {
            let button = |ui: &mut Ui| ui.add_enabled(is_enabled, Button::new(label));
            if ui.vertical_centered_justified(button).inner.on_hover_text(tip).clicked() {
                act(workbench);
            }
        }
    });

    let document = workbench.document.clone();
    let places = unfolded(&document.rows, &workbench.folded);
    ui.spacing_mut().item_spacing = Vec2::new(2.0, 1.0);
    let height = ui.spacing().interact_size.y;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, places.len(), |ui, range| {
        for &place in &places[range] {
            ui.horizontal(|ui| row(ui, workbench, settings, place, &document.rows[place]));
        }
    });
}

/// The places of the rows that are under no folded one.
fn unfolded(rows: &[Row], folded: &BTreeSet<usize>) -> Vec<usize> {
    let next = |&place: &usize| {
        Some(if folded.contains(&place) { rows.get(place)?.end } else { place + 1 })
    };
    std::iter::successors(Some(0), next).take_while(|&place| place < rows.len()).collect()
}

fn row(ui: &mut Ui, workbench: &mut Workbench, settings: &mut Settings, place: usize, row: &Row) {
    ui.add_space(INDENT * row.depth as f32);
    let (_, rect) = ui.allocate_space(Vec2::splat(ARROW));
    if row.end > place + 1 {
        let arrow = ui.interact(rect, Id::unique(("fold", place)), Sense::CLICK);
        if arrow.clicked() && !workbench.folded.remove(&place) {
            workbench.folded.insert(place);
        }
        paint_default_icon(ui, f32::from(!workbench.folded.contains(&place)), &arrow);
    }

    let hidden = workbench.hidden.range(row.objects.clone()).count();
    let (mut is_shown, is_mixed) = (hidden == 0, hidden > 0 && hidden < row.objects.len());
    let checkbox = Checkbox::without_text(&mut is_shown).indeterminate(is_mixed);
    if ui.add(checkbox).on_hover_text("Show or hide").changed() {
        match is_shown {
            true => workbench.hidden.retain(|object| !row.objects.contains(object)),
            false => workbench.hidden.extend(row.objects.clone()),
        }
    }

    let document = workbench.document.clone();
    let ids = row.objects.clone().map(|object| document.model.id(object.into()));
    let is_selected = ids.clone().all(|id| workbench.chooser.selection.contains(id));
    let color = match (is_selected, hidden == row.objects.len()) {
        (true, _) => theme::SELECTED,
        (_, true) => theme::FAINT,
        _ => theme::TEXT,
    };
    let label =
        Button::new(RichText::new(&row.name).color(color)).frame_when_inactive(false).truncate();
    if ui.add(label).clicked() {
        input::set_level(Level::Objects, workbench, settings);
        let combine = combine_of(ui.input(|input| input.modifiers));
        workbench.chooser.apply(combine, ids.collect());
    }
}
