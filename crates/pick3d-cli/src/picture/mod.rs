//! Pictures of a stage, drawn on the CPU. Every sample is a pick, so they show what can be picked.

mod lines;
mod marks;
mod shading;

use std::path::Path;

use anyhow::{Context, Result};
use glam::Vec3;
use pick3d::Hit;
use rayon::prelude::*;
use tiny_skia::{ColorU8, Pixmap};

use crate::stage::Stage;
use crate::usage::require;
use shading::Shader;
pub use shading::Tint;

/// Bounds the memory of a picture to about a gigabyte.
const MOST_PIXELS: u64 = 1 << 26;
/// A pixel that differs from a neighbour by more than this, on a scale of 0 to 1, is on an edge.
const EDGE_CONTRAST: f32 = 0.012;
/// Samples in an edge pixel lie on a lattice with one in each row and column.
const EDGE_SAMPLES: u32 = 13;
const LATTICE_STEP: u32 = 5;

pub struct Picture(Pixmap);

impl Picture {
    /// Refuses a size that is too large to draw.
    pub fn check_size([width, height]: [u32; 2]) -> Result<()> {
        let pixels = u64::from(width) * u64::from(height);
        require!(
            pixels <= MOST_PIXELS,
            "--size is too large for --image: at most {MOST_PIXELS} pixels"
        );
        Ok(())
    }

    /// Shades the stage. `tint` is asked about what each sample shows.
    pub fn draw(stage: &Stage, tint: &(dyn Fn(&Hit) -> Tint + Sync)) -> Result<Self> {
        let [width, height] = stage.camera.size;
        let mut pixmap = Pixmap::new(width, height).context("the picture is too large")?;
        let shader = Shader::new(stage, tint)?;
        let width = width as usize;
        let sample = |pixel: usize, [x, y]: [f64; 2]| {
            shader.color([(pixel % width) as f64 + x, (pixel / width) as f64 + y])
        };
        let count = pixmap.pixels().len();
        let centres: Vec<Vec3> =
            (0..count).into_par_iter().map(|pixel| sample(pixel, [0.5; 2])).collect();
        pixmap.pixels_mut().par_iter_mut().enumerate().for_each(|(pixel, out)| {
            let color = if is_on_edge(&centres, width, pixel) {
                lattice().map(|offset| sample(pixel, offset)).sum::<Vec3>() / EDGE_SAMPLES as f32
            } else {
                centres[pixel]
            };
            let [red, green, blue] = (color * 255.0).round().to_array().map(|value| value as u8);
            *out = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
        });
        Ok(Self(pixmap))
    }

    /// Writes a PNG file.
    pub fn save(&self, path: &Path) -> Result<()> {
        std::fs::write(path, self.0.encode_png()?)
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

fn is_on_edge(colors: &[Vec3], width: usize, pixel: usize) -> bool {
    let neighbours = [pixel.wrapping_sub(width), pixel.wrapping_sub(1), pixel + 1, pixel + width];
    let mut neighbours = neighbours.into_iter().filter_map(|neighbour| colors.get(neighbour));
    neighbours.any(|color| !color.abs_diff_eq(colors[pixel], EDGE_CONTRAST))
}

fn lattice() -> impl Iterator<Item = [f64; 2]> {
    let cell_centre = |cell: u32| (f64::from(cell % EDGE_SAMPLES) + 0.5) / f64::from(EDGE_SAMPLES);
    (0..EDGE_SAMPLES).map(move |sample| [sample, sample * LATTICE_STEP].map(cell_centre))
}
