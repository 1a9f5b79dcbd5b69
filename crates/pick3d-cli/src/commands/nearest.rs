//! `pick3d nearest`

use anyhow::Result;
use clap::Args;
use pick3d::{Filter, NearestQuery};
use serde::Serialize;

use crate::answer::NamedHit;
use crate::model::Bounds;
use crate::stage::SharedOptions;
use crate::{output, values};

const EXAMPLES: &str = "\
Examples:
  pick3d nearest --point 0,6,0
  pick3d nearest part.stl --point 10,0,25 --point 12,0,25 --within 5 --json";

/// Find the point of the model that is nearest to a position
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Nearest {
    /// A position in the model's coordinates; repeatable
    #[arg(long, value_name = "X,Y,Z", value_parser = values::numbers::<3>)]
    #[arg(required = true, allow_hyphen_values = true)]
    point: Vec<[f64; 3]>,
    /// Look no further than this
    #[arg(long, value_name = "DISTANCE", value_parser = values::not_negative)]
    #[arg(allow_hyphen_values = true)]
    within: Option<f64>,
    #[command(flatten)]
    shared: SharedOptions,
}

#[derive(Serialize)]
struct Answer<'a> {
    point: [f64; 3],
    nearest: Option<NamedHit<'a>>,
}

impl Nearest {
    pub fn run(&self) -> Result<()> {
        let (clip, model) = (self.shared.clip()?, self.shared.open()?);
        let answer = |&point: &[f64; 3]| {
            let query = NearestQuery::new(point)?.within(self.within.unwrap_or(f64::INFINITY))?;
            let hit = model.scene().nearest(&query.with_filter(Filter::new().with_clip(&clip)));
            Ok(Answer { point, nearest: hit.map(|hit| NamedHit::new(&model, &hit)) })
        };
        let answers = self.point.iter().map(answer).collect::<Result<Vec<_>>>()?;
        let model_size = Bounds::of(model.scene()).size();
        output::print(|out| {
            answers.iter().try_for_each(|answer| {
                let title = output::numbers(&answer.point, model_size);
                match &answer.nearest {
                    _ if self.shared.json => output::json_line(out, answer),
                    Some(hit) => hit.describe(out, &title, model_size),
                    None => writeln!(out, "{title}: nothing"),
                }
            })
        })
    }
}
