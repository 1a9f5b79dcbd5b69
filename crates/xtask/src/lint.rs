//! `cargo xtask lint`

use anyhow::{Result, ensure};

use crate::shell::{cargo, root, run};
use crate::task::Task;
use crate::{install, python, web};

pub const TASK: Task = Task {
    name: "lint",
    arguments: "",
    about: "Runs rustfmt, clippy, rustdoc, ruff, mypy, Prettier, ESLint and tsc, with warnings denied",
    run: lint,
};

const WORKSPACES: &[&str] = &[".", "bench", "bevy"];

fn lint(arguments: &[String]) -> Result<()> {
    ensure!(arguments.is_empty(), "lint takes no arguments");
    install::rust_component("rustfmt", "fmt")?;
    install::rust_component("clippy", "clippy")?;
    // The fuzz targets are one line each, and not worth building libFuzzer for.
    for workspace in WORKSPACES.iter().chain(&["fuzz"]) {
        run(cargo("fmt --all --check").current_dir(root().join(workspace)))?;
    }
    for workspace in WORKSPACES {
        run(cargo("clippy --workspace --all-targets --all-features --locked -- --deny warnings")
            .current_dir(root().join(workspace)))?;
    }
    // The README's first command builds this.
    run(&mut cargo("clippy --no-default-features --locked -- --deny warnings"))?;
    run(cargo("doc --workspace --all-features --locked --no-deps")
        .env("RUSTDOCFLAGS", "--deny warnings"))?;
    python::lint()?;
    web::lint()
}
