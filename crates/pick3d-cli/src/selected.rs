//! A selection, as JSON and as text.

use std::io::{self, Write};

use pick3d::Selection;
use serde::Serialize;

use crate::model::Model;
use crate::output::{counted, inert};

/// Text for people lists this many runs of an object's primitives.
const RUNS_SHOWN: usize = 12;

#[derive(Serialize)]
pub struct Selected<'a> {
    objects: Vec<Taken<'a>>,
}

#[derive(Serialize)]
struct Taken<'a> {
    object: u32,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    primitives: Option<Vec<u32>>,
}

impl<'a> Selected<'a> {
    pub fn new(model: &'a Model, selection: &Selection) -> Self {
        let objects = selection.objects().map(|id| Taken {
            object: id.index(),
            name: model.name(id.index().into()),
            primitives: (selection.part_count(id) > 0).then(|| selection.parts(id).collect()),
        });
        Self { objects: objects.collect() }
    }

    pub fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        let objects = counted(self.objects.len(), "object");
        match self.objects.iter().flat_map(|taken| &taken.primitives).map(Vec::len).sum() {
            _ if self.objects.is_empty() => writeln!(out, "nothing")?,
            0 => writeln!(out, "{objects}")?,
            primitives => writeln!(out, "{} in {objects}", counted(primitives, "primitive"))?,
        }
        for Taken { object, name, primitives } in &self.objects {
            let parts = primitives.as_deref().map(|parts| format!(": {}", runs(parts)));
            writeln!(out, "  {} (object {object}){}", inert(name), parts.unwrap_or_default())?;
        }
        Ok(())
    }
}

/// Ascending numbers in short, such as `0-3 7`.
fn runs(numbers: &[u32]) -> String {
    let mut runs = numbers.chunk_by(|a, b| a + 1 == *b);
    let show = |run: &[u32]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    let shown = runs.by_ref().take(RUNS_SHOWN).map(show).collect::<Vec<_>>().join(" ");
    match runs.map(<[u32]>::len).sum::<usize>() {
        0 => shown,
        rest => format!("{shown} and {rest} more, which --json lists"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_joined_and_a_long_list_is_cut() {
        assert_eq!(runs(&[0, 1, 2, 3, 7, 9, 10]), "0-3 7 9-10");
        let even: Vec<u32> = (0..20).map(|n| 2 * n).collect();
        assert!(runs(&even).ends_with("20 22 and 8 more, which --json lists"));
    }
}
