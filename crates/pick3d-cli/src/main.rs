//! The `pick3d` command: a host like any other, built on the library's public API alone.

mod answer;
mod camera;
mod commands;
mod cubes;
#[cfg(feature = "gpu")]
mod gpu;
mod model;
mod outline;
mod output;
mod picture;
mod pointers;
mod selected;
mod stage;
mod stand_ins;
mod values;
#[cfg(feature = "viewer")]
mod viewer;

use std::process::ExitCode;
use std::{fmt, io};

use clap::Parser;

const WRONG_USAGE: u8 = 2;

/// A mistake on the command line that clap cannot see.
#[derive(Debug)]
pub struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Returns a [`Usage`] error with the formatted message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        anyhow::ensure!($condition, $crate::Usage(format!($($message)*)))
    };
}
pub(crate) use require;

fn main() -> ExitCode {
    let Err(error) = commands::Cli::parse().run() else { return ExitCode::SUCCESS };
    // Whoever closed the pipe has read all that they wanted.
    if error.downcast_ref::<io::Error>().is_some_and(|io| io.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    output::tell("error", &format!("{error:#}"));
    if error.is::<Usage>() { ExitCode::from(WRONG_USAGE) } else { ExitCode::FAILURE }
}
