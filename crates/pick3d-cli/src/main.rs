//! The `pick3d` command: a host like any other, built on the library's public API alone.

mod answer;
mod camera;
mod commands;
mod cubes;
#[cfg(feature = "gpu")]
mod gpu;
mod measured;
mod model;
mod outline;
mod output;
mod picture;
mod pointers;
mod selected;
mod stage;
mod stand_ins;
mod usage;
mod values;
#[cfg(feature = "viewer")]
mod viewer;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use usage::Usage;

const WRONG_USAGE: u8 = 2;

fn main() -> ExitCode {
    let Err(error) = commands::Cli::parse().run() else { return ExitCode::SUCCESS };
    // Whoever closed the pipe has read all that they wanted.
    if error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    output::tell("error", &format!("{error:#}"));
    if error.is::<Usage>() { ExitCode::from(WRONG_USAGE) } else { ExitCode::FAILURE }
}
