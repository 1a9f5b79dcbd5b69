//! Most tests use a strip of things: each hundred pixels along x is one, and x < 100 is background.

mod buttons;
mod drags;
mod late;
mod random;
mod scenes;

use super::{Event, EventKind, Pointers};

type Strip = Pointers<u64>;
type Story = Vec<(EventKind, u64)>;

const MOUSE: u64 = 0;

fn strip() -> Strip {
    Pointers::by_key(|&thing| thing)
}

fn thing_at(pixel: [f64; 2]) -> Option<u64> {
    (pixel[0] >= 100.0).then_some(pixel[0] as u64 / 100)
}

/// Answers every probe at once.
fn events(pointers: &mut Strip) -> Vec<Event<u64>> {
    while let Some(probe) = pointers.next_probe() {
        pointers.answer(probe, thing_at(probe.pixel()));
    }
    pointers.poll(|_| true)
}

/// Each event's kind and thing, where 0 is the background.
fn told(events: &[Event<u64>]) -> Story {
    events.iter().map(|event| (event.kind, event.hit.unwrap_or(0))).collect()
}

fn story(pointers: &mut Strip) -> Story {
    told(&events(pointers))
}

fn click(pointers: &mut Strip, pointer: u64, x: f64, seconds: f64) {
    pointers.press(pointer, [x, 0.0], 0, seconds);
    pointers.release(pointer, [x, 0.0], 0);
}
