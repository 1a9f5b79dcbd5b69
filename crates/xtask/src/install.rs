//! Installs what a task needs and the machine lacks, saying so.

use std::env;
use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{cargo, has, output, run};

/// Installs those of the Debian packages that are missing.
///
/// Other systems name their packages differently, so there this only says what is needed.
pub fn apt_packages(purpose: &str, packages: &[&str]) -> Result<()> {
    let missing: Vec<&str> = packages.iter().copied().filter(|name| !is_installed(name)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let list = missing.join(" ");
    if !has("apt-get") {
        eprintln!("Needed for {purpose}, and not checked without apt: your system's {list}");
        return Ok(());
    }
    eprintln!("Installing for {purpose}: {list}");
    run(apt_get().arg("update"))
        .and_then(|()| {
            run(apt_get().args(["install", "--yes", "--no-install-recommends"]).args(missing))
        })
        .with_context(|| {
            format!("cannot install for {purpose}; as root, run `apt-get install {list}`")
        })
}

fn is_installed(package: &str) -> bool {
    output(Command::new("dpkg-query").args([
        "--show",
        "--showformat=${db:Status-Status}\n",
        package,
    ]))
    .is_some_and(|states| states.lines().any(|state| state == "installed"))
}

fn apt_get() -> Command {
    let is_root = output(Command::new("id").arg("-u")).is_some_and(|user| user.trim() == "0");
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    if !is_root && !stdin().is_terminal() {
        // Nobody is there to type a password.
        command.arg("--non-interactive");
    }
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "--quiet"]);
    command
}

/// Packages from conda-forge, in a folder of their own in the cache.
pub struct CondaEnvironment {
    pub folder: &'static str,
    pub packages: &'static [&'static str],
    /// A file, relative to the folder, that shows the packages are there.
    pub proof: &'static str,
}

impl CondaEnvironment {
    /// The environment's folder, made with micromamba if need be.
    pub fn ensure(&self) -> Result<PathBuf> {
        let folder = cache_folder()?.join(self.folder);
        if folder.join(self.proof).exists() {
            return Ok(folder);
        }
        let list = self.packages.join(" ");
        ensure!(has("micromamba"), "cannot install {list}: micromamba is not on the path");
        eprintln!("Installing into {}: {list}", folder.display());
        run(Command::new("micromamba")
            .args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"])
            .arg("--prefix")
            .arg(&folder)
            .args(self.packages))?;
        ensure!(folder.join(self.proof).exists(), "{list} came without {}", self.proof);
        Ok(folder)
    }
}

/// Gets a compiler for `targets`. Returns its folder, unless it is the one on the path.
///
/// conda-forge's comes before rustup's, which needs a host that a build machine may not reach.
pub fn rust_for(targets: &[&str], conda: &CondaEnvironment) -> Result<Option<PathBuf>> {
    let has_target = |target: &&str| {
        output(Command::new("rustc").args(["--print", "target-libdir", "--target", target]))
            .is_some_and(|folder| Path::new(folder.trim()).exists())
    };
    if targets.iter().all(has_target) {
        return Ok(None);
    }
    if has("micromamba") {
        return Ok(Some(conda.ensure()?.join("bin")));
    }
    eprintln!("Installing Rust's targets {}", targets.join(" "));
    run(Command::new("rustup").args(["target", "add"]).args(targets))?;
    Ok(None)
}

/// Installs the toolchain's `component` if `cargo SUBCOMMAND` is missing.
pub fn rust_component(component: &str, subcommand: &str) -> Result<()> {
    if output(cargo(subcommand).arg("--version")).is_some() {
        return Ok(());
    }
    ensure!(has("rustup"), "cannot install {component}: rustup is not on the path");
    eprintln!("Installing {component}");
    run(Command::new("rustup").args(["component", "add", component]))
}

/// Where downloaded tools are kept between runs.
pub fn cache_folder() -> Result<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let cache = chosen.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(cache.context("no cache folder: set XDG_CACHE_HOME")?.join("pick3d"))
}
