//! `pick3d select`

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pick3d::{Area, Hit, OverlapQuery, Selection};

use crate::model::Model;
use crate::outline::OutlineOptions;
use crate::picture::{Picture, Tint};
use crate::selected::{Selected, Taken};
use crate::stage::{SharedOptions, Stage};
use crate::{output, values};

const EXAMPLES: &str = "\
Examples:
  pick3d select --circle 520,430,110 --enclosed --image area.png
  pick3d select house.obj --rect 400,200,900,500 --enclosed
  pick3d select scan.ply --lasso \"500,200 800,260 700,520 450,430\" --visible --primitives --json
  pick3d select survey.laz --sphere 512030,5403120,300,5 --features";

/// Find what lies in a rectangle, a circle, a lasso, a sphere or a box
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Select {
    #[command(flatten)]
    outline: OutlineOptions,
    /// Take only what is wholly inside, not all that touches the area
    #[arg(long)]
    enclosed: bool,
    /// Leave out what is hidden behind surfaces and opaque points
    #[arg(long)]
    visible: bool,
    /// Take triangles, segments and points one by one, not whole objects
    #[arg(long)]
    primitives: bool,
    /// Take features one by one, such as CAD faces or LAS classes
    #[arg(long)]
    features: bool,
    /// Draw the view, with the area outlined and what it took tinted
    #[arg(long, value_name = "OUT.png", value_parser = values::png_path)]
    image: Option<PathBuf>,
    #[command(flatten)]
    shared: SharedOptions,
}

#[derive(Clone, Copy)]
enum Level {
    Objects,
    Primitives,
    Features,
}

impl Select {
    pub fn run(&self) -> Result<()> {
        if self.image.is_some() {
            Picture::check_size(self.shared.camera.size)?;
        }
        let solid = self.outline.solid()?;
        let outline = solid.is_none().then(|| self.outline.read()).transpose()?;
        let model = self.shared.open()?;
        let stage = self.shared.stage(&model, model.scene())?;
        let area = outline.as_ref().map(|it| it.area(&stage.camera.view)).transpose()?;
        let select = |level| {
            let in_solid = solid.map(|solid| self.in_solid(&stage, solid, level));
            in_solid
                .or_else(|| Some(self.in_area(&stage, area.clone()?, level)))
                .unwrap_or_default()
        };
        let primitives = self.primitives.then(|| select(Level::Primitives));
        let features = self.features.then(|| select(Level::Features));
        let objects = (!self.primitives && !self.features).then(|| select(Level::Objects));
        let taken = Taken { objects, primitives, features };
        if let Some(path) = &self.image {
            let mut picture = Picture::draw(&stage, &|seen| tint(&model, &taken, seen))?;
            outline.iter().zip(&area).for_each(|(outline, area)| picture.mark_area(outline, area));
            picture.save(path)?;
        }
        let answer = Selected::new(&model, &taken);
        output::print(|out| match self.shared.json {
            true => output::json_line(out, &answer),
            false => answer.describe(out),
        })
    }

    fn in_area(&self, stage: &Stage, area: Area, level: Level) -> Selection {
        let area = area.with_filter(stage.filter());
        let area = if self.enclosed { area.enclosed() } else { area };
        let area = if self.visible { area.visible() } else { area };
        match level {
            Level::Objects => stage.scene.select(&area),
            Level::Primitives => stage.scene.select_primitives(&area),
            Level::Features => stage.scene.select_features(&area),
        }
    }

    fn in_solid(&self, stage: &Stage, solid: OverlapQuery, level: Level) -> Selection {
        let solid = solid.with_filter(stage.filter());
        let solid = if self.enclosed { solid.enclosed() } else { solid };
        match level {
            Level::Objects => stage.scene.overlap(&solid),
            Level::Primitives => stage.scene.overlap_primitives(&solid),
            Level::Features => stage.scene.overlap_features(&solid),
        }
    }
}

fn tint(model: &Model, taken: &Taken, seen: &Hit) -> Tint {
    let object = model.id(seen.tag);
    let has = |selection: &Option<Selection>, part: Option<u32>| {
        selection.as_ref().zip(part).is_some_and(|(it, part)| it.contains_part(object, part))
    };
    let is_whole = taken.objects.as_ref().is_some_and(|it| it.contains(object));
    let is_taken =
        is_whole || has(&taken.primitives, seen.primitive) || has(&taken.features, seen.feature);
    if is_taken { Tint::Object } else { Tint::None }
}
