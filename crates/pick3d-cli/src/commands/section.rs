//! `pick3d section`

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use pick3d::{Filter, SectionOutline};
use serde::Serialize;

use crate::model::{Bounds, Model};
use crate::output::{self, counted, inert, numbers};
use crate::stage::SharedOptions;
use crate::values;

const EXAMPLES: &str = "\
Examples:
  pick3d section --plane 0,1,0,-1
  pick3d section part.stl --plane 0,0,1,-12.5 --json";

/// Find the outlines in which a plane cuts the model
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Section {
    /// The plane Ax + By + Cz + D = 0; a vertex on it counts as on the positive side
    #[arg(long, value_name = "A,B,C,D", value_parser = values::plane, allow_hyphen_values = true)]
    plane: [f64; 4],
    #[command(flatten)]
    shared: SharedOptions,
}

#[derive(Serialize)]
struct Answer<'a> {
    outlines: Vec<NamedOutline<'a>>,
}

#[derive(Serialize)]
struct NamedOutline<'a> {
    object: u64,
    name: &'a str,
    closed: bool,
    length: f64,
    points: Vec<[f64; 3]>,
}

impl Section {
    pub fn run(&self) -> Result<()> {
        let (clip, model) = (self.shared.clip()?, self.shared.open()?);
        let outlines = model.scene().section(self.plane, &Filter::new().with_clip(&clip))?;
        let answer = Answer::new(&model, outlines);
        output::print(|out| match self.shared.json {
            true => output::json_line(out, &answer),
            false => answer.describe(out, Bounds::of(model.scene()).size()),
        })
    }
}

impl<'a> Answer<'a> {
    fn new(model: &'a Model, outlines: Vec<SectionOutline>) -> Self {
        let named = |SectionOutline { tag, closed, length, points, .. }| NamedOutline {
            object: tag,
            name: model.name(tag),
            closed,
            length,
            points,
        };
        Self { outlines: outlines.into_iter().map(named).collect() }
    }

    fn describe(&self, out: &mut dyn Write, model_size: f64) -> io::Result<()> {
        if self.outlines.is_empty() {
            return writeln!(out, "nothing");
        }
        writeln!(out, "{}", counted(self.outlines.len(), "outline"))?;
        for NamedOutline { object, name, closed, length, points } in &self.outlines {
            let (name, length) = (inert(name), numbers(&[*length], model_size.min(*length)));
            let (kind, points) =
                (if *closed { "closed" } else { "open" }, counted(points.len(), "point"));
            writeln!(out, "  {name} (object {object}): {kind}, length {length}, {points}")?;
        }
        Ok(())
    }
}
