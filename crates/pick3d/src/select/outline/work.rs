//! Counts the sides of lassos that a test's thread reads.

use std::cell::Cell;

thread_local!(static SIDES_READ: Cell<usize> = const { Cell::new(0) });

pub fn count_side() {
    SIDES_READ.set(SIDES_READ.get() + 1);
}

pub fn sides_read_by(job: impl FnOnce()) -> usize {
    let before = SIDES_READ.get();
    job();
    SIDES_READ.get() - before
}
