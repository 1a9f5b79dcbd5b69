//! Hovers, presses and clicks.

use super::EventKind::*;
use super::*;

#[test]
fn hover_leaves_one_thing_before_it_enters_the_next() {
    let mut pointers = strip();
    let mut visit = |x| {
        pointers.move_to(MOUSE, [x, 0]);
        story(&mut pointers)
    };
    assert_eq!(visit(50), []);
    assert_eq!(visit(150), [(Enter, 1)]);
    assert_eq!(visit(160), []);
    assert_eq!(visit(250), [(Leave, 1), (Enter, 2)]);
    assert_eq!(pointers.hovered(MOUSE), Some(&2));
    pointers.leave(MOUSE);
    pointers.refresh();
    assert_eq!(story(&mut pointers), [(Leave, 2)]);
    assert_eq!(pointers.hovered(MOUSE), None);
}

#[test]
fn a_click_may_wobble_and_may_be_on_the_background() {
    let mut pointers = strip();
    pointers.press(MOUSE, [150, 0], 0, 0.0);
    pointers.release(MOUSE, [154, 0], 0);
    assert_eq!(story(&mut pointers), [(Enter, 1), (Down, 1), (Up, 1), (Click, 1)]);
    click(&mut pointers, MOUSE, 50.0, 9.0);
    assert_eq!(story(&mut pointers), [(Leave, 1), (Down, 0), (Up, 0), (Click, 0)]);
}

#[test]
fn a_release_on_another_thing_is_no_click() {
    let mut pointers = strip();
    pointers.press(MOUSE, [199, 0], 0, 0.0);
    pointers.release(MOUSE, [201, 0], 0);
    assert_eq!(story(&mut pointers), [(Enter, 1), (Down, 1), (Leave, 1), (Enter, 2), (Up, 1)]);
}

#[test]
fn an_orbit_that_comes_back_to_its_start_is_no_click() {
    for x in [50, 150] {
        let mut pointers = strip();
        pointers.press(MOUSE, [x, 0], 0, 0.0);
        pointers.move_to(MOUSE, [x, 30]);
        pointers.move_to(MOUSE, [x, 0]);
        pointers.release(MOUSE, [x, 0], 0);
        assert_eq!(story(&mut pointers).last(), Some(&(Up, x as u64 / 100)));
    }
}

#[test]
fn a_double_click_is_quick_and_near_on_one_thing_with_one_button() {
    let is_double = |x: f64, button, seconds| {
        let mut pointers = strip();
        click(&mut pointers, MOUSE, 195.0, 1.0);
        pointers.press(MOUSE, [x, 0.0], button, seconds);
        pointers.release(MOUSE, [x, 0.0], button);
        story(&mut pointers).ends_with(&[(Click, 1), (DoubleClick, 1)])
    };
    assert!(is_double(188.0, 0, 1.5));
    assert!(!is_double(186.0, 0, 1.1));
    assert!(!is_double(200.0, 0, 1.1));
    assert!(!is_double(195.0, 1, 1.1));
    for seconds in [1.6, 0.9, f64::NAN] {
        assert!(!is_double(195.0, 0, seconds));
    }
}

#[test]
fn taps_pair_up_though_each_is_a_new_pointer() {
    let mut pointers = strip().with_double_click(2.0, 30.0);
    for finger in 0..5 {
        click(&mut pointers, finger, 110.0 + 20.0 * finger as f64, finger as f64);
        pointers.leave(finger);
    }
    let doubles = events(&mut pointers).into_iter().filter(|event| event.kind == DoubleClick);
    assert_eq!(doubles.map(|event| event.pointer).collect::<Vec<_>>(), [1, 3]);
    assert!(pointers.gestures.len() + pointers.present.len() == 0);
}

#[test]
fn two_fingers_at_once_are_no_double_click() {
    let mut pointers = strip();
    (0..2).for_each(|finger| pointers.press(finger, [150, 0], 0, 0.0));
    (0..2).for_each(|finger| pointers.release(finger, [150, 0], 0));
    assert!(story(&mut pointers).ends_with(&[(Up, 1), (Click, 1), (Up, 1), (Click, 1)]));
}

#[test]
fn a_missing_press_or_release_does_no_harm() {
    let mut pointers = strip();
    pointers.release(MOUSE, [150, 0], 0);
    pointers.press(MOUSE, [150, 0], 0, 0.0);
    pointers.press(MOUSE, [150, 0], 0, 1.0);
    assert_eq!(story(&mut pointers), [(Enter, 1), (Down, 1), (Cancel, 1), (Down, 1)]);
}

#[test]
fn a_pixel_that_is_not_finite_is_outside_the_view() {
    let mut pointers = strip();
    pointers.press(MOUSE, [150, 0], 0, 0.0);
    pointers.move_to(MOUSE, [f64::NAN, 0.0]);
    pointers.release(MOUSE, [f64::INFINITY, 0.0], 0);
    let events = events(&mut pointers);
    assert_eq!(told(&events), [(Enter, 1), (Down, 1), (Leave, 1), (Cancel, 1)]);
    assert!(events.iter().all(|event| event.pixel == [150.0, 0.0]));
}
