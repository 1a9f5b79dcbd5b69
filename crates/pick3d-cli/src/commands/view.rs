//! `pick3d view`

use anyhow::Result;
use clap::Args;

use crate::stage::SharedOptions;
use crate::usage::require;
use crate::viewer;

const EXAMPLES: &str = "\
Examples:
  pick3d view                          The built-in scene; drop a file on the window to open it
  pick3d view model.glb
  pick3d view scan.ply --up 0,0,1
  pick3d view house.obj --json         Print each hover, selection and measurement";

/// Inspect a model in a window: hover, select and measure
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("json", |json| json.help("Print a line of JSON for each change")))]
#[command(mut_arg("size", |size| size.help("The canvas, beside the panel").default_value("1000x720")))]
#[command(mut_arg("near", |near| near.hide(true)), mut_arg("far", |far| far.hide(true)))]
pub struct View {
    #[command(flatten)]
    shared: SharedOptions,
}

impl View {
    pub fn run(self) -> Result<()> {
        self.shared.camera.check()?;
        require!(
            !self.shared.camera.projection.has_ends(),
            "the viewer moves its near and far planes with the camera; cut with --clip instead"
        );
        viewer::run(self.shared)
    }
}
