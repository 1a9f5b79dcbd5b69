//! `pick3d select`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pick3d::{Area, Hit, Selection};

use crate::model::Model;
use crate::outline::OutlineOptions;
use crate::picture::{Picture, Tint};
use crate::selected::Selected;
use crate::stage::{SharedOptions, Stage};
use crate::{output, values};

const EXAMPLES: &str = "\
Examples:
  pick3d select --circle 520,430,110 --enclosed --image area.png
  pick3d select house.obj --rect 400,200,900,500 --enclosed
  pick3d select scan.ply --lasso \"500,200 800,260 700,520 450,430\" --visible --primitives --json";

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
        let answer = Selected::new(&model, &selection);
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
}
