//! `cargo xtask web` and `cargo xtask demo`: the npm package in `web/`.

mod tools;

use std::fs;
use std::process::Command;

use anyhow::{Result, bail};
use tools::{CHROMIUM_VARIABLE, TARGET, Tools, folder};

use crate::shell::{root, run};
use crate::task::Task;

/// Not `PATH` itself, which would change the compiler of the suite.
const PATH_VARIABLE: &str = "PICK3D_NODE_PATH";

pub const TASK: Task = Task {
    name: "web",
    arguments: "build | lint | api | test [ARGUMENTS OF PLAYWRIGHT TEST]",
    about: "Builds the npm package, and then lints it, lists its API in web/api or tests it",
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
        Some(("lint", [])) => lint(),
        Some(("api", [])) => run(&mut build()?.npm("run api:update")),
        Some(("test", rest)) => test(rest),
        _ => bail!("usage: cargo xtask web {}", TASK.arguments),
    }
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
    let chromium = tools::chromium()?;
    run(build()?.npm("test --").args(arguments).env(CHROMIUM_VARIABLE, chromium))
}

/// Builds the package for a benchmark suite, and tells that where Node and Chromium are.
pub fn offer_browser(suite: &mut Command) -> Result<()> {
    suite.env(CHROMIUM_VARIABLE, tools::chromium()?).env(PATH_VARIABLE, build()?.path);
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
    let (tools, web) = (Tools::ensure()?, folder());
    let wasm = format!("target/{TARGET}/release/pick3d_wasm.wasm");
    let mut compile = tools.cargo("build --locked --release --package pick3d-wasm --target");
    run(compile.args([TARGET, "--config", &without_local_paths()]))?;
    run(tools.cargo("run --locked --package pick3d-bindgen").args([&wasm, "src/generated"]))?;

    let dist = web.join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    run(&mut tools.npm("run build"))?;
    fs::create_dir(dist.join("generated"))?;
    for name in ["pick3d.js", "pick3d.d.ts", "pick3d_bg.wasm"] {
        fs::copy(web.join("src/generated").join(name), dist.join("generated").join(name))?;
    }
    for name in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join(name), web.join(name))?;
    }
    Ok(tools)
}
