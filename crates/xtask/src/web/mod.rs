//! `cargo xtask web` and `demo`: the npm package in `web/`.

mod tools;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail};
use tools::{CHROMIUM, FIREFOX, TARGET, Tools, folder};

use crate::shell::{root, run};
use crate::task::Task;

/// Not `PATH` itself, which would change the compiler of the suite.
const PATH_VARIABLE: &str = "PICK3D_NODE_PATH";

pub const TASK: Task = Task {
    name: "web",
    arguments: "build | export | lint | api | test [ARGUMENTS OF PLAYWRIGHT TEST]",
    about: "Builds the npm package; then moves it to the root, lints it, lists its API or tests it",
    run: web,
};

pub const DEMO: Task = Task {
    name: "demo",
    arguments: "[--port N] [--open]",
    about: "Builds the npm package and serves the browser demos on localhost",
    run: |arguments| run(build()?.npm("run demo --").args(arguments)),
};

fn web(arguments: &[String]) -> Result<()> {
    match arguments.split_first().map(|(first, rest)| (first.as_str(), rest)) {
        Some(("build", [])) => build().map(drop),
        Some(("export", [])) => export(),
        Some(("lint", [])) => lint(),
        Some(("api", [])) => run(&mut build()?.npm("run api:update")),
        Some(("test", rest)) => test(rest),
        _ => bail!("usage: cargo xtask web {}", TASK.arguments),
    }
}

/// The tarball installs with no Rust.
pub fn pack(folder: &Path) -> Result<()> {
    run(build()?.npm("pack --loglevel warn --pack-destination").arg(folder))
}

/// npm installs a git URL from the root, whose `package.json` runs this.
fn export() -> Result<()> {
    build()?;
    let dist = root().join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    Ok(fs::rename(folder().join("dist"), dist)?)
}

pub fn lint() -> Result<()> {
    let tools = build()?;
    run(&mut tools.cargo("fmt --check --package pick3d-wasm --package pick3d-bindgen"))?;
    for package in [format!("pick3d-wasm --target {TARGET}"), "pick3d-bindgen".into()] {
        run(&mut tools.cargo(&format!("clippy --locked --package {package} -- --deny warnings")))?;
    }
    run(&mut tools.npm("run lint"))
}

pub fn test(arguments: &[String]) -> Result<()> {
    let (browsers, tools) = ([CHROMIUM.ensure()?, FIREFOX.ensure()?], build()?);
    let playwright = |words| run(tools.npm(words).args(arguments).envs(browsers.clone()));
    if !arguments.is_empty() {
        return playwright("test --");
    }
    // The pages need the machine to themselves, for their double clicks. The installs mostly wait.
    playwright("test -- --project pages")?;
    playwright("test -- --project installs --workers 2")
}

/// Builds the package for a benchmark suite, and tells that where Node and Chromium are.
pub fn offer_browser(suite: &mut Command) -> Result<()> {
    suite.envs([CHROMIUM.ensure()?]).env(PATH_VARIABLE, build()?.path);
    Ok(())
}

/// Panic messages name their source files, and the package should not show whose they were.
fn without_local_paths() -> String {
    let folders = std::env::home_dir().into_iter().chain([root().into()]);
    let flags: Vec<_> =
        folders.map(|folder| format!("--remap-path-prefix={}=", folder.display())).collect();
    format!("target.{TARGET}.rustflags={flags:?}")
}

/// Leaves in `web/` all that `npm pack` takes.
fn build() -> Result<Tools> {
    let tools = Tools::ensure()?;
    let wasm = format!("target/{TARGET}/release/pick3d_wasm.wasm");
    let mut compile = tools.cargo("build --locked --release --package pick3d-wasm --target");
    run(compile.args([TARGET, "--config", &without_local_paths()]))?;
    run(tools.cargo("run --locked --package pick3d-bindgen").args([&wasm, "src/generated"]))?;
    run(&mut tools.npm("run build"))?;
    Ok(tools)
}
