//! `cargo xtask python`: the package in `python/`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::install;
use crate::shell::{root, run, target_folder};
use crate::task::Task;

pub const TASK: Task = Task {
    name: "python",
    arguments: "lint | test [ARGUMENTS OF PYTEST]",
    about: "Runs ruff and mypy; or builds the wheel, installs it and tests it",
    run: |arguments| match arguments.split_first() {
        Some((first, [])) if first == "lint" => lint(),
        Some((first, rest)) if first == "test" => test(rest),
        _ => bail!("usage: cargo xtask python {}", TASK.arguments),
    },
};

/// A virtual environment in the cache.
pub struct Environment {
    pub python: PathBuf,
}

impl Environment {
    /// With the packages of a requirements file, given from the root.
    pub fn with(requirements: &str) -> Result<Self> {
        let folder = install::cache_folder()?.join(requirements.replace(['/', '.'], "-"));
        let (system, own) = if cfg!(windows) {
            ("python", "Scripts/python.exe")
        } else {
            ("python3", "bin/python")
        };
        let environment = Self { python: folder.join(own) };
        let (wanted, installed) =
            (fs::read(root().join(requirements))?, folder.join("installed.txt"));
        if !environment.python.exists() || fs::read(&installed).ok().as_ref() != Some(&wanted) {
            eprintln!("Installing into {}: {requirements}", folder.display());
            let create = || run(Command::new(system).args(["-m", "venv", "--clear"]).arg(&folder));
            create().or_else(|_| {
                install::apt_packages("the Python package", &["python3-venv"])?;
                create()
            })?;
            run(environment.pip_install().args(["--requirement", requirements]))?;
            fs::write(installed, wanted)?;
        }
        Ok(environment)
    }

    fn tools() -> Result<Self> {
        Self::with("python/requirements.txt")
    }

    fn module(&self, words: &str) -> Command {
        let mut command = Command::new(&self.python);
        command.current_dir(root()).arg("-m").args(words.split_whitespace());
        command
    }

    fn pip_install(&self) -> Command {
        self.module("pip install --quiet --disable-pip-version-check")
    }

    /// Builds the wheel with one of cargo's profiles, and installs it here.
    pub fn install_wheel(&self, profile: &str) -> Result<()> {
        let folder = target_folder().join("wheels").join(profile);
        _ = fs::remove_dir_all(&folder);
        build_wheel(profile, &folder)?;
        let wheel = fs::read_dir(folder)?.next().context("maturin made no wheel")??.path();
        run(self.pip_install().args(["--force-reinstall", "--no-deps"]).arg(wheel))
    }
}

pub fn build_wheel(profile: &str, folder: &Path) -> Result<()> {
    run(Environment::tools()?
        .module("maturin build --profile")
        .args([profile, "--out"])
        .arg(folder))
}

pub fn lint() -> Result<()> {
    let tools = Environment::tools()?;
    ["ruff format --check", "ruff check", "mypy"]
        .iter()
        .try_for_each(|it| run(&mut tools.module(it)))
}

pub fn test(arguments: &[String]) -> Result<()> {
    let tools = Environment::tools()?;
    tools.install_wheel("dev")?;
    // The stubs are written apart from the Rust, so they are checked against it.
    run(&mut tools.module("mypy.stubtest pick3d._native --mypy-config-file pyproject.toml"))?;
    run(tools.module("pytest --quiet").args(arguments))
}
