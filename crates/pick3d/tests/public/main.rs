//! The core through its public API, with the index's real sizes. The property tests are in `src/tests`.

mod areas;
mod bad_input;
mod cliffs;
mod clipping;
mod clouds;
mod curves;
mod cut_outs;
mod edits;
mod extremes;
mod features;
mod geometry;
mod hits;
mod large;
mod occlusion;
mod ranking;
mod rays;
mod reach;
mod roles;
mod sections;
#[path = "../../src/tests/seeds.rs"]
mod seeds;
mod selections;
mod snapping;
mod support;
mod threads;
mod views;
mod watertight;
