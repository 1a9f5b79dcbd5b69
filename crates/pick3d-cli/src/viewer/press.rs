//! What a press on the canvas is for, and the outline that its drag draws.

use eframe::egui::{Modifiers, PointerButton};
use glam::{DVec2, DVec3};
use pick3d::{Area, Combine, View};

use super::settings::Tool;

/// A press that strays no further than this, in points, is a click.
pub const SLOP: f64 = 4.0;

/// What a drag does.
#[derive(Clone, Copy, PartialEq)]
pub enum Drag {
    Turn,
    Pan,
    Rectangle,
    Lasso,
}

/// A button that is down.
#[derive(Clone)]
pub struct Press {
    pub button: PointerButton,
    pub drag: Drag,
    pub combine: Combine,
    /// The point of the model that it holds.
    pub grip: DVec3,
    start: DVec2,
    /// Where it has been dragged.
    path: Vec<DVec2>,
}

impl Press {
    pub fn new(
        start: DVec2,
        grip: DVec3,
        button: PointerButton,
        keys: Modifiers,
        tool: Tool,
    ) -> Self {
        let drag = match (button, tool) {
            (PointerButton::Primary, Tool::Rectangle) => Drag::Rectangle,
            (PointerButton::Primary, Tool::Lasso) => Drag::Lasso,
            (PointerButton::Primary | PointerButton::Secondary, _) if !keys.shift => Drag::Turn,
            _ => Drag::Pan,
        };
        Self { button, drag, combine: combine_of(keys), grip, start, path: Vec::new() }
    }

    pub fn is_dragged(&self) -> bool {
        !self.path.is_empty()
    }

    /// Returns the step that the drag makes.
    pub fn drag_to(&mut self, pixel: DVec2) -> DVec2 {
        let step = pixel - self.end();
        self.path.push(pixel);
        step
    }

    /// The closed outline of a rectangle or a lasso; empty for anything else.
    pub fn outline(&self) -> Vec<DVec2> {
        let (start, end) = (self.start, self.end());
        match self.drag {
            _ if !self.is_dragged() => Vec::new(),
            Drag::Rectangle => vec![start, start.with_x(end.x), end, start.with_y(end.y)],
            Drag::Lasso => {
                let stride = self.path.len().div_ceil(Area::MAX_OUTLINE_POINTS - 1);
                std::iter::once(start).chain(self.path.iter().copied().step_by(stride)).collect()
            }
            Drag::Turn | Drag::Pan => Vec::new(),
        }
    }

    /// What a rectangle or a lasso surrounds.
    pub fn area<'a>(&self, view: &'a View) -> Result<Area<'a>, pick3d::Error> {
        match self.drag {
            Drag::Rectangle => view.rectangle(self.start.to_array(), self.end().to_array()),
            _ => view.lasso(&self.outline().iter().map(DVec2::to_array).collect::<Vec<_>>()),
        }
    }

    fn end(&self) -> DVec2 {
        self.path.last().copied().unwrap_or(self.start)
    }
}

pub fn combine_of(keys: Modifiers) -> Combine {
    match (keys.shift, keys.command) {
        _ if keys.alt => Combine::Subtract,
        (true, true) => Combine::Subtract,
        (true, false) => Combine::Add,
        (false, true) => Combine::Toggle,
        (false, false) => Combine::Replace,
    }
}
