//! The WebAssembly compiler, Node and Chromium: found, or else installed.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::install::{self, CondaEnvironment};
use crate::shell::{has, output, root, run};

pub const TARGET: &str = "wasm32-unknown-unknown";
pub const CHROMIUM_VARIABLE: &str = "PICK3D_CHROMIUM";

const RUST: CondaEnvironment = CondaEnvironment {
    folder: "rust-wasm",
    packages: &["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"],
    proof: "lib/rustlib/wasm32-unknown-unknown",
};
const NODE: CondaEnvironment =
    CondaEnvironment { folder: "node", packages: &["nodejs=22"], proof: "bin/npm" };
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

pub struct Tools {
    /// The search path, with what had to be installed in front.
    pub path: OsString,
}

impl Tools {
    pub fn ensure() -> Result<Self> {
        let mut folders = Vec::new();
        if !has_target() {
            if has("micromamba") {
                folders.push(RUST.ensure()?.join("bin"));
            } else {
                eprintln!("Installing Rust's {TARGET} target");
                run(Command::new("rustup").args(["target", "add", TARGET]))?;
            }
        }
        if !has(NPM) {
            folders.push(NODE.ensure()?.join("bin"));
        }
        folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));
        let tools = Self { path: env::join_paths(folders)? };

        let changed = |file| folder().join(file).metadata().and_then(|file| file.modified()).ok();
        if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
            eprintln!("Installing the npm packages");
            run(&mut tools.npm("ci --loglevel error"))?;
        }
        Ok(tools)
    }

    pub fn cargo(&self, words: &str) -> Command {
        let mut command = self.command("cargo", words);
        // Another compiler must not share the main workspace's folder, nor flags displace simd128.
        command.env("CARGO_TARGET_DIR", folder().join("target")).env_remove("RUSTFLAGS");
        command
    }

    pub fn npm(&self, words: &str) -> Command {
        self.command(NPM, words)
    }

    fn command(&self, program: &str, words: &str) -> Command {
        let mut command = Command::new(program);
        command.env("PATH", &self.path).current_dir(folder()).args(words.split_whitespace());
        command
    }
}

pub fn folder() -> PathBuf {
    root().join("web")
}

fn has_target() -> bool {
    output(Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]))
        .is_some_and(|folder| Path::new(folder.trim()).exists())
}

/// The browser's full path, which Playwright needs.
pub fn chromium() -> Result<PathBuf> {
    let find = || {
        let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH")?).collect();
        let names = ["chromium", "chromium-browser", "google-chrome"].into_iter();
        let mut places = names.flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
        places.find(|place| place.is_file())
    };
    if let Some(path) = env::var_os(CHROMIUM_VARIABLE).map(PathBuf::from).or_else(find) {
        return Ok(path);
    }
    install::apt_packages("the browser tests", &["chromium"])?;
    find().with_context(|| format!("no Chromium; set {CHROMIUM_VARIABLE} to its path, or Chrome's"))
}
