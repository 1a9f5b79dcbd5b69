//! The options that every subcommand shares, and the view that they describe.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pick3d::{Clip, Filter, Query, Scene};

use crate::camera::{Camera, CameraOptions};
use crate::model::Model;
use crate::values;

#[derive(Args)]
pub struct SharedOptions {
    /// A glTF, GLB, OBJ, STL, PLY, LAS or LAZ file; without it, a built-in scene of cubes
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// Print one JSON object a line, one line a query
    #[arg(long)]
    pub json: bool,
    /// Keep only Ax + By + Cz + D >= 0; repeatable
    #[arg(long, value_name = "A,B,C,D", value_parser = values::plane, allow_hyphen_values = true)]
    #[arg(help_heading = "View")]
    pub clip: Vec<[f64; 4]>,
    /// Ignore glTF's single-sided materials
    #[arg(long, help_heading = "View")]
    pub two_sided: bool,
    #[command(flatten)]
    pub camera: CameraOptions,
}

impl SharedOptions {
    /// Opens the model, after the checks that need none: a mistake should not wait for a long load.
    pub fn open(&self) -> Result<Model> {
        self.camera.check()?;
        let mut model = Model::open(self.file.as_deref())?;
        if self.two_sided {
            model.make_two_sided()?;
        }
        Ok(model)
    }

    /// The view of `scene`, which is the model's own or stands in for it.
    pub fn stage<'a>(&self, model: &'a Model, scene: &'a Scene) -> Result<Stage<'a>> {
        let camera = self.camera.resolve(model, scene)?;
        let clip = (!self.clip.is_empty()).then(|| Clip::intersection(self.clip.iter().copied()));
        Ok(Stage { model, scene, camera, clip: clip.transpose()? })
    }
}

/// A scene as the options show it.
pub struct Stage<'a> {
    pub model: &'a Model,
    /// Its tags are the model's object numbers.
    pub scene: &'a Scene,
    pub camera: Camera,
    pub clip: Option<Clip>,
}

impl Stage<'_> {
    /// Leaves out what `--clip` cuts away.
    pub fn filter(&self) -> Filter<'_> {
        self.clip.iter().fold(Filter::new(), Filter::with_clip)
    }

    pub fn query(&self, pixel: [f64; 2]) -> Query<'_> {
        self.camera.view.at(pixel).with_filter(self.filter())
    }
}
