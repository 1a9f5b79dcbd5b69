//! `cargo xtask cross`: other machines, from x86-64 Linux.

use std::process::Command;

use anyhow::{Result, bail};

use crate::install::{self, CondaEnvironment};
use crate::shell::{path_with, root, run, target_folder};
use crate::task::Task;

pub const TASK: Task = Task {
    name: "cross",
    arguments: "[arm | check]",
    about: "Runs the core's tests on aarch64 under qemu, and checks the workspace for Windows and macOS",
    run: cross,
};

const ARM: &str = "aarch64-unknown-linux-gnu";
/// conda-forge's newest for this target. The core uses two features that were unstable then.
const ARM_RUST: CondaEnvironment = CondaEnvironment {
    folder: "rust-arm",
    packages: &["rust=1.94.0", "rust-std-aarch64-unknown-linux-gnu=1.94.0"],
    proof: "lib/rustlib/aarch64-unknown-linux-gnu",
};
const DESKTOPS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
const DESKTOP_RUST: CondaEnvironment = CondaEnvironment {
    folder: "rust-desktops",
    packages: &[
        "rust=1.96.0",
        "rust-std-x86_64-pc-windows-msvc=1.96.0",
        "rust-std-aarch64-apple-darwin=1.96.0",
    ],
    proof: "lib/rustlib/aarch64-apple-darwin",
};

fn cross(arguments: &[String]) -> Result<()> {
    match arguments {
        [] => test_on_arm().and_then(|()| check_desktops()),
        [one] if one == "arm" => test_on_arm(),
        [one] if one == "check" => check_desktops(),
        _ => bail!("usage: cargo xtask cross {}", TASK.arguments),
    }
}

fn test_on_arm() -> Result<()> {
    let packages = ["qemu-user", "gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"];
    install::apt_packages("the tests on aarch64", &packages)?;
    let words = "test --package pick3d --features parallel --lib --tests --ignore-rust-version";
    run(cargo_for(&[ARM], &ARM_RUST, words)?
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTFLAGS", "-Zcrate-attr=feature(cfg_select,cold_path) -Astable-features")
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .env(
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
            "qemu-aarch64 -L /usr/aarch64-linux-gnu",
        ))
}

fn check_desktops() -> Result<()> {
    run(&mut cargo_for(&DESKTOPS, &DESKTOP_RUST, "check --workspace --all-features")?)
}

fn cargo_for(targets: &[&str], rust: &CondaEnvironment, words: &str) -> Result<Command> {
    let mut command = Command::new("cargo");
    command.env("PATH", path_with(install::rust_for(targets, rust)?)?).current_dir(root());
    // Another compiler must not share the main workspace's folder.
    command.env("CARGO_TARGET_DIR", target_folder().join(rust.folder));
    command.args(words.split_whitespace()).arg("--locked");
    command.args(targets.iter().flat_map(|target| ["--target", target]));
    Ok(command)
}
