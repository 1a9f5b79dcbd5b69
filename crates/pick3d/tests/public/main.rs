//! The core through its public API, with the index's real sizes. The property tests are in `src/tests`.

mod clipping;
mod cut_outs;
mod edits;
mod geometry;
mod hits;
mod large;
mod ranking;
mod rays;
mod reach;
mod roles;
mod support;
mod views;
mod watertight;
