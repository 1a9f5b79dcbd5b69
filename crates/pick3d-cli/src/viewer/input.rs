//! The window's pointer and key events, passed on in the order that they came.

use anyhow::Result;
use eframe::egui::{Context, CursorIcon, Event, Key, Pos2, Response};
use glam::{DVec2, DVec3};

use super::orbit::SIDES;
use super::settings::{Level, Method, Settings, Tool};
use super::workbench::Workbench;

/// So many points of scrolling magnify by e.
const SCROLL_SCALE: f32 = 220.0;

/// The canvas lies in the window's top left corner, so the two share their coordinates.
pub fn pixel(position: Pos2) -> DVec2 {
    DVec2::new(position.x.into(), position.y.into())
}

/// Whether `position` is on the canvas, with no toolbar or notice over it.
pub fn is_on(canvas: &Response, position: Pos2) -> bool {
    canvas.rect.contains(position)
        && canvas.ctx.layer_id_at(position).is_none_or(|layer| layer == canvas.layer_id)
}

pub fn handle(canvas: &Response, workbench: &mut Workbench, settings: &mut Settings) -> Result<()> {
    let window = &canvas.ctx;
    for event in window.input(|input| input.events.clone()) {
        match event {
            Event::PointerMoved(position) => {
                workbench.pointer_moved(window, pixel(position), *settings)?
            }
            Event::PointerButton { pos, button, pressed: true, modifiers }
                if is_on(canvas, pos) =>
            {
                workbench.button_down(window, pixel(pos), button, modifiers, *settings)?;
            }
            Event::PointerButton { pos, button, pressed: false, .. } => {
                workbench.button_up(window, pixel(pos), button, *settings)?;
            }
            Event::Copy => {
                workbench.chooser.update()?;
                copy(window, workbench)?;
            }
            Event::Key { key, pressed: true, repeat: false, modifiers, .. }
                if !modifiers.command && !modifiers.alt =>
            {
                press(key, modifiers.shift, workbench, settings)?;
            }
            _ => {}
        }
    }
    // A release outside the window is not always reported.
    if !window.input(|input| input.pointer.any_down()) {
        workbench.cancel_press();
    }

    let (pointer, magnification) = window.input(|input| {
        let scrolled = (input.smooth_scroll_delta().y / SCROLL_SCALE).exp();
        (input.pointer.latest_pos(), input.zoom_delta() * scrolled)
    });
    let pointer = pointer.filter(|&position| is_on(canvas, position)).map(pixel);
    if let Some(pixel) = pointer.filter(|_| magnification != 1.0) {
        workbench.zoom(pixel, magnification.into())?;
    }
    if pointer.is_some() && settings.tool != Tool::Select {
        window.set_cursor_icon(CursorIcon::Crosshair);
    }
    workbench.hover(window, pointer, *settings)?;
    workbench.chooser.update()
}

/// Puts the selection on the clipboard, as `pick3d select --json` prints it.
pub fn copy(window: &Context, workbench: &Workbench) -> Result<()> {
    window.copy_text(serde_json::to_string(&super::report::selection(workbench))?);
    Ok(())
}

/// Levels do not mix in one selection.
pub fn set_level(level: Level, workbench: &mut Workbench, settings: &mut Settings) {
    if std::mem::replace(&mut settings.level, level) != level {
        workbench.chooser.clear();
    }
}

fn press(key: Key, shift: bool, workbench: &mut Workbench, settings: &mut Settings) -> Result<()> {
    match key {
        Key::S => settings.tool = Tool::Select,
        Key::R => settings.tool = Tool::Rectangle,
        Key::L => settings.tool = Tool::Lasso,
        Key::M => settings.tool = Tool::Measure,
        Key::Num1 => settings.method = Method::Ray,
        Key::Num2 => settings.method = Method::Sphere,
        Key::Num3 => settings.method = Method::Wgpu,
        Key::E => settings.enclosed ^= true,
        Key::V => settings.visible ^= true,
        Key::I => settings.id_colors ^= true,
        Key::C => settings.curves ^= true,
        Key::T => settings.tree ^= true,
        Key::P | Key::G => {
            let level = if key == Key::P { Level::Primitives } else { Level::Faces };
            set_level(
                if settings.level == level { Level::Objects } else { level },
                workbench,
                settings,
            );
        }
        Key::H => {
            workbench.chooser.update()?;
            if shift { workbench.isolate() } else { workbench.hide() }
        }
        Key::A => workbench.hidden.clear(),
        Key::O => workbench.orbit.is_orthographic ^= true,
        Key::X => workbench.section.is_on ^= true,
        Key::U => {
            workbench.orbit.stand_on(if workbench.orbit.up == DVec3::Y {
                DVec3::Z
            } else {
                DVec3::Y
            });
        }
        Key::F => {
            workbench.chooser.update()?;
            workbench.frame();
        }
        Key::Escape => workbench.escape(),
        _ => SIDES.iter().filter(|it| it.1 == key).for_each(|it| workbench.orbit.look_from(it.2)),
    }
    Ok(())
}
