//! The WebAssembly compiler, Node and the browsers: found, or else installed.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::install::{self, CondaEnvironment};
use crate::shell::{has, path_with, root, run};

pub const TARGET: &str = "wasm32-unknown-unknown";
pub const CHROMIUM: Browser = Browser {
    variable: "PICK3D_CHROMIUM",
    programs: &["chromium", "chromium-browser", "google-chrome"],
    packages: &["chromium"],
};
pub const FIREFOX: Browser = Browser {
    variable: "PICK3D_FIREFOX",
    programs: &["firefox-esr", "firefox"],
    // It has WebGL only on a display.
    packages: &["firefox-esr", "xvfb", "libgl1", "libegl1", "libgl1-mesa-dri"],
};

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
        let mut folders = Vec::from_iter(install::rust_for(&[TARGET], &RUST)?);
        if !has(NPM) {
            folders.push(NODE.ensure()?.join("bin"));
        }
        let tools = Self { path: path_with(folders)? };

        let changed = |file| folder().join(file).metadata().and_then(|file| file.modified()).ok();
        if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
            eprintln!("Installing the npm packages");
            run(&mut tools.npm("ci --include dev --loglevel error"))?;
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

pub struct Browser {
    /// The variable that gives its full path, from the user and to the tests.
    variable: &'static str,
    programs: &'static [&'static str],
    /// Debian's names for it and for what it needs.
    packages: &'static [&'static str],
}

impl Browser {
    /// The variable and its value.
    pub fn ensure(&self) -> Result<(&'static str, PathBuf)> {
        let Self { variable, programs, packages } = *self;
        let find = || {
            let folders: Vec<PathBuf> = env::split_paths(&env::var_os("PATH")?).collect();
            let in_each = |name| folders.iter().map(move |folder| folder.join(name));
            programs.iter().flat_map(in_each).find(|place| place.is_file())
        };
        if let Some(path) = env::var_os(variable).map(PathBuf::from).or_else(find) {
            return Ok((variable, path));
        }
        install::apt_packages("the browser tests", packages)?;
        let path = find().with_context(|| format!("no {}; set {variable}", programs[0]))?;
        Ok((variable, path))
    }
}
