//! The subcommands, one file each.

mod completions;
mod info;
mod pick;
mod tour;

use anyhow::Result;
use clap::{Parser, Subcommand};

const AFTER_HELP: &str = "\
Examples:
  pick3d                                              A first pick, in a built-in scene
  pick3d info model.glb                               What the file holds
  pick3d pick model.glb --at 640,360 --image hit.png  What is under a pixel, and a picture of it

Exit status: 0 answered, hit or miss; 1 could not answer; 2 wrong usage.";

/// What is under this pixel of this 3D model?
#[derive(Parser)]
#[command(name = "pick3d", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Pick(Box<pick::Pick>),
    Info(Box<info::Info>),
    Completions(completions::Completions),
}

impl Cli {
    pub fn run(self) -> Result<()> {
        match self.command {
            Some(Command::Pick(pick)) => pick.run(),
            Some(Command::Info(info)) => info.run(),
            Some(Command::Completions(completions)) => completions.run(),
            None => tour::run(),
        }
    }
}
