//! The state machine of one pointer: from samples whose hits are known to events.

use std::fmt;
use std::panic::AssertUnwindSafe;

use glam::DVec2;

use super::queue::{Action, Answer, Sample};
use super::{Event, EventKind};

type Same<H> = dyn Fn(&H, &H) -> bool + Send + Sync;

/// Which hits are on one thing.
pub(super) enum Grouping<H> {
    Key(fn(&H) -> u64),
    Same(AssertUnwindSafe<Box<Same<H>>>),
}

impl<H> fmt::Debug for Grouping<H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grouping").finish_non_exhaustive()
    }
}

/// The settings, and the one thing that pointers share.
#[derive(Debug)]
pub(super) struct Rules<H> {
    pub grouping: Grouping<H>,
    pub reports_moves: bool,
    pub double_click_seconds: f64,
    pub double_click_pixels: f64,
    /// Shared because each tap of a double tap is a new pointer.
    pub last_click: Option<Press<H>>,
}

impl<H> Rules<H> {
    fn same(&self, a: &Option<H>, b: &Option<H>) -> bool {
        match (a, b, &self.grouping) {
            (Some(a), Some(b), Grouping::Key(key)) => key(a) == key(b),
            (Some(a), Some(b), Grouping::Same(same)) => same.0(a, b),
            _ => a.is_none() && b.is_none(),
        }
    }

    fn is_double(&self, first: &Press<H>, second: &Press<H>) -> bool {
        first.button == second.button
            && self.same(&first.hit, &second.hit)
            && first.pixel.distance(second.pixel) <= self.double_click_pixels
            && (0.0..=self.double_click_seconds).contains(&(second.seconds - first.seconds))
    }
}

#[derive(Debug)]
pub(super) struct Press<H> {
    button: u32,
    pixel: DVec2,
    seconds: f64,
    drag_threshold: f64,
    hit: Option<H>,
    /// False if the answer was lost, so that no hit does not mean the background.
    is_known: bool,
    has_strayed: bool,
    is_second: bool,
}

impl<H> Press<H> {
    fn is_drag(&self) -> bool {
        self.has_strayed && self.hit.is_some()
    }
}

#[derive(Debug)]
pub(super) struct Gesture<H> {
    pointer: u64,
    pixel: DVec2,
    pub hover: Option<H>,
    presses: Vec<Press<H>>,
    has_left: bool,
}

impl<H: Clone> Gesture<H> {
    pub fn new(pointer: u64, pixel: DVec2) -> Self {
        Self { pointer, pixel, hover: None, presses: Vec::new(), has_left: false }
    }

    pub fn is_dragging(&self) -> bool {
        self.presses.iter().any(Press::is_drag)
    }

    pub fn is_idle(&self) -> bool {
        self.hover.is_none() && self.presses.is_empty()
    }

    pub fn apply(&mut self, sample: Sample<H>, rules: &mut Rules<H>, events: &mut Vec<Event<H>>) {
        let seen = if let Answer::Given(hit) = sample.answer { Some(hit) } else { None };
        self.has_left = matches!(sample.action, Action::Leave | Action::Cancel);
        if !self.has_left {
            self.travel(sample.pixel, events);
        }
        self.look(&seen, rules, events);
        match sample.action {
            Action::Move if rules.reports_moves && sample.has_moved && !self.is_dragging() => {
                return events.extend(seen.map(|hit| self.event(EventKind::Move, None, hit)));
            }
            Action::Move | Action::Leave => return,
            Action::Press { button, seconds, drag_threshold } => {
                self.press((button, seconds, drag_threshold), &seen, rules, events);
            }
            Action::Release { button } => self.release(button, &seen, rules, events),
            Action::Cancel => self.cancel(|_| true, events),
        }
        // A drag that has just ended lets go of the hover.
        self.look(&seen, rules, events);
    }

    /// Ends all that concerns an object which is gone.
    pub fn retain(&mut self, exists: &mut impl FnMut(&H) -> bool, events: &mut Vec<Event<H>>) {
        self.cancel(|press| press.hit.as_ref().is_some_and(|hit| !exists(hit)), events);
        let has_left = self.has_left && !self.is_dragging();
        if let Some(hit) = self.hover.take_if(|hit| has_left || !exists(hit)) {
            events.push(self.event(EventKind::Leave, None, Some(hit)));
        }
    }

    fn travel(&mut self, pixel: DVec2, events: &mut Vec<Event<H>>) {
        if std::mem::replace(&mut self.pixel, pixel) == pixel {
            return;
        }
        for at in 0..self.presses.len() {
            let press = &mut self.presses[at];
            let was_drag = press.is_drag();
            press.has_strayed |= press.pixel.distance(pixel) > press.drag_threshold;
            let press = &self.presses[at];
            if press.is_drag() && !was_drag {
                let start = self.about(EventKind::DragStart, press);
                events.push(Event { pixel: press.pixel.into(), ..start });
            }
            if press.is_drag() {
                events.push(self.about(EventKind::Drag, press));
            }
        }
    }

    fn look(&mut self, seen: &Option<Option<H>>, rules: &Rules<H>, events: &mut Vec<Event<H>>) {
        let hit = match seen {
            _ if self.is_dragging() => return,
            _ if self.has_left => None,
            Some(hit) => hit.clone(),
            None => return,
        };
        let former = std::mem::replace(&mut self.hover, hit);
        if !rules.same(&former, &self.hover) {
            let changes = [(EventKind::Leave, former), (EventKind::Enter, self.hover.clone())];
            let changes = changes.into_iter().filter(|(_, hit)| hit.is_some());
            events.extend(changes.map(|(kind, hit)| self.event(kind, None, hit)));
        }
    }

    fn press(
        &mut self,
        (button, seconds, drag_threshold): (u32, f64, f64),
        seen: &Option<Option<H>>,
        rules: &mut Rules<H>,
        events: &mut Vec<Event<H>>,
    ) {
        // Its release never came, as when that happened over another window.
        self.cancel(|press| press.button == button, events);
        self.look(seen, rules, events);
        let mut press = Press {
            button,
            pixel: self.pixel,
            seconds,
            drag_threshold,
            hit: seen.clone().flatten(),
            is_known: seen.is_some(),
            has_strayed: false,
            is_second: false,
        };
        press.is_second =
            rules.last_click.take().is_some_and(|last| rules.is_double(&last, &press));
        events.push(self.about(EventKind::Down, &press));
        self.presses.push(press);
    }

    fn release(
        &mut self,
        button: u32,
        seen: &Option<Option<H>>,
        rules: &mut Rules<H>,
        events: &mut Vec<Event<H>>,
    ) {
        let Some(at) = self.presses.iter().position(|press| press.button == button) else { return };
        let press = self.presses.remove(at);
        if press.is_drag() {
            events.push(self.about(EventKind::DragEnd, &press));
        }
        events.push(self.about(EventKind::Up, &press));
        let on_target = seen.as_ref().is_some_and(|hit| rules.same(hit, &press.hit));
        if on_target && press.is_known && !press.has_strayed {
            events.push(self.about(EventKind::Click, &press));
            if press.is_second {
                events.push(self.about(EventKind::DoubleClick, &press));
            } else {
                rules.last_click = Some(press);
            }
        }
    }

    fn cancel(&mut self, mut which: impl FnMut(&Press<H>) -> bool, events: &mut Vec<Event<H>>) {
        let ended: Vec<_> = self.presses.extract_if(.., |press| which(press)).collect();
        for press in ended {
            let kinds = press.is_drag().then_some(EventKind::DragEnd).into_iter();
            let kinds = kinds.chain([EventKind::Cancel]);
            events.extend(kinds.map(|kind| Event { cancelled: true, ..self.about(kind, &press) }));
        }
    }

    fn about(&self, kind: EventKind, press: &Press<H>) -> Event<H> {
        self.event(kind, Some(press.button), press.hit.clone())
    }

    fn event(&self, kind: EventKind, button: Option<u32>, hit: Option<H>) -> Event<H> {
        let (pointer, pixel) = (self.pointer, self.pixel.into());
        Event { kind, pointer, button, pixel, hit, cancelled: false }
    }
}
