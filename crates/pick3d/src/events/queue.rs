//! Holds pointer samples until their hits arrive, so that late answers give events in order.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::DVec2;

/// An answer is taken for lost once this many later probes are out.
pub(super) const MAX_IN_FLIGHT: u64 = 256;

/// A pick that [`Pointers`](crate::Pointers) needs. Hand it back with the answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    queue: u64,
    serial: u64,
    pointer: u64,
    pixel: DVec2,
}

impl Probe {
    /// Where to pick.
    pub fn pixel(&self) -> [f64; 2] {
        self.pixel.into()
    }

    /// Which pointer asks, should a finger get a wider radius than a mouse.
    pub fn pointer(&self) -> u64 {
        self.pointer
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    Move,
    Press { button: u32, seconds: f64, drag_threshold: f64 },
    Release { button: u32 },
    Leave,
    Cancel,
}

#[derive(Debug)]
pub(super) struct Sample<H> {
    pub pointer: u64,
    pub pixel: DVec2,
    pub action: Action,
    /// False where a still pointer asks again.
    pub has_moved: bool,
    pub answer: Answer<H>,
}

#[derive(Debug)]
pub(super) enum Answer<H> {
    Unasked,
    Awaited(u64),
    Given(Option<H>),
    /// Not needed, or lost.
    Waived,
}

#[derive(Debug)]
pub(super) struct Queue<H> {
    id: u64,
    samples: VecDeque<Sample<H>>,
    /// No sample before this position is unasked.
    cursor: usize,
    asked: u64,
}

impl<H> Queue<H> {
    pub fn new() -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        Self { id, samples: VecDeque::new(), cursor: 0, asked: 0 }
    }

    pub fn push(&mut self, pointer: u64, pixel: DVec2, action: Action, mut has_moved: bool) {
        // Only the latest of a run of moves is worth a pick. The others still count towards a drag.
        let mut unasked = self.samples.range_mut(self.cursor..);
        if let Some(last) = unasked.rfind(|sample| sample.pointer == pointer)
            && last.action == Action::Move
        {
            (last.answer, has_moved) = (Answer::Waived, has_moved || last.has_moved);
        }
        let needs_hit = !matches!(action, Action::Leave | Action::Cancel);
        let answer = if needs_hit { Answer::Unasked } else { Answer::Waived };
        self.samples.push_back(Sample { pointer, pixel, action, has_moved, answer });
    }

    pub fn has_unasked(&self, pointer: u64) -> bool {
        self.samples.range(self.cursor..).any(|sample| sample.pointer == pointer)
    }

    pub fn next_probe(&mut self) -> Option<Probe> {
        loop {
            let Sample { pointer, pixel, answer, .. } = self.samples.get_mut(self.cursor)?;
            self.cursor += 1;
            if matches!(answer, Answer::Unasked) {
                self.asked += 1;
                *answer = Answer::Awaited(self.asked);
                let (pointer, pixel) = (*pointer, *pixel);
                return Some(Probe { queue: self.id, serial: self.asked, pointer, pixel });
            }
        }
    }

    pub fn answer(&mut self, probe: Probe, hit: Option<H>) {
        let mut latest_first = self.samples.range_mut(..self.cursor).rev();
        let found = latest_first.find(
            |sample| matches!(sample.answer, Answer::Awaited(serial) if serial == probe.serial),
        );
        let Some(sample) = found.filter(|_| probe.queue == self.id) else { return };
        sample.answer = Answer::Given(hit);
        // The hover that an earlier move still waits for is out of date now.
        for earlier in latest_first.filter(|sample| sample.pointer == probe.pointer) {
            match (earlier.action, &earlier.answer) {
                (_, Answer::Given(_)) => break,
                (Action::Move, _) => earlier.answer = Answer::Waived,
                _ => {}
            }
        }
    }

    /// The oldest sample, unless it waits for a hit that it `needs`.
    pub fn pop(&mut self, needs: impl FnOnce(&Sample<H>) -> bool) -> Option<Sample<H>> {
        let oldest = self.samples.front()?;
        let waits = match oldest.answer {
            Answer::Unasked => true,
            Answer::Awaited(serial) => self.asked - serial < MAX_IN_FLIGHT,
            Answer::Given(_) | Answer::Waived => false,
        };
        if waits && needs(oldest) {
            return None;
        }
        self.cursor = self.cursor.saturating_sub(1);
        self.samples.pop_front()
    }
}
