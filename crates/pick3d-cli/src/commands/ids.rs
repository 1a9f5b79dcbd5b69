//! `pick3d ids`

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use pick3d::{IdColor, IdRegion};
use tiny_skia::{Color, ColorU8, Pixmap};

use crate::gpu::{self, Api};
use crate::picture::Picture;
use crate::stage::SharedOptions;
use crate::{output, values};

/// The picture is drawn in squares of this side, so that no size is past a device's limits.
const TILE: u32 = 2048;
/// Odd, so that no two ids share a colour; near 2^24 over the golden ratio, so that neighbours differ.
const SPREAD: u32 = 0x9E_37_79;

const EXAMPLES: &str = "\
Examples:
  pick3d ids model.glb --image ids.png             Exact ids, for a program to read
  pick3d ids model.glb --image ids.png --spread    Colours that a person can tell apart";

/// Draw the selection buffer: red + 256 green + 65536 blue is the object's number plus 1
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Ids {
    /// The picture to write
    #[arg(long, value_name = "OUT.png", value_parser = values::png_path)]
    image: PathBuf,
    /// What to draw it with
    #[arg(long, default_value = "wgpu")]
    method: Api,
    /// Spread the colours apart; the exact ones of the first objects are all but black
    #[arg(long)]
    spread: bool,
    #[command(flatten)]
    shared: SharedOptions,
}

impl Ids {
    pub fn run(&self) -> Result<()> {
        let [width, height] = self.shared.camera.size;
        Picture::check_size([width, height])?;
        let model = self.shared.open()?;
        let stage = self.shared.stage(&model, model.scene())?;
        let mut picker = gpu::headless(self.method)?;
        let mut pixmap = Pixmap::new(width, height).context("the picture is too large")?;
        pixmap.fill(Color::BLACK);
        let (pixels, mut objects) = (pixmap.pixels_mut(), BTreeSet::new());
        let starts = |side| (0..side).step_by(TILE as usize);
        for corner in starts(height).flat_map(|top| starts(width).map(move |left| [left, top])) {
            let tile = IdRegion::rectangle(&stage.camera.view, corner, corner.map(|at| at + TILE));
            let ids = picker.see(stage.scene, &tile, &stage.filter())?.ids;
            objects.extend(ids.distinct().iter().map(|id| id - 1));
            for sample in ids.samples() {
                let [x, y] = sample.pixel.map(|centre| centre as usize);
                pixels[y * width as usize + x] = self.color(sample.id)?.premultiply();
            }
        }
        let path = self.image.display().to_string();
        std::fs::write(&self.image, pixmap.encode_png()?)
            .with_context(|| format!("cannot write {path}"))?;
        output::print(|out| match self.shared.json {
            true => output::json_line(out, &serde_json::json!({ "objects": objects })),
            false => {
                let (seen, all) = (objects.len(), stage.scene.len());
                writeln!(out, "{}: objects seen, {seen} of {all}", output::inert(&path))
            }
        })
    }

    fn color(&self, id: u32) -> Result<ColorU8> {
        let shown = if self.spread { id.wrapping_mul(SPREAD) & IdColor::MAX_ID } else { id };
        let [red, green, blue, alpha] = IdColor::new(shown)?.bytes();
        Ok(ColorU8::from_rgba(red, green, blue, alpha))
    }
}
