//! What happened to the things under a pointer.

use crate::Hit;

/// What a pointer did.
///
/// Whatever begins also ends, exactly once: `Enter` with `Leave`, `Down` with `Up` or `Cancel`, and
/// `DragStart` with `DragEnd`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// It came over a thing, or the thing came under it.
    Enter,
    /// It is no longer over the thing.
    Leave,
    /// A button was pressed.
    Down,
    /// The button was released, wherever that was.
    Up,
    /// The press ended with no release: it was cancelled, or its object was removed.
    Cancel,
    /// The button was released on what it was pressed on, and never moved far in between.
    Click,
    /// Follows the second of two quick clicks on one thing.
    DoubleClick,
    /// A press on a thing moved past the drag threshold. The pixel is that of the press.
    DragStart,
    /// The drag moved.
    Drag,
    /// The drag is over. `Up` or `Cancel` follows.
    DragEnd,
    /// It moved, and is not dragging. Only [`Pointers::with_moves`](crate::Pointers::with_moves) reports this.
    Move,
}

/// One thing that a pointer did, as [`Pointers`](crate::Pointers) reports it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event<H = Hit> {
    /// What it did.
    pub kind: EventKind,
    /// The host's number for the pointer.
    pub pointer: u64,
    /// The host's number for the button. `Enter`, `Leave` and `Move` have none.
    pub button: Option<u32>,
    /// Where the pointer was.
    pub pixel: [f64; 2],
    /// What it was done to; `None` is the background. From `Down` on, this is the hit of the press.
    pub hit: Option<H>,
    /// True for a `Cancel`, and for the `DragEnd` before one: undo the drag.
    pub cancelled: bool,
}
