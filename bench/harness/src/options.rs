//! The command line of a suite.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Parser;

use crate::measure::Measure;

/// Runs pick3d and its peers, interleaved, on the same work.
#[derive(Parser)]
#[command(name = "cargo xtask bench", bin_name = "cargo xtask bench")]
pub struct Options {
    /// Models. One of a single object is a scan, subdivided to about a million triangles; one of
    /// several is a building, for pick_house and pick_scene. A generated mesh stands in for a kind not given
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Run these measures alone
    #[arg(long, value_name = "MEASURE,...", value_delimiter = ',')]
    only: Vec<String>,
    /// Each figure is the median of this many rounds
    #[arg(long, value_name = "N", default_value = "6")]
    rounds: NonZeroUsize,
    /// In scale, awkward and the three.js scenes, run only the subjects whose name contains this
    #[arg(long, value_name = "WORD")]
    pub subject: Option<String>,
    /// In scale and awkward, divide every size by this
    #[arg(long, value_name = "N", default_value = "1")]
    pub shrink: NonZeroUsize,
    /// The JSON list to add the results to
    #[arg(long, hide = true)]
    pub(crate) json: Option<PathBuf>,
    /// The Embree 4 library
    #[arg(long, hide = true)]
    pub embree: Option<PathBuf>,
    /// The library that the package bench-obvhs builds
    #[arg(long, hide = true)]
    pub obvhs: Option<PathBuf>,
}

impl Options {
    /// Reads the arguments of this process, and ends it if they are wrong.
    pub fn from_arguments() -> Self {
        Self::parse()
    }

    /// Whether `measure` is to be run.
    pub fn wants(&self, measure: &Measure) -> bool {
        self.wants_named(measure.name)
    }

    /// The same for a measure that has no peer and no targets.
    pub fn wants_named(&self, measure: &str) -> bool {
        self.only.is_empty() || self.only.iter().any(|name| name == measure)
    }

    /// How many rounds each figure takes.
    pub fn rounds(&self) -> usize {
        self.rounds.get()
    }
}
