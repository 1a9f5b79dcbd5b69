//! pick3d at full size and at a tenth of it, on ordinary scenes and on awkward ones.

mod areas;
mod awkward;
mod cost;
mod crowds;
mod distant;
mod files;
mod inside;
mod jobs;
mod memory;
mod plant;
mod scale;
mod scenes;
mod subject;
mod table;

use anyhow::{Context, Result, ensure};
use bench_harness::Options;

use subject::Subject;
use table::Table;

const MEASURES: [(&str, &[Subject]); 7] = [
    ("scale", scale::SUBJECTS),
    ("scale", inside::SUBJECTS),
    ("scale", plant::SUBJECTS),
    ("awkward", awkward::SUBJECTS),
    ("awkward", distant::SUBJECTS),
    ("awkward", crowds::SUBJECTS),
    ("awkward", areas::SUBJECTS),
];

fn main() -> Result<()> {
    let options = Options::from_arguments();
    let word = options.subject.as_deref().unwrap_or_default();
    let wanted: Vec<(&str, &Subject)> = (MEASURES.into_iter())
        .flat_map(|(measure, subjects)| subjects.iter().map(move |subject| (measure, subject)))
        .filter(|(measure, subject)| options.wants_named(measure) && subject.items.contains(word))
        .collect();
    ensure!(!wanted.is_empty(), "no subject of the wanted measures has {word:?} in its name");
    let mut table = Table::start(&options)?;
    for (measure, subject) in wanted {
        let size = (subject.size / options.shrink).max(10);
        let run = |size| (subject.run)(size).with_context(|| format!("{size} {}", subject.items));
        table.add(measure, size, subject.items, &run(size / 10)?, &run(size)?)?;
    }
    Ok(())
}
