//! Drags, and how they end.

use super::EventKind::*;
use super::*;

fn dragging() -> Strip {
    let mut pointers = strip();
    pointers.press(MOUSE, [150, 0], 0, 0.0);
    pointers.move_to(MOUSE, [160, 0]);
    let events = events(&mut pointers);
    assert_eq!(told(&events), [(Enter, 1), (Down, 1), (DragStart, 1), (Drag, 1)]);
    assert_eq!([events[2].pixel, events[3].pixel], [[150.0, 0.0], [160.0, 0.0]]);
    pointers
}

#[test]
fn a_drag_keeps_its_thing_and_holds_the_hover() {
    let mut pointers = dragging();
    pointers.move_to(MOUSE, [250, 0]);
    assert_eq!(story(&mut pointers), [(Drag, 1)]);
    pointers.release(MOUSE, [250, 0], 0);
    let events = events(&mut pointers);
    assert_eq!(told(&events), [(DragEnd, 1), (Up, 1), (Leave, 1), (Enter, 2)]);
    assert!(!events[0].cancelled);
}

#[test]
fn a_drag_goes_on_outside_the_view_and_needs_no_hits() {
    let mut pointers = dragging();
    pointers.leave(MOUSE);
    pointers.move_to(MOUSE, [-50, 0]);
    assert_eq!(told(&pointers.poll(|_| true)), [(Drag, 1)]);
    assert_eq!(pointers.next_probe(), None);
}

#[test]
fn a_cancelled_touch_ends_cleanly() {
    let mut pointers = dragging();
    pointers.cancel(MOUSE);
    let events = events(&mut pointers);
    assert_eq!(told(&events), [(DragEnd, 1), (Cancel, 1), (Leave, 1)]);
    assert!(events[0].cancelled && events[1].cancelled);
}

#[test]
fn the_threshold_can_be_set() {
    let mut pointers = strip().with_drag_threshold(20.0);
    pointers.press(MOUSE, [150, 0], 0, 0.0);
    pointers.release(MOUSE, [170, 0], 0);
    assert_eq!(story(&mut pointers).last(), Some(&(Click, 1)));
}

#[test]
fn another_pointer_or_button_does_not_disturb_a_drag() {
    let mut pointers = dragging();
    click(&mut pointers, 7, 250.0, 0.0);
    assert_eq!(story(&mut pointers), [(Enter, 2), (Down, 2), (Up, 2), (Click, 2)]);
    pointers.press(MOUSE, [160, 0], 2, 0.0);
    pointers.release(MOUSE, [160, 0], 2);
    pointers.move_to(MOUSE, [170, 0]);
    let events = events(&mut pointers);
    assert_eq!(told(&events), [(Down, 1), (Up, 1), (Click, 1), (Drag, 1)]);
    assert_eq!([events[2].button, events[3].button], [Some(2), Some(0)]);
}

#[test]
fn each_press_keeps_the_threshold_that_it_began_with() {
    let mut pointers = strip();
    for (pointer, threshold) in [(1, 10.0), (2, 4.0)] {
        pointers.set_drag_threshold(threshold);
        pointers.press(pointer, [150, 0], 0, 0.0);
    }
    for pointer in [1, 2] {
        pointers.release(pointer, [156, 0], 0);
    }
    let events = events(&mut pointers);
    let of = |kind| events.iter().filter(move |it| it.kind == kind).map(|it| it.pointer);
    assert!(of(Click).eq([1]) && of(DragStart).eq([2]), "{events:?}");
}

#[test]
fn moves_are_reported_on_request_but_not_for_a_still_pointer_or_a_drag() {
    let mut pointers = strip().with_moves(true);
    pointers.move_to(MOUSE, [50, 0]);
    assert_eq!(story(&mut pointers), [(Move, 0)]);
    pointers.move_to(MOUSE, [140, 0]);
    pointers.move_to(MOUSE, [150, 0]);
    pointers.refresh();
    assert_eq!(story(&mut pointers), [(Enter, 1), (Move, 1)]);
    pointers.refresh();
    assert_eq!(story(&mut pointers), []);
    pointers.press(MOUSE, [150, 0], 0, 0.0);
    pointers.move_to(MOUSE, [170, 0]);
    assert_eq!(story(&mut pointers), [(Down, 1), (DragStart, 1), (Drag, 1)]);
}
