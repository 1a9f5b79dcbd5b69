//! Hits that come late, out of order, or never.

use super::EventKind::*;
use super::*;
use crate::Probe;
use crate::events::queue::MAX_IN_FLIGHT;

fn probes(pointers: &mut Strip) -> Vec<Probe> {
    std::iter::from_fn(|| pointers.next_probe()).collect()
}

#[test]
fn a_tap_that_is_over_before_its_hits_come_is_still_a_click() {
    let mut pointers = strip();
    click(&mut pointers, 3, 150.0, 0.0);
    pointers.leave(3);
    let [down, up] = probes(&mut pointers)[..] else { panic!("expected two probes") };
    assert_eq!((down.pointer(), down.pixel()), (3, [150.0, 0.0]));
    pointers.answer(up, Some(1));
    assert_eq!(pointers.poll(|_| true), []);
    pointers.answer(down, Some(1));
    assert_eq!(story(&mut pointers), [(Enter, 1), (Down, 1), (Up, 1), (Click, 1), (Leave, 1)]);
}

#[test]
fn a_run_of_moves_costs_one_pick() {
    let mut pointers = strip();
    (0..500).for_each(|x| pointers.move_to(MOUSE, [x, 0]));
    pointers.refresh();
    assert_eq!(probes(&mut pointers).iter().map(Probe::pixel).collect::<Vec<_>>(), [[499.0, 0.0]]);
}

#[test]
fn an_older_hover_never_replaces_a_newer() {
    let mut pointers = strip();
    let [older, newer] = [150, 250].map(|x| {
        pointers.move_to(MOUSE, [x, 0]);
        probes(&mut pointers)[0]
    });
    pointers.answer(newer, Some(2));
    assert_eq!(story(&mut pointers), [(Enter, 2)]);
    pointers.answer(older, Some(1));
    pointers.answer(newer, Some(1));
    assert_eq!(story(&mut pointers), []);
}

#[test]
fn a_lost_answer_neither_blocks_for_good_nor_clicks_the_background() {
    let mut pointers = strip();
    click(&mut pointers, MOUSE, 50.0, 0.0);
    pointers.next_probe();
    let mut all = Story::new();
    for _ in 0..MAX_IN_FLIGHT {
        assert_eq!(all, []);
        pointers.refresh();
        all = story(&mut pointers);
    }
    assert_eq!(all, [(Down, 0), (Up, 0)]);
}

#[test]
fn a_late_hit_on_a_removed_thing_begins_nothing() {
    let mut pointers = strip();
    click(&mut pointers, MOUSE, 150.0, 0.0);
    probes(&mut pointers).into_iter().for_each(|probe| pointers.answer(probe, Some(1)));
    assert_eq!(told(&pointers.poll(|_| false)), [(Down, 0), (Up, 0)]);
}

#[test]
fn a_foreign_probe_is_ignored() {
    let [mut ours, mut theirs] = [strip(), strip()];
    ours.move_to(MOUSE, [150, 0]);
    theirs.move_to(MOUSE, [150, 0]);
    ours.next_probe();
    ours.answer(probes(&mut theirs)[0], Some(1));
    assert_eq!(ours.poll(|_| true), []);
}
