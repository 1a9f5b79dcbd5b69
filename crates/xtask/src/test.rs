//! `cargo xtask test`

use anyhow::Result;

use crate::shell::{cargo, run};
use crate::{Task, install};

pub const TASK: Task = Task {
    name: "test",
    arguments: "[ARGUMENTS OF CARGO TEST]",
    about: "Installs what the tests need and is missing, then runs them all, doctests too",
    run: test,
};

/// Debian's names for what the tests need besides Rust.
const PACKAGES: &[&str] = &[];

fn test(arguments: &[String]) -> Result<()> {
    install::apt_packages("the tests", PACKAGES)?;
    // One feature set for everything, so that each dependency is compiled once.
    run(cargo("test --workspace --all-features --locked --no-fail-fast").args(arguments))
}
