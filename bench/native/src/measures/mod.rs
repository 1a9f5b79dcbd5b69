//! One file for each group of measures that share their work.

mod build;
mod deform;
mod edit;
mod first;
mod hide;
mod leaks;
mod moving;
mod nearest;
mod pick;
mod race;
pub mod run;
mod snap;
mod visible;

use anyhow::Result;
use bench_harness::Report;

type Group = fn(&run::Run, &mut Report) -> Result<()>;

/// Each runs those of its measures that the options ask for.
pub const GROUPS: &[Group] = &[
    first::on_scans,
    first::by_brute_force,
    first::on_large_scenes,
    first::in_the_plant,
    build::run,
    pick::on_scans,
    pick::in_houses,
    pick::in_scenes,
    deform::run,
    moving::run,
    visible::run,
    edit::run,
    hide::run,
    nearest::run,
    snap::run,
    leaks::run,
];
