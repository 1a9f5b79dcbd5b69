//! `pick3d snap`

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use pick3d::SnapKind;
use serde::Serialize;

use crate::measured::Measured;
use crate::model::{Bounds, Model};
use crate::output::{self, field, inert, numbers};
use crate::picture::{Picture, Tint};
use crate::pointers::PointerOptions;
use crate::stage::{SharedOptions, Stage};
use crate::usage::require;
use crate::values;

const EXAMPLES: &str = "\
Examples:
  pick3d snap --at 645,300 --image snap.png
  pick3d snap part.stl --up 0,0,1 --at 600,300 --to vertex,midpoint
  pick3d snap scan.ply --at-file pixels.txt --to edge --crease-angle 30 --json
  pick3d snap part.stl --up 0,0,1 --at 600,300 --curves --to centre";

/// Find the vertex, edge or face that a pointer would snap to
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Snap {
    #[command(flatten)]
    pointers: PointerOptions,
    /// How far the pointer reaches
    #[arg(long, value_name = "PX", value_parser = values::not_negative, allow_hyphen_values = true)]
    #[arg(default_value = "10")]
    radius: f64,
    /// What to snap to; the first in the order below that is in reach wins; all with --curves
    #[arg(long, value_name = "KIND,...", value_delimiter = ',')]
    #[arg(default_value = "vertex,midpoint,edge,face")]
    #[arg(default_value_if(
        "curves",
        "true",
        "vertex,intersection,midpoint,centre,perpendicular,edge,face"
    ))]
    to: Vec<Target>,
    /// Snap to the part and not to its triangles: true corners, the middles of whole edges, centres
    #[arg(long)]
    curves: bool,
    /// The position that a perpendicular is dropped from
    #[arg(long, value_name = "X,Y,Z", value_parser = values::numbers::<3>, allow_hyphen_values = true)]
    #[arg(requires = "curves")]
    from: Option<[f64; 3]>,
    /// Faces that meet at more than this angle have an edge between them; 30 with --curves
    #[arg(long, value_name = "DEG", value_parser = values::crease_angle, allow_hyphen_values = true)]
    #[arg(default_value = "1", default_value_if("curves", "true", "30"))]
    crease_angle: f64,
    /// Draw the view, with each snap marked
    #[arg(long, value_name = "OUT.png", value_parser = values::png_path)]
    image: Option<PathBuf>,
    #[command(flatten)]
    shared: SharedOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Target {
    Vertex,
    Intersection,
    Midpoint,
    #[value(alias = "center")]
    Centre,
    Perpendicular,
    Edge,
    Face,
}

/// A pixel, and where it snaps to.
type Found = ([f64; 2], Option<pick3d::Snap>);

#[derive(Serialize)]
struct Answer<'a> {
    at: [f64; 2],
    snap: Option<NamedSnap<'a>>,
}

#[derive(Serialize)]
struct NamedSnap<'a> {
    to: String,
    object: u64,
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    primitive: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    feature: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vertex: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<u32>,
    position: [f64; 3],
    distance: f64,
    pixel_distance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    curve: Option<Measured>,
}

impl Snap {
    pub fn run(&self) -> Result<()> {
        let of_curves = [Target::Intersection, Target::Centre, Target::Perpendicular];
        require!(
            self.curves || !self.to.iter().any(|target| of_curves.contains(target)),
            "--to intersection, centre and perpendicular need --curves"
        );
        require!(
            self.from.is_some() || self.to != [Target::Perpendicular],
            "--to perpendicular needs --from"
        );
        if self.image.is_some() {
            Picture::check_size(self.shared.camera.size)?;
        }
        let pointers = self.pointers.read()?;
        let model = self.shared.open()?;
        let stage = self.shared.stage(&model, model.scene())?;
        let found = || pointers.iter().map(|&at| (at, self.snap(&stage, at)));
        if let Some(path) = &self.image {
            self.draw(&stage, &found().collect::<Vec<_>>())?.save(path)?;
        }
        let model_size = Bounds::of(stage.scene).size();
        output::print(|out| {
            found().map(|found| Answer::new(&model, found)).try_for_each(|answer| {
                match self.shared.json {
                    true => output::json_line(out, &answer),
                    false => answer.describe(out, model_size),
                }
            })
        })
    }

    fn snap(&self, stage: &Stage, pixel: [f64; 2]) -> Option<pick3d::Snap> {
        let kinds: Vec<SnapKind> = self.to.iter().map(|&target| target.into()).collect();
        let query =
            stage.camera.view.snap_at(pixel).with_radius(self.radius).with_curves(self.curves);
        let query = query.with_kinds(&kinds).with_crease_angle(self.crease_angle.to_radians());
        let query = self.from.map_or(query, |from| query.with_from(from));
        stage.scene.snap(&query.with_filter(stage.filter()))
    }

    fn draw(&self, stage: &Stage, found: &[Found]) -> Result<Picture> {
        let snaps = || found.iter().flat_map(|(_, snap)| snap);
        let objects: HashSet<_> = snaps().map(|snap| snap.tag).collect();
        let mut picture = Picture::draw(stage, &|seen| match objects.contains(&seen.tag) {
            true => Tint::Object,
            false => Tint::None,
        })?;
        for (pixel, snap) in found {
            picture.mark_pointer(*pixel, self.radius, snap.is_some());
        }
        snaps().for_each(|snap| picture.mark_snap(&stage.camera, snap));
        Ok(picture)
    }
}

impl From<Target> for SnapKind {
    fn from(target: Target) -> Self {
        match target {
            Target::Vertex => Self::Vertex,
            Target::Midpoint => Self::Midpoint,
            Target::Intersection => Self::Intersection,
            Target::Centre => Self::Centre,
            Target::Perpendicular => Self::Perpendicular,
            Target::Edge => Self::Edge,
            Target::Face => Self::Face,
        }
    }
}

impl<'a> Answer<'a> {
    fn new(model: &'a Model, (at, snap): Found) -> Self {
        let snap = snap.map(|snap| NamedSnap {
            to: format!("{:?}", snap.kind).to_lowercase(),
            object: snap.tag,
            name: model.name(snap.tag),
            primitive: snap.primitive,
            feature: snap.feature,
            vertex: snap.vertex,
            edge: snap.edge,
            curve: snap.curve.map(Measured::from),
            position: snap.position,
            distance: snap.distance,
            pixel_distance: snap.pixel_distance,
        });
        Self { at, snap }
    }

    /// Lengths are rounded to suit `model_size`.
    fn describe(&self, out: &mut dyn Write, model_size: f64) -> io::Result<()> {
        let at = numbers(&self.at, 1.0);
        let Some(snap) = &self.snap else { return writeln!(out, "{at}: nothing") };
        writeln!(out, "{at}: {} of {} (object {})", snap.to, inert(snap.name), snap.object)?;
        let scale = model_size.min(snap.distance.abs());
        field(out, "position", &numbers(&snap.position, scale))?;
        field(out, "distance", &numbers(&[snap.distance], scale))?;
        snap.feature.iter().try_for_each(|feature| field(out, "feature", &feature.to_string()))?;
        snap.curve.iter().try_for_each(|curve| field(out, "curve", &curve.to_string()))?;
        field(out, "pixels away", &format!("{:.2}", snap.pixel_distance))
    }
}
