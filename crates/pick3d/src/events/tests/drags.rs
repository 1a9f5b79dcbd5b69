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
