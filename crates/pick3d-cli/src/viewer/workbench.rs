//! One open model, and all that the user has done with it.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use eframe::egui::{Context, Modifiers, PointerButton};
use glam::{DVec2, DVec3};
use pick3d::{Clip, Combine, Curves, Event, EventKind, Hit, Pointers, Snap, SnapKind};

use super::chooser::Chooser;
use super::document::Document;
use super::orbit::Orbit;
use super::press::{Drag, Press, SLOP};
use super::probe::{Finding, Prober, Question};
use super::render::Renderer;
use super::ruler::Ruler;
use super::section::Section;
use super::settings::{Level, Settings, Tool};
use super::shown::{Showing, Shown};
use super::sight::Sight;

/// In points: wide enough to take hold of a line, or of a sparse cloud.
const GRIP_RADIUS: f64 = 8.0;
const MOUSE: u64 = 0;

pub struct Workbench {
    pub document: Arc<Document>,
    pub renderer: Renderer,
    pub orbit: Orbit,
    pub section: Section,
    pub chooser: Chooser,
    pub ruler: Ruler,
    /// By object number.
    pub hidden: BTreeSet<u32>,
    /// The rows of the tree whose children are not listed.
    pub folded: BTreeSet<usize>,
    shown: Arc<Shown>,
    pointers: Pointers<Finding>,
    prober: Prober,
    press: Option<Press>,
}

impl Workbench {
    pub fn new(document: Arc<Document>, renderer: Renderer, orbit: Orbit) -> Result<Self> {
        Ok(Self {
            shown: Shown::new(&document, Showing::default())?.into(),
            hidden: BTreeSet::new(),
            folded: BTreeSet::new(),
            document,
            renderer,
            orbit,
            section: Section::across(orbit.up),
            chooser: Chooser::default(),
            ruler: Ruler::default(),
            // The whole canvas is one thing: a drag may start on the background, and a click may
            // slip off a thin line.
            pointers: Pointers::by_key(|_| 0).with_drag_threshold(SLOP),
            prober: Prober::default(),
            press: None,
        })
    }

    pub fn sight(&self) -> Result<Sight> {
        let planes = self.planes();
        let clip = (!planes.is_empty()).then(|| Clip::intersection(planes)).transpose()?;
        Ok(Sight { shot: self.orbit.shot()?, shown: self.shown.clone(), clip })
    }

    fn planes(&self) -> Vec<[f64; 4]> {
        let section = self.section.plane(self.document.bounds).map(Into::into);
        self.document.clip.iter().copied().chain(section).collect()
    }

    /// Brings the shown scene up to date.
    pub fn refresh(&mut self, settings: Settings) -> Result<()> {
        let filled = if settings.fill { self.planes() } else { Vec::new() };
        let (has_faces, known) = (settings.level == Level::Faces, &self.shown.showing);
        if (&self.hidden, &filled, has_faces) != (&known.hidden, &known.filled, known.has_faces) {
            let showing = Showing { hidden: self.hidden.clone(), filled, has_faces };
            self.shown = Shown::new(&self.document, showing)?.into();
            self.renderer.picker.set_caps(self.shown.caps.clone());
        }
        Ok(())
    }

    pub fn hide(&mut self) {
        self.hidden.extend(self.chooser.selection.objects().map(|id| id.index()));
        self.chooser.clear();
    }

    pub fn isolate(&mut self) {
        let Self { document, chooser: Chooser { selection, .. }, .. } = self;
        if !selection.is_empty() {
            let others = document.model.scene().iter().filter(|it| !selection.contains(it.0));
            self.hidden = others.map(|it| it.0.index()).collect();
        }
    }

    /// A second button is ignored while the first is down.
    pub fn button_down(
        &mut self,
        window: &Context,
        pixel: DVec2,
        button: PointerButton,
        keys: Modifiers,
        settings: Settings,
    ) -> Result<()> {
        if self.press.is_some() {
            return Ok(());
        }
        let grip = self.grip(pixel)?.unwrap_or(self.orbit.target);
        self.press = Some(Press::new(pixel, grip, button, keys, settings.tool));
        let seconds = window.input(|input| input.time);
        self.pointers.press(MOUSE, pixel.to_array(), button as u32, seconds);
        self.dispatch(window, settings)
    }

    /// A press follows each move. A hover needs only the last of a frame, which [`Self::hover`] gets.
    pub fn pointer_moved(
        &mut self,
        window: &Context,
        pixel: DVec2,
        settings: Settings,
    ) -> Result<()> {
        if self.press.is_none() {
            return Ok(());
        }
        self.pointers.move_to(MOUSE, pixel.to_array());
        self.dispatch(window, settings)
    }

    pub fn button_up(
        &mut self,
        window: &Context,
        pixel: DVec2,
        button: PointerButton,
        settings: Settings,
    ) -> Result<()> {
        if self.press.as_ref().is_none_or(|press| press.button != button) {
            return Ok(());
        }
        self.pointers.release(MOUSE, pixel.to_array(), button as u32);
        let outcome = self.dispatch(window, settings);
        self.press = None;
        outcome
    }

    /// Ends the press with no click and no selection. Returns whether there was one.
    pub fn cancel_press(&mut self) -> bool {
        self.press.take().inspect(|_| self.pointers.cancel(MOUSE)).is_some()
    }

    pub fn dragged(&self) -> Option<&Press> {
        self.press.as_ref().filter(|press| press.is_dragged())
    }

    /// What is under the pointer, unless that is off the canvas or drags.
    pub fn hovered(&self) -> Option<&Finding> {
        self.pointers.hovered(MOUSE).filter(|_| self.dragged().is_none())
    }

    pub fn hovered_hit(&self) -> Option<Hit> {
        self.hovered()?.hit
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
        if !self.cancel_press() && self.ruler.ends.drain(..).len() == 0 {
            self.chooser.clear();
        }
    }

    /// Finds what is under the pointer, which is `None` when it is off the canvas.
    pub fn hover(
        &mut self,
        window: &Context,
        pointer: Option<DVec2>,
        settings: Settings,
    ) -> Result<()> {
        self.refresh(settings)?;
        (self.ruler.candidate, self.ruler.curve) = (None, None);
        if let Some(pixel) = pointer.filter(|_| self.dragged().is_none()) {
            if settings.tool == Tool::Measure {
                self.ruler.candidate = self.snap(pixel, settings)?;
            }
            if settings.level == Level::Faces || (settings.tool == Tool::Measure && settings.curves)
            {
                self.find_curve(pixel)?;
            }
        }
        match pointer {
            Some(pixel) => self.pointers.move_to(MOUSE, pixel.to_array()),
            None => self.pointers.leave(MOUSE),
        }
        self.dispatch(window, settings)
    }

    /// Answers the probes and acts on the events, as far as the answers have come.
    fn dispatch(&mut self, window: &Context, settings: Settings) -> Result<()> {
        self.refresh(settings)?;
        // A press waits for the GPU, so that a key that follows a click finds the click done.
        let may_lag = self.press.is_none();
        self.prober.collect(&mut self.pointers, &mut self.renderer.picker)?;
        loop {
            // Polling comes first, because the moves of a drag then cost no picks.
            for event in self.pointers.poll(|_| true) {
                self.react(window, event, settings)?;
            }
            if may_lag && self.prober.is_waiting() {
                window.request_repaint();
                return Ok(());
            }
            let (sight, Settings { radius, method, .. }) = (self.sight()?, settings);
            let Some(probe) = self.pointers.next_probe() else { return Ok(()) };
            let asked = (probe, Question { sight, pixel: probe.pixel().into(), radius, method });
            self.prober.answer(&mut self.pointers, asked, may_lag, &mut self.renderer.picker)?;
        }
    }

    fn react(&mut self, window: &Context, event: Event<Finding>, settings: Settings) -> Result<()> {
        let (Some(press), Some(finding)) = (&mut self.press, event.hit) else { return Ok(()) };
        match (event.kind, press.drag) {
            (EventKind::Click, _) if press.button == PointerButton::Primary => {
                let combine = press.combine;
                self.click(finding, combine, settings)?;
            }
            (EventKind::Drag, drag) => {
                let step = press.drag_to(event.pixel.into());
                match drag {
                    Drag::Turn => self.orbit.turn(press.grip, step),
                    Drag::Pan => self.orbit.pan(press.grip, step),
                    Drag::Rectangle | Drag::Lasso => {}
                }
            }
            (EventKind::DragEnd, Drag::Rectangle | Drag::Lasso) if !event.cancelled => {
                let press = press.clone();
                self.chooser.surround(window, self.sight()?, press, settings);
            }
            _ => {}
        }
        Ok(())
    }

    fn click(&mut self, finding: Finding, combine: Combine, settings: Settings) -> Result<()> {
        let Finding { question, hit, .. } = finding;
        if settings.tool == Tool::Measure {
            self.snap(question.pixel, settings)?.into_iter().for_each(|end| self.ruler.place(end));
        } else {
            self.chooser.click(&self.document, question, hit, combine, settings.level);
        }
        Ok(())
    }

    fn snap(&self, pixel: DVec2, settings: Settings) -> Result<Option<Snap>> {
        let sight = self.sight()?;
        let query = sight.shot.view.snap_at(pixel.to_array()).with_curves(settings.curves);
        let query = match &self.ruler.ends[..] {
            [first] => query.with_from(first.position),
            _ => query,
        };
        Ok(self.shown.scene.snap(&query.with_filter(sight.filter())))
    }

    /// The curve that the ruler would snap to, or else the nearest one.
    fn find_curve(&mut self, pixel: DVec2) -> Result<()> {
        let (sight, scene) = (self.sight()?, &self.shown.scene);
        let query = sight.shot.view.snap_at(pixel.to_array()).with_curves(true);
        let nearest =
            || scene.snap(&query.with_kinds(&[SnapKind::Edge]).with_filter(sight.filter()));
        let snap = self.ruler.candidate.filter(|it| it.curve.is_some()).or_else(nearest);
        if let Some(Snap { object, curve: Some(curve), .. }) = snap {
            let curves = scene.curves(object, Curves::DEFAULT_ANGLE, &sight.filter())?;
            self.ruler.curve = Some((curve, curves.points(curve.number)));
        }
        Ok(())
    }

    /// The point of the model that the camera's moves keep under the pointer.
    fn grip(&self, pixel: DVec2) -> Result<Option<DVec3>> {
        let hit = self.shown.scene.pick(&self.sight()?.query(pixel, GRIP_RADIUS));
        Ok(hit.map(|hit| hit.position.into()))
    }
}
