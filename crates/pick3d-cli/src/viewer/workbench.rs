//! One open model, and all that the user has done with it.

use std::sync::Arc;

use anyhow::Result;
use eframe::egui::{Context, Modifiers, PointerButton};
use glam::{DVec2, DVec3};
use pick3d::{Clip, Snap};

use super::chooser::Chooser;
use super::document::Document;
use super::gestures::{Drag, Press};
use super::orbit::Orbit;
use super::probe::{Probe, Question};
use super::render::Renderer;
use super::ruler::Ruler;
use super::section::Section;
use super::settings::{Settings, Tool};
use super::sight::Sight;

/// In points: wide enough to take hold of a line, or of a sparse cloud.
const GRIP_RADIUS: f64 = 8.0;

pub struct Workbench {
    pub document: Arc<Document>,
    pub renderer: Renderer,
    pub orbit: Orbit,
    pub section: Section,
    pub probe: Probe,
    pub chooser: Chooser,
    pub ruler: Ruler,
    /// With the point of the model that it holds.
    pub press: Option<(Press, DVec3)>,
}

impl Workbench {
    pub fn new(document: Arc<Document>, renderer: Renderer, orbit: Orbit) -> Self {
        Self {
            document,
            renderer,
            orbit,
            section: Section::across(orbit.up),
            probe: Probe::default(),
            chooser: Chooser::default(),
            ruler: Ruler::default(),
            press: None,
        }
    }

    pub fn sight(&self) -> Result<Sight> {
        let section = self.section.plane(self.document.bounds).map(Into::into);
        let planes: Vec<_> = self.document.clip.iter().copied().chain(section).collect();
        let clip = (!planes.is_empty()).then(|| Clip::intersection(planes)).transpose()?;
        Ok(Sight { shot: self.orbit.shot()?, clip })
    }

    pub fn button_down(
        &mut self,
        pixel: DVec2,
        button: PointerButton,
        keys: Modifiers,
        tool: Tool,
    ) -> Result<()> {
        if self.press.is_none() {
            let press = Press::new(pixel, button, keys, tool);
            self.press = Some((press, self.grip(pixel)?.unwrap_or(self.orbit.target)));
        }
        Ok(())
    }

    pub fn pointer_moved(&mut self, pixel: DVec2) {
        let Some((press, grip)) = &mut self.press else { return };
        match (press.move_to(pixel), press.drag) {
            (Some(step), Drag::Turn) => self.orbit.turn(*grip, step),
            (Some(step), Drag::Pan) => self.orbit.pan(*grip, step),
            _ => {}
        }
    }

    pub fn button_up(
        &mut self,
        window: &Context,
        button: PointerButton,
        settings: Settings,
    ) -> Result<()> {
        let Some((press, _)) = self.press.take_if(|(press, _)| press.button == button) else {
            return Ok(());
        };
        if press.is_click() && button == PointerButton::Primary {
            self.click(&press, settings)?;
        } else if matches!(press.drag, Drag::Rectangle | Drag::Lasso) {
            self.chooser.surround(window, self.document.clone(), self.sight()?, press, settings);
        }
        Ok(())
    }

    pub fn zoom(&mut self, pixel: DVec2, magnification: f64) -> Result<()> {
        let anchor = self.grip(pixel)?.unwrap_or_else(|| self.orbit.on_target_plane(pixel));
        self.orbit.zoom(anchor, magnification);
        Ok(())
    }

    /// Frames the selection, or with none, the model.
    pub fn frame(&mut self) {
        let selected = self.document.bounds_of(&self.chooser.selection);
        self.orbit.frame(selected.unwrap_or(self.document.bounds));
    }

    /// Drops one thing: the drag, else the measurement, else the selection.
    pub fn escape(&mut self) {
        if self.press.take().is_none() && self.ruler.ends.drain(..).len() == 0 {
            self.chooser.clear();
        }
    }

    /// Finds what is under the pointer, which is `None` when it is off the canvas.
    pub fn hover(&mut self, pointer: Option<DVec2>, settings: Settings) -> Result<()> {
        let is_dragging = self.press.as_ref().is_some_and(|(press, _)| !press.is_click());
        let pointer = pointer.filter(|_| !is_dragging);
        self.ruler.candidate = match pointer {
            Some(pixel) if settings.tool == Tool::Measure => self.snap(pixel)?,
            _ => None,
        };
        let question = pointer.map(|pixel| self.question(pixel, settings)).transpose()?;
        self.probe.update(question, &self.document, &mut self.renderer.picker)
    }

    fn click(&mut self, press: &Press, settings: Settings) -> Result<()> {
        if settings.tool == Tool::Measure {
            self.snap(press.start)?.into_iter().for_each(|end| self.ruler.place(end));
            return Ok(());
        }
        let question = self.question(press.start, settings)?;
        let front = question.hit(&self.document, &mut self.renderer.picker)?;
        self.chooser.click(&self.document, question, front, press.combine, settings.primitives);
        Ok(())
    }

    fn question(&self, pixel: DVec2, settings: Settings) -> Result<Question> {
        let Settings { radius, method, .. } = settings;
        Ok(Question { sight: self.sight()?, pixel, radius, method })
    }

    fn snap(&self, pixel: DVec2) -> Result<Option<Snap>> {
        let sight = self.sight()?;
        let query = sight.shot.view.snap_at(pixel.to_array()).with_filter(sight.filter());
        Ok(self.document.model.scene().snap(&query))
    }

    /// The point of the model that the camera's moves keep under the pointer.
    fn grip(&self, pixel: DVec2) -> Result<Option<DVec3>> {
        let hit = self.document.model.scene().pick(&self.sight()?.query(pixel, GRIP_RADIUS));
        Ok(hit.map(|hit| hit.position.into()))
    }
}
