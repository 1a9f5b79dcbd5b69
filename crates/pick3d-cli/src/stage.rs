//! The options that every subcommand shares, and the view that they describe.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pick3d::{Clip, Cull, Filter, Kind, Object, PartRoles, Query, Role, Scene};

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
    /// Leave out these features, such as CAD faces or LAS classes, in every object
    #[arg(long, value_name = "N,...", value_delimiter = ',', help_heading = "View")]
    pub hide_features: Vec<u32>,
    /// How wide points are [default: 1]
    #[arg(long, value_name = "PX", value_parser = values::not_negative, allow_hyphen_values = true)]
    #[arg(help_heading = "View")]
    pub point_size: Option<f64>,
    /// Make points hide what is behind them, as a scanned wall does
    #[arg(long, help_heading = "View")]
    pub opaque_points: bool,
    /// How far behind a surface lines and points still show, in the model's units
    #[arg(long, value_name = "DISTANCE", value_parser = values::not_negative)]
    #[arg(allow_hyphen_values = true, default_value = "0", help_heading = "View")]
    pub depth_tolerance: f64,
    #[command(flatten)]
    pub camera: CameraOptions,
}

impl SharedOptions {
    /// Opens the model, after the checks that need none: a mistake should not wait for a long load.
    pub fn open(&self) -> Result<Model> {
        self.camera.check()?;
        let mut model = Model::open(self.file.as_deref())?;
        self.dress(&mut model)?;
        Ok(model)
    }

    /// Applies the options that say how objects are drawn.
    pub fn dress(&self, model: &mut Model) -> Result<()> {
        let hidden =
            PartRoles::new().with_features(self.hide_features.iter().copied(), Role::Absent);
        model.update_all(|object: Object| {
            let (is_points, has_features) =
                (object.geometry().kind() == Kind::Point, object.geometry().features().is_some());
            let cull = if self.two_sided { Cull::None } else { object.cull() };
            let width = self.point_size.filter(|_| is_points).unwrap_or(object.width());
            (object.with_cull(cull).with_width(width))
                .with_part_roles(
                    (has_features && !self.hide_features.is_empty()).then(|| hidden.clone()),
                )
                .with_opaque_points(self.opaque_points)
                .with_depth_tolerance(self.depth_tolerance)
        })
    }

    /// The planes of `--clip`.
    pub fn clip(&self) -> Result<Option<Clip>> {
        let clip = (!self.clip.is_empty()).then(|| Clip::intersection(self.clip.iter().copied()));
        Ok(clip.transpose()?)
    }

    /// The view of `scene`, which is the model's own or stands in for it.
    pub fn stage<'a>(&self, model: &'a Model, scene: &'a Scene) -> Result<Stage<'a>> {
        let camera = self.camera.resolve(model, scene)?;
        Ok(Stage { model, scene, camera, clip: self.clip()? })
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
