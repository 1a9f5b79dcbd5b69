//! Pointer events: samples wait in a queue for their hits, then drive one gesture for each pointer.

mod drag;
mod event;
mod gesture;
mod queue;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::panic::AssertUnwindSafe;

use glam::DVec2;

pub use event::{Event, EventKind};
use gesture::{Gesture, Grouping, Rules};
pub use queue::Probe;
use queue::{Action, Answer, Queue};

use crate::math::vec2;
use crate::{Hit, Scene};

/// Turns pointer samples and hits into hovers, clicks and drags. It has no window and no clock.
///
/// Report each sample as it comes, and call [`Self::update`] once a frame. For hits that come late,
/// or are not a [`Hit`], use [`Self::next_probe`], [`Self::answer`] and [`Self::poll`] instead.
///
/// Pointers and buttons are the host's own numbers. A pixel that is not finite is outside the view.
#[derive(Debug)]
pub struct Pointers<H = Hit> {
    /// The latest pixel of each pointer that has not left.
    present: BTreeMap<u64, DVec2>,
    queue: Queue<H>,
    gestures: BTreeMap<u64, Gesture<H>>,
    rules: Rules<H>,
    drag_threshold: f64,
}

impl Pointers {
    /// Each object is a thing of its own.
    pub fn new() -> Self {
        Self::by_key(|hit| hit.object.serial)
    }

    /// The objects of one tag are one thing: moving between them neither leaves nor enters.
    pub fn by_tag() -> Self {
        Self::by_key(|hit| hit.tag)
    }

    /// Each [feature](crate::Geometry::with_features) of each object is a thing of its own.
    pub fn by_feature() -> Self {
        Self::by(|hit: &Hit| (hit.object, hit.feature))
    }

    /// Picks wherever that is needed, under still pointers too, and returns what has happened.
    pub fn update(
        &mut self,
        scene: &Scene,
        pick: impl FnMut([f64; 2]) -> Option<Hit>,
    ) -> Vec<Event> {
        self.update_with(pick, |hit| scene.get(hit.object).is_some())
    }
}

impl Default for Pointers {
    fn default() -> Self {
        Self::new()
    }
}

impl<H: Clone> Pointers<H> {
    /// For hits of any type, such as a selection buffer's ids. Hits with one key are one thing.
    pub fn by_key(key: fn(&H) -> u64) -> Self {
        Self::with_grouping(Grouping::Key(key))
    }

    /// The same with a closure, which may look a hit up in the host's own tables, and any kind of key.
    pub fn by<K: PartialEq>(key: impl Fn(&H) -> K + Send + Sync + 'static) -> Self {
        Self::with_grouping(Grouping::Same(AssertUnwindSafe(Box::new(move |a, b| {
            key(a) == key(b)
        }))))
    }

    fn with_grouping(grouping: Grouping<H>) -> Self {
        let rules = Rules {
            grouping,
            reports_moves: false,
            double_click_seconds: 0.5,
            double_click_pixels: 8.0,
            last_click: None,
        };
        let (present, gestures) = Default::default();
        Self { present, queue: Queue::new(), gestures, rules, drag_threshold: 4.0 }
    }

    /// How far a press may move and still be a click. The default is 4.
    #[must_use]
    pub fn with_drag_threshold(mut self, pixels: f64) -> Self {
        self.set_drag_threshold(pixels);
        self
    }

    /// The same for the presses that follow, so that a finger can get more room than a mouse.
    pub fn set_drag_threshold(&mut self, pixels: f64) {
        self.drag_threshold = pixels;
    }

    /// Also reports [`EventKind::Move`].
    #[must_use]
    pub fn with_moves(mut self, reports_moves: bool) -> Self {
        self.rules.reports_moves = reports_moves;
        self
    }

    /// How far apart the presses of a double click may be. The defaults are 0.5 and 8.
    #[must_use]
    pub fn with_double_click(mut self, seconds: f64, pixels: f64) -> Self {
        (self.rules.double_click_seconds, self.rules.double_click_pixels) = (seconds, pixels);
        self
    }

    /// A pointer moved.
    pub fn move_to(&mut self, pointer: u64, pixel: [impl Into<f64>; 2]) {
        self.push(pointer, vec2(pixel), Action::Move);
    }

    /// A button or a finger went down, at a time on any steady clock.
    pub fn press(&mut self, pointer: u64, pixel: [impl Into<f64>; 2], button: u32, seconds: f64) {
        let drag_threshold = self.drag_threshold;
        self.push(pointer, vec2(pixel), Action::Press { button, seconds, drag_threshold });
    }

    /// A button or a finger came up. A finger cannot hover, so call [`Self::leave`] next for one.
    pub fn release(&mut self, pointer: u64, pixel: [impl Into<f64>; 2], button: u32) {
        self.push(pointer, vec2(pixel), Action::Release { button });
    }

    /// A pointer is no longer over the view. Its hover ends, but a press or a drag goes on.
    pub fn leave(&mut self, pointer: u64) {
        self.depart(pointer, Action::Leave);
    }

    /// A touch was cancelled, or the window lost the pointer. All that it was doing ends.
    pub fn cancel(&mut self, pointer: u64) {
        self.depart(pointer, Action::Cancel);
    }

    /// The camera or the scene has changed: asks again what is under each pointer.
    pub fn refresh(&mut self) {
        for (&pointer, &pixel) in &self.present {
            if !self.queue.has_unasked(pointer) {
                self.queue.push(pointer, pixel, Action::Move, false);
            }
        }
    }

    /// The next pick to make. Each is returned once.
    pub fn next_probe(&mut self) -> Option<Probe> {
        self.queue.next_probe()
    }

    /// Gives the result of a probe, at any time and in any order. Give `None` if the pick failed.
    ///
    /// An answer that is no longer wanted is ignored. One is given up once 256 later probes are out.
    pub fn answer(&mut self, probe: Probe, hit: Option<H>) {
        self.queue.answer(probe, hit);
    }

    /// Like [`Pointers::update`], for hits of any type, such as snaps. `exists` is that of [`Self::poll`].
    pub fn update_with(
        &mut self,
        mut pick: impl FnMut([f64; 2]) -> Option<H>,
        exists: impl FnMut(&H) -> bool,
    ) -> Vec<Event<H>> {
        self.refresh();
        while let Some(probe) = self.next_probe() {
            self.answer(probe, pick(probe.pixel()));
        }
        self.poll(exists)
    }

    /// What has happened, in the order of the samples, up to the first that still waits for its hit.
    ///
    /// `exists` says whether a hit's object is still there. Nothing begins on one that is not, and
    /// what had begun on it ends.
    pub fn poll(&mut self, mut exists: impl FnMut(&H) -> bool) -> Vec<Event<H>> {
        let mut events = Vec::new();
        for gesture in self.gestures.values_mut() {
            gesture.retain(&mut exists, &mut events);
        }
        // A drag holds the hover, so its moves need not wait.
        while let Some(mut sample) = self.queue.pop(|sample| {
            let drags = self.gestures.get(&sample.pointer).is_some_and(Gesture::is_dragging);
            !(drags && sample.action == Action::Move)
        }) {
            if let Answer::Given(Some(hit)) = &sample.answer
                && !exists(hit)
            {
                sample.answer = Answer::Waived;
            }
            let (pointer, pixel) = (sample.pointer, sample.pixel);
            let gesture = self.gestures.entry(pointer).or_insert(Gesture::new(pointer, pixel));
            gesture.apply(sample, &mut self.rules, &mut events);
        }
        self.gestures.retain(|_, gesture| !gesture.is_idle());
        events
    }

    /// The latest hit on the thing that a pointer has entered.
    pub fn hovered(&self, pointer: u64) -> Option<&H> {
        self.gestures.get(&pointer)?.hover.as_ref()
    }

    fn push(&mut self, pointer: u64, pixel: DVec2, action: Action) {
        if pixel.is_finite() {
            self.present.insert(pointer, pixel);
            self.queue.push(pointer, pixel, action, true);
        } else if matches!(action, Action::Release { .. }) {
            self.cancel(pointer);
        } else {
            self.leave(pointer);
        }
    }

    fn depart(&mut self, pointer: u64, action: Action) {
        let pixel = self.present.remove(&pointer).unwrap_or_default();
        self.queue.push(pointer, pixel, action, false);
    }
}
