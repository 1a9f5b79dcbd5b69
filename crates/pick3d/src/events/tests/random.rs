//! What holds for any input at all.

use std::collections::HashMap;

use fastrand::Rng;

use super::EventKind::*;
use super::*;

/// Runs random samples, with answers delayed and shuffled by `lateness`, then cancels every pointer.
fn run(seed: u64, lateness: u8, removes: bool) -> Vec<Event<u64>> {
    let (mut input, mut delay) = (Rng::with_seed(seed), Rng::with_seed(!seed));
    let (mut pointers, mut in_flight, mut all) = (strip(), Vec::new(), Vec::new());
    let (mut pixels, mut removed) = ([[150.0, 0.0]; 2], 0);
    for step in 0..300 {
        let (pointer, button) = (input.u64(..2), input.u32(..5) / 4);
        let pixel = &mut pixels[pointer as usize];
        if input.u8(..6) == 0 {
            pixel[0] = input.f64() * 400.0;
        }
        match input.u8(..16) {
            0 => pointers.cancel(pointer),
            1 => pointers.leave(pointer),
            2 if removes => removed = input.u64(..4),
            3..8 => pointers.press(pointer, *pixel, button, f64::from(step) * 0.05),
            8..13 => pointers.release(pointer, *pixel, button),
            _ => pointers.move_to(pointer, *pixel),
        }
        in_flight.extend(std::iter::from_fn(|| pointers.next_probe()));
        for probe in in_flight.extract_if(.., |_| delay.u8(..=lateness) == 0) {
            pointers.answer(probe, thing_at(probe.pixel()));
        }
        all.extend(pointers.poll(|&thing| thing != removed));
    }
    in_flight.into_iter().for_each(|probe| pointers.answer(probe, thing_at(probe.pixel())));
    (0..2).for_each(|pointer| pointers.cancel(pointer));
    all.extend(events(&mut pointers));
    all
}

#[test]
fn whatever_begins_ends_once_on_the_same_thing() {
    for seed in 0..200 {
        let mut open = HashMap::new();
        for Event { kind, pointer, button, hit, .. } in run(seed, seed as u8 % 8, true) {
            let key = |began: EventKind| (began, pointer, button);
            match kind {
                Enter | Down | DragStart => assert_eq!(open.insert(key(kind), hit), None, "{seed}"),
                Leave => assert_eq!(open.remove(&key(Enter)), Some(hit), "{seed}"),
                Up | Cancel => assert_eq!(open.remove(&key(Down)), Some(hit), "{seed}"),
                DragEnd => assert_eq!(open.remove(&key(DragStart)), Some(hit), "{seed}"),
                Drag => assert_eq!(open.get(&key(DragStart)), Some(&hit), "{seed}"),
                Click | DoubleClick => assert_eq!(open.get(&key(Down)), None, "{seed}"),
                Move => panic!("{seed}: no move was asked for"),
            }
        }
        assert_eq!(open, HashMap::new(), "{seed}");
    }
}

#[test]
fn lateness_changes_no_press_click_or_drag() {
    let mut kinds = std::collections::HashSet::new();
    for seed in 0..200 {
        let [prompt, late] = [0, 6].map(|lateness| {
            let mut events = run(seed, lateness, false);
            events.retain(|event| event.button.is_some());
            events
        });
        assert_eq!(prompt, late, "{seed}");
        kinds.extend(prompt.iter().map(|event| event.kind));
    }
    assert_eq!(kinds.len(), 8);
}
