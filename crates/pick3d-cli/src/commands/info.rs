//! `pick3d info`

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use indicatif::HumanCount;
use pick3d::Kind;
use serde::Serialize;

use crate::model::{Bounds, Model};
use crate::output::{self, field, inert, numbers};
use crate::stage::SharedOptions;

const EXAMPLES: &str = "\
Examples:
  pick3d info model.glb
  pick3d info survey.laz --up 0,0,1 --json";

/// Count what a model holds, and say where it lies and how it is framed
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Info {
    #[command(flatten)]
    shared: SharedOptions,
}

#[derive(Serialize)]
struct Summary {
    objects: usize,
    triangles: u64,
    segments: u64,
    points: u64,
    bounds: Option<[[f64; 3]; 2]>,
    cameras: usize,
}

impl Info {
    pub fn run(&self) -> Result<()> {
        let model = self.shared.open()?;
        let summary = Summary::of(&model);
        output::print(|out| match self.shared.json {
            true => output::json_line(out, &summary),
            false => self.describe(out, &model, &summary),
        })
    }

    fn describe(&self, out: &mut dyn Write, model: &Model, summary: &Summary) -> io::Result<()> {
        writeln!(out, "{}", inert(&model.title))?;
        let &Summary { objects, triangles, segments, points, .. } = summary;
        let counts = [
            ("objects", objects as u64),
            ("triangles", triangles),
            ("segments", segments),
            ("points", points),
        ];
        for (label, count) in counts {
            field(out, label, &HumanCount(count).to_string())?;
        }
        if let Some(bounds) = summary.bounds.map(Bounds::from) {
            let show = |point: glam::DVec3| numbers(&point.to_array(), bounds.size());
            let [eye, target] = self.shared.camera.eye_and_target(bounds).map(show);
            field(out, "bounds", &format!("{} to {}", show(bounds.low), show(bounds.high)))?;
            field(out, "size", &show(bounds.high - bounds.low).replace(',', " x "))?;
            field(out, "view", &format!("--eye {eye} --target {target}"))?;
        }
        for (number, camera) in model.cameras().iter().enumerate() {
            field(out, &format!("camera {number}"), camera.name().unwrap_or("(no name)"))?;
        }
        Ok(())
    }
}

impl Summary {
    fn of(model: &Model) -> Self {
        let scene = model.scene();
        let count = |kind: Kind| {
            let geometries = scene.iter().map(|(_, object)| object.geometry());
            let of_kind = geometries.filter(|geometry| geometry.kind() == kind);
            of_kind.map(|geometry| geometry.primitive_count() as u64).sum()
        };
        Self {
            objects: scene.len(),
            triangles: count(Kind::Triangle),
            segments: count(Kind::Segment),
            points: count(Kind::Point),
            bounds: scene.bounds(),
            cameras: model.cameras().len(),
        }
    }
}
