//! `pick3d pick`

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use pick3d::Hit;

use crate::answer::Answer;
#[cfg(feature = "gpu")]
use crate::gpu::Api;
use crate::model::Bounds;
use crate::picture::{Picture, Tint};
use crate::pointers::PointerOptions;
use crate::stage::{SharedOptions, Stage};
use crate::usage::require;
use crate::{output, stand_ins, values};

const EXAMPLES: &str = "\
Examples:
  pick3d pick model.glb --at 640,360 --image hit.png
  pick3d pick part.stl --eye 0,-80,40 --target 0,0,0 --up 0,0,1 --at 600,300 --all
  pick3d pick survey.laz --up 0,0,1 --radius 4 --at-file pixels.txt --json
  pick3d pick house.obj --clip 0,-1,0,2.5 --at 640,360 --image section.png";

/// Find what lies under a pixel
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Pick {
    #[command(flatten)]
    pointers: PointerOptions,
    /// Also reach what lies within this many pixels; lines and points need it
    #[arg(long, value_name = "PX", value_parser = values::not_negative, allow_hyphen_values = true)]
    #[arg(default_value = "0")]
    radius: f64,
    /// List everything in reach, hidden or not, front to back
    #[arg(long)]
    all: bool,
    /// Draw the view, with what was hit tinted and marked
    #[arg(long, value_name = "OUT.png", value_parser = values::png_path)]
    image: Option<PathBuf>,
    /// How to pick
    #[arg(long, default_value = "ray")]
    method: Method,
    /// The radius of the spheres in the world [default: just around each object's box]
    #[arg(long, value_name = "R", value_parser = values::positive, allow_hyphen_values = true)]
    sphere_radius: Option<f64>,
    #[command(flatten)]
    shared: SharedOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Method {
    /// Cast a ray at the exact geometry
    Ray,
    /// Stand each object in by a sphere at the centre of its box
    Sphere,
    /// Read a selection buffer, drawn on Vulkan, Metal or Direct3D 12
    #[cfg(feature = "gpu")]
    Wgpu,
    /// Read a selection buffer, drawn on OpenGL 3.3
    #[cfg(feature = "gpu")]
    Gl,
}

/// A pixel, and what lies under it.
type Found = ([f64; 2], Vec<Hit>);

impl Pick {
    pub fn run(&self) -> Result<()> {
        let by_spheres = self.method == Method::Sphere;
        require!(
            by_spheres || self.sphere_radius.is_none(),
            "--sphere-radius needs --method sphere"
        );
        require!(
            !self.all || by_spheres || self.method == Method::Ray,
            "--all needs --method ray or sphere: a selection buffer holds only what is seen"
        );
        if self.image.is_some() {
            Picture::check_size(self.shared.camera.size)?;
        }
        let pointers = self.pointers.read()?;
        let model = self.shared.open()?;
        let spheres = by_spheres
            .then(|| stand_ins::spheres(model.scene(), self.sphere_radius))
            .transpose()?;
        let stage = self.shared.stage(&model, spheres.as_ref().unwrap_or(model.scene()))?;
        let found: Vec<Found> = match self.method {
            #[cfg(feature = "gpu")]
            Method::Wgpu => self.read_ids(Api::Wgpu, &stage, pointers)?,
            #[cfg(feature = "gpu")]
            Method::Gl => self.read_ids(Api::Gl, &stage, pointers)?,
            _ => pointers.into_iter().map(|at| (at, self.hits(&stage, at))).collect(),
        };
        // First, so that a reader who leaves early still gets the picture.
        if let Some(path) = &self.image {
            self.draw(&stage, &found)?.save(path)?;
        }
        self.print(&stage, &found)
    }

    fn hits(&self, stage: &Stage, pixel: [f64; 2]) -> Vec<Hit> {
        let query = stage.query(pixel).with_radius(self.radius);
        let mut hits = match self.all {
            true => stage.scene.pick_all(&query),
            false => stage.scene.pick(&query).into_iter().collect(),
        };
        if self.method == Method::Sphere {
            // A stand-in is none of the file's primitives.
            hits.iter_mut().for_each(|hit| hit.primitive = None);
        }
        hits
    }

    #[cfg(feature = "gpu")]
    fn read_ids(&self, api: Api, stage: &Stage, pointers: Vec<[f64; 2]>) -> Result<Vec<Found>> {
        let mut picker = crate::gpu::headless(api)?;
        let read = |at| {
            let region = pick3d::IdRegion::around(&stage.camera.view, at, self.radius);
            let hit = picker.see(stage.scene, &region, &stage.filter())?.hit();
            Ok((at, hit.into_iter().collect()))
        };
        pointers.into_iter().map(read).collect()
    }

    fn draw(&self, stage: &Stage, found: &[Found]) -> Result<Picture> {
        let hits = || found.iter().flat_map(|(_, hits)| hits);
        let objects: HashSet<_> = hits().map(|hit| hit.tag).collect();
        let primitives: HashSet<_> = hits().map(|hit| (hit.tag, hit.primitive)).collect();
        let mut picture = Picture::draw(stage, &|seen| match objects.contains(&seen.tag) {
            true if primitives.contains(&(seen.tag, seen.primitive)) => Tint::Primitive,
            true => Tint::Object,
            false => Tint::None,
        })?;
        for (pixel, hits) in found {
            picture.mark_pointer(*pixel, self.radius, !hits.is_empty());
        }
        hits().for_each(|hit| picture.mark_hit(&stage.camera, hit));
        Ok(picture)
    }

    fn print(&self, stage: &Stage, found: &[Found]) -> Result<()> {
        let model_size = Bounds::of(stage.scene).size();
        output::print(|out| {
            found.iter().try_for_each(|(at, hits)| {
                let answer = Answer::new(stage.model, *at, hits);
                match self.shared.json {
                    true => output::json_line(out, &answer),
                    false => answer.describe(out, model_size),
                }
            })
        })
    }
}
