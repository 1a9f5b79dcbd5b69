//! pick3d at full size and at a tenth of it, on ordinary scenes and on awkward ones.

mod awkward;
mod cost;
mod files;
mod jobs;
mod memory;
mod scale;
mod scenes;
mod table;

use anyhow::Result;
use bench_harness::Options;

use cost::Cost;
use table::Table;

/// The name of each job that was done on one scene, and what it cost.
type Costs = Vec<(&'static str, Cost)>;

/// A scene that can be made at any size, and the work to do on it.
struct Subject {
    /// What `size` counts.
    items: &'static str,
    size: usize,
    run: fn(usize) -> Result<Costs>,
}

const MEASURES: [(&str, &[Subject]); 2] =
    [("scale", scale::SUBJECTS), ("awkward", awkward::SUBJECTS)];

fn main() -> Result<()> {
    let options = Options::from_arguments();
    let mut table = Table::start(&options)?;
    for (measure, subjects) in MEASURES {
        for subject in subjects.iter().filter(|_| options.wants_named(measure)) {
            let tenth = (subject.run)(subject.size / 10)?;
            table.add(measure, subject, &tenth, &(subject.run)(subject.size)?)?;
        }
    }
    Ok(())
}
