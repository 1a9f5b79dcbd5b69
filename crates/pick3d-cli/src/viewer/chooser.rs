//! The selection, as clicks and areas change it.

use std::collections::{HashSet, VecDeque};
use std::time::{Duration, Instant};

use anyhow::Result;
use eframe::egui::Context;
use pick3d::{Combine, Hit, Kind, Selection};

use super::document::Document;
use super::job::Job;
use super::press::{Press, SLOP};
use super::probe::Question;
use super::settings::{Level, Settings};
use super::shown::Shown;
use super::sight::Sight;

#[derive(Default)]
pub struct Chooser {
    pub selection: Selection,
    /// Counts the changes, which is cheaper than comparing large selections.
    pub revision: u64,
    /// How long the latest change took to find, if it was an area.
    pub area_time: Option<Duration>,
    /// An area may take long, and whatever is asked meanwhile waits its turn.
    changes: VecDeque<Job<Change>>,
    stack: Option<Stack>,
}

struct Change {
    combine: Combine,
    selection: Selection,
    area_time: Option<Duration>,
}

/// What lay under the last plain click, front to back.
struct Stack {
    question: Question,
    hits: Vec<Hit>,
    place: usize,
}

impl Chooser {
    /// Applies `front`, or for a plain click that repeats the last, what lies behind that one's.
    pub fn click(
        &mut self,
        document: &Document,
        question: Question,
        front: Option<Hit>,
        combine: Combine,
        level: Level,
    ) {
        let shown = question.sight.shown.clone();
        self.stack = match self.stack.take() {
            _ if combine != Combine::Replace => None,
            Some(stack) if stack.is_asked_again(&question) => {
                Some(Stack { place: (stack.place + 1) % stack.hits.len(), ..stack })
            }
            _ => front.map(|front| Stack::new(question, front, level)),
        };
        let mut selection = Selection::new();
        if let Some(hit) = self.clicked().map(|(hit, ..)| hit).or(front) {
            let object = document.model.id(hit.tag);
            match part_of(&hit, level) {
                Some(part) => selection.insert_part(object, part),
                None => selection.insert(object),
            };
        }
        let selection = in_primitives(&shown, selection, level);
        self.changes.push_back(Job::done(Change { combine, selection, area_time: None }));
    }

    /// Applies objects that were chosen off the canvas.
    pub fn apply(&mut self, combine: Combine, selection: Selection) {
        self.stack = None;
        self.changes.push_back(Job::done(Change { combine, selection, area_time: None }));
    }

    /// Applies what a rectangle or a lasso surrounds.
    pub fn surround(&mut self, window: &Context, sight: Sight, press: Press, settings: Settings) {
        self.stack = None;
        self.changes.push_back(Job::start(window, move || {
            let start = Instant::now();
            let area = press.area(&sight.shot.view)?.with_filter(sight.filter());
            let area = if settings.enclosed { area.enclosed() } else { area };
            let area = if settings.visible { area.visible() } else { area };
            let selection = match settings.level {
                Level::Objects => sight.shown.scene.select(&area),
                Level::Faces => sight.shown.scene.select_features(&area),
                Level::Primitives => sight.shown.scene.select_primitives(&area),
            };
            let selection = in_primitives(&sight.shown, selection, settings.level);
            Ok(Change { combine: press.combine, selection, area_time: Some(start.elapsed()) })
        }));
    }

    pub fn clear(&mut self) {
        *self = Self { revision: self.revision + 1, ..Self::default() };
    }

    /// Takes in the changes that are ready.
    pub fn update(&mut self) -> Result<()> {
        while let Some(change) = self.changes.front().and_then(Job::finish) {
            self.changes.pop_front();
            let change = change?;
            self.selection.combine(change.combine, &change.selection);
            self.area_time = change.area_time;
            self.revision += 1;
        }
        Ok(())
    }

    pub fn is_busy(&self) -> bool {
        !self.changes.is_empty()
    }

    /// What the last plain click chose, its place from 1, and how many lay under the pointer.
    pub fn clicked(&self) -> Option<(Hit, usize, usize)> {
        self.stack
            .as_ref()
            .map(|stack| (stack.hits[stack.place], stack.place + 1, stack.hits.len()))
    }
}

fn part_of(hit: &Hit, level: Level) -> Option<u32> {
    match level {
        Level::Objects => None,
        Level::Faces => hit.feature,
        Level::Primitives => hit.primitive,
    }
}

/// A selection of faces is kept as their primitives, which is what is drawn and reported.
fn in_primitives(shown: &Shown, selection: Selection, level: Level) -> Selection {
    if level != Level::Faces {
        return selection;
    }
    let mut primitives: Selection =
        selection.objects().filter(|&it| selection.is_whole(it)).collect();
    for object in selection.objects() {
        let faces: Vec<_> = selection.parts(object).collect();
        shown.primitives_of(object, &faces).for_each(|it| primitives.insert_part(object, it));
    }
    primitives
}

impl Stack {
    fn new(question: Question, front: Hit, level: Level) -> Self {
        // A triangle that only the radius reaches is beside the pointer, not behind it.
        let behind = question.all_hits().into_iter();
        let behind = behind.filter(|hit| hit.kind != Kind::Triangle || hit.pixel_distance == 0.0);
        let mut seen = HashSet::new();
        let hits = std::iter::once(front)
            .chain(behind)
            .filter(|hit| seen.insert((hit.tag, part_of(hit, level))));
        Self { hits: hits.collect(), question, place: 0 }
    }

    fn is_asked_again(&self, question: &Question) -> bool {
        let pixel = self.question.pixel;
        pixel.distance(question.pixel) <= SLOP
            && self.question == Question { pixel, ..question.clone() }
    }
}
