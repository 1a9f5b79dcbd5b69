//! A selection, as JSON and as text.

use std::collections::BTreeSet;
use std::io::{self, Write};

use pick3d::Selection;
use serde::Serialize;

use crate::model::Model;
use crate::output::{counted, inert};

/// Text for people lists this many runs of an object's parts.
const RUNS_SHOWN: usize = 12;

/// What was selected, at each level that was asked for.
#[derive(Default)]
pub struct Taken {
    pub objects: Option<Selection>,
    pub primitives: Option<Selection>,
    pub features: Option<Selection>,
}

#[derive(Serialize)]
pub struct Selected<'a> {
    objects: Vec<NamedObject<'a>>,
}

#[derive(Serialize)]
struct NamedObject<'a> {
    object: u32,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    primitives: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    features: Option<Vec<u32>>,
}

impl<'a> Selected<'a> {
    pub fn new(model: &'a Model, Taken { objects, primitives, features }: &Taken) -> Self {
        let all = [objects, primitives, features].into_iter().flatten();
        let ids: BTreeSet<_> = all.flat_map(Selection::objects).collect();
        let parts = |selection: &Option<Selection>, id| {
            Some(selection.as_ref().filter(|it| !it.is_whole(id))?.parts(id).collect())
        };
        let objects = ids.into_iter().map(|id| NamedObject {
            object: id.index(),
            name: model.name(id.index().into()),
            primitives: parts(primitives, id),
            features: parts(features, id),
        });
        Self { objects: objects.collect() }
    }

    pub fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        let objects = counted(self.objects.len(), "object");
        let count = |noun, parts: for<'o> fn(&'o NamedObject) -> &'o Option<Vec<u32>>| {
            let count = self.objects.iter().flat_map(parts).map(Vec::len).sum();
            (count > 0).then(|| counted(count, noun))
        };
        let counts = [count("primitive", |it| &it.primitives), count("feature", |it| &it.features)];
        match counts.into_iter().flatten().collect::<Vec<_>>().join(" and ").as_str() {
            _ if self.objects.is_empty() => writeln!(out, "nothing")?,
            "" => writeln!(out, "{objects}")?,
            parts => writeln!(out, "{parts} in {objects}")?,
        }
        for NamedObject { object, name, primitives, features } in &self.objects {
            write!(out, "  {} (object {object})", inert(name))?;
            for (label, parts) in [("", primitives), ("features ", features)] {
                parts
                    .iter()
                    .filter(|it| !it.is_empty())
                    .try_for_each(|it| write!(out, ": {label}{}", runs(it)))?;
            }
            writeln!(out)?;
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
