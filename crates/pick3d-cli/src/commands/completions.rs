//! `pick3d completions`

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::output;

const EXAMPLES: &str = "\
Examples:
  source <(pick3d completions bash)
  pick3d completions fish > ~/.config/fish/completions/pick3d.fish";

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(&self, mut root: Command) -> Result<()> {
        // The generator panics on a closed pipe, so it is not given one.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut root, "pick3d", &mut script);
        output::print(|out| out.write_all(&script))
    }
}
