//! `cargo xtask bench`: runs those suites of the `bench/` workspace that have a wanted measure.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::install::{self, CondaEnvironment};
use crate::shell::{cargo, root, run};
use crate::{Task, chart, python};

pub const TASK: Task = Task {
    name: "bench",
    arguments: "[FILE ...] [--only MEASURE,...] [--rounds N] [--subject WORD] [--shrink N]",
    about: "Measures pick3d beside its peers and writes target/bench.{json,svg}; see bench/README.md",
    run: bench,
};

/// A package in `bench/`. It is built only when one of its measures is wanted.
struct Suite {
    package: &'static str,
    measures: &'static [&'static str],
    /// Installs what the suite needs, and tells it where that is.
    prepare: fn(&mut Command) -> Result<()>,
}

/// This one is in the workspace that has Bevy.
const BEVY: &str = "bench-bevy";

const SUITES: &[Suite] = &[
    Suite {
        package: "bench-native",
        measures: &[
            "first_answer",
            "first_answer_brute_force",
            "first_1000",
            "slowest_pick",
            "slowest_large",
            "first_scene",
            "build",
            "build_other_peers",
            "index_bytes",
            "pick",
            "pick_nonrobust",
            "pick_other_peers",
            "pick_house",
            "pick_house_nonrobust",
            "pick_house_other_peers",
            "pick_scene",
            "pick_scene_nonrobust",
            "pick_scene_other_peers",
            "deform",
            "move",
            "select_visible",
            "edit",
            "hide",
            "nearest",
            "snap",
            "leaks",
        ],
        prepare: |suite| offer_embree(suite).and_then(|()| offer_obvhs(suite)),
    },
    Suite {
        package: "bench-gpu",
        measures: &["gpu_pick"],
        prepare: |_| {
            install::apt_packages("gpu_pick", &["libegl1", "libegl-mesa0", "libgl1-mesa-dri"])
        },
    },
    Suite { package: "bench-scale", measures: &["scale", "awkward"], prepare: |_| Ok(()) },
    Suite {
        package: "bench-web",
        measures: &[
            "web_first_answer",
            "web_pick",
            "web_memory",
            "select",
            "web_select",
            "web_select_new_array",
            "section",
            "web_hover",
            "web_hover_small",
            "web_hover_told",
            "web_hover_all_moving",
            "web_hover_other_objects",
            "web_first_scene",
            "web_install",
            "web_install_rows",
        ],
        prepare: crate::web::offer_browser,
    },
    Suite { package: "bench-python", measures: &["python_rays"], prepare: offer_python },
    Suite { package: BEVY, measures: &["bevy_pick", "bevy_pick_unmarked"], prepare: |_| Ok(()) },
];

const EMBREE: CondaEnvironment = CondaEnvironment {
    folder: "embree",
    packages: &["embree=4"],
    proof: cfg_select! {
        target_os = "windows" => "Library/bin/embree4.dll",
        target_os = "macos" => "lib/libembree4.dylib",
        _ => "lib/libembree4.so",
    },
};

fn bench(arguments: &[String]) -> Result<()> {
    let suites = wanted_suites(&named_measures(arguments))?;
    let json = chart::results_path();
    fs::create_dir_all(root().join("target"))?;
    fs::write(&json, "[]")?;
    for suite in suites {
        let mut command = cargo_in_bench("run", suite.package);
        command.args(["--", "--json"]).arg(&json);
        (suite.prepare)(&mut command)?;
        // The files are named from where the user stands.
        run(command.args(arguments).current_dir("."))?;
    }
    eprintln!("Wrote {}", json.display());
    chart::write(&json.with_extension("svg")).map(drop)
}

fn cargo_in_bench(verb: &str, package: &str) -> Command {
    let mut command = cargo(&format!("{verb} --release --package {package} --manifest-path"));
    let workspace = if package == BEVY { "bevy" } else { "bench" };
    command.arg(root().join(workspace).join("Cargo.toml"));
    command
}

/// The names after each `--only`. The suites parse the arguments in full.
fn named_measures(arguments: &[String]) -> Vec<&str> {
    let list = |(place, word): (usize, &'_ String)| match word.as_str() {
        "--only" => arguments.get(place + 1).map(String::as_str),
        _ => arguments[place].strip_prefix("--only="),
    };
    arguments.iter().enumerate().filter_map(list).flat_map(|list| list.split(',')).collect()
}

fn wanted_suites(names: &[&str]) -> Result<Vec<&'static Suite>> {
    let known: Vec<&str> = SUITES.iter().flat_map(|suite| suite.measures).copied().collect();
    for name in names {
        ensure!(
            known.contains(name),
            "there is no measure {name:?}; choose from {}",
            known.join(", ")
        );
    }
    let wanted =
        |suite: &&Suite| names.is_empty() || names.iter().any(|name| suite.measures.contains(name));
    Ok(SUITES.iter().filter(wanted).collect())
}

/// The benchmark goes on without Embree, and names it as absent.
fn offer_embree(suite: &mut Command) -> Result<()> {
    match EMBREE.ensure() {
        Ok(folder) => _ = suite.arg("--embree").arg(folder.join(EMBREE.proof)),
        Err(error) => eprintln!("warning: {error:#}"),
    }
    Ok(())
}

fn offer_python(suite: &mut Command) -> Result<()> {
    install::apt_packages("Open3D", &["libegl1", "libgl1", "libgomp1", "libusb-1.0-0"])?;
    let environment = python::Environment::with("bench/python/requirements.txt")?;
    suite.env("PICK3D_PYTHON", &environment.python);
    environment.install_wheel("release")
}

/// obvhs chooses its instructions when it is compiled, so it is built apart, for this CPU.
fn offer_obvhs(suite: &mut Command) -> Result<()> {
    let folder = root().join("bench").join("target").join("this-cpu");
    let mut build = cargo_in_bench("build", "bench-obvhs");
    build.arg("--target-dir").arg(&folder).env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-cpu=native");
    run(&mut build)?;
    let library = format!("{DLL_PREFIX}bench_obvhs{DLL_SUFFIX}");
    suite.arg("--obvhs").arg(folder.join("release").join(library));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_is_read_in_both_spellings() {
        let arguments =
            ["a.ply", "--only", "pick,move", "--rounds", "3", "--only=leaks"].map(String::from);
        assert_eq!(named_measures(&arguments), ["pick", "move", "leaks"]);
    }

    #[test]
    fn an_unknown_measure_is_an_error_that_lists_the_known() {
        let message = wanted_suites(&["pick", "pik"]).err().unwrap().to_string();
        assert!(message.contains("\"pik\"") && message.contains("pick_house"), "{message}");
    }
}
