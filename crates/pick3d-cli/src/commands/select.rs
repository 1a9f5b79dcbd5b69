//! `pick3d select`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pick3d::{Area, Hit, Selection};
use serde::Serialize;

use crate::model::Model;
use crate::outline::OutlineOptions;
use crate::output::{self, counted, inert};
use crate::picture::{Picture, Tint};
use crate::stage::{SharedOptions, Stage};
use crate::values;

const EXAMPLES: &str = "\
Examples:
  pick3d select --circle 520,430,110 --enclosed --image area.png
  pick3d select house.obj --rect 400,200,900,500 --enclosed
  pick3d select scan.ply --lasso \"500,200 800,260 700,520 450,430\" --visible --primitives --json";

/// Text for people lists this many runs of an object's primitives.
const RUNS_SHOWN: usize = 12;

/// Find what lies in a rectangle, a circle or a lasso
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Select {
    #[command(flatten)]
    outline: OutlineOptions,
    /// Take only what is wholly inside, not all that touches the area
    #[arg(long)]
    enclosed: bool,
    /// Leave out what is hidden behind surfaces
    #[arg(long)]
    visible: bool,
    /// Take triangles, segments and points one by one, not whole objects
    #[arg(long)]
    primitives: bool,
    /// Draw the view, with the area outlined and what it took tinted
    #[arg(long, value_name = "OUT.png", value_parser = values::png_path)]
    image: Option<PathBuf>,
    #[command(flatten)]
    shared: SharedOptions,
}

#[derive(Serialize)]
struct Answer<'a> {
    objects: Vec<Taken<'a>>,
}

#[derive(Serialize)]
struct Taken<'a> {
    object: u32,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    primitives: Option<Vec<u32>>,
}

impl Select {
    pub fn run(&self) -> Result<()> {
        if self.image.is_some() {
            Picture::check_size(self.shared.camera.size)?;
        }
        let outline = self.outline.read()?;
        let model = self.shared.open()?;
        let stage = self.shared.stage(&model, model.scene())?;
        let area = || outline.area(&stage.camera.view);
        let selection = self.select(&stage, area()?);
        if let Some(path) = &self.image {
            let mut picture = Picture::draw(&stage, &|seen| self.tint(&model, &selection, seen))?;
            picture.mark_area(&outline, &area()?);
            picture.save(path)?;
        }
        let answer = self.answer(&model, &selection);
        output::print(|out| match self.shared.json {
            true => output::json_line(out, &answer),
            false => answer.describe(out),
        })
    }

    fn select(&self, stage: &Stage, area: Area) -> Selection {
        let mut area = area.with_filter(stage.filter());
        if self.enclosed {
            area = area.enclosed();
        }
        if self.visible {
            area = area.visible();
        }
        match self.primitives {
            true => stage.scene.select_primitives(&area),
            false => stage.scene.select(&area),
        }
    }

    fn tint(&self, model: &Model, selection: &Selection, seen: &Hit) -> Tint {
        let object = model.id(seen.tag);
        let is_taken = match self.primitives {
            true => seen.primitive.is_some_and(|part| selection.contains_part(object, part)),
            false => selection.contains(object),
        };
        if is_taken { Tint::Object } else { Tint::None }
    }

    fn answer<'a>(&self, model: &'a Model, selection: &Selection) -> Answer<'a> {
        let objects = selection.objects().map(|id| Taken {
            object: id.index(),
            name: model.name(id.index().into()),
            primitives: self.primitives.then(|| selection.parts(id).collect()),
        });
        Answer { objects: objects.collect() }
    }
}

impl Answer<'_> {
    fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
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
