//! `cargo xtask dist`: what is handed to users.

use std::env::consts::{ARCH, OS};
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::{cargo, root, run, target_folder};
use crate::task::Task;
use crate::{install, python, web};

pub const TASK: Task = Task {
    name: "dist",
    arguments: "[crates] [npm] [python] [c]",
    about: "Packs the crates, the npm tarball, the wheel and the C package into target/dist",
    run: dist,
};

type Pack = fn(&Path) -> Result<()>;
const PACKAGES: [(&str, Pack); 4] = [
    ("crates", crates),
    ("npm", web::pack),
    ("python", |folder| python::build_wheel("release", folder)),
    ("c", c_package),
];

fn dist(arguments: &[String]) -> Result<()> {
    let is_known = |name: &String| PACKAGES.iter().any(|package| package.0 == name);
    ensure!(arguments.iter().all(is_known), "usage: cargo xtask dist {}", TASK.arguments);
    let folder = target_folder().join("dist");
    fs::create_dir_all(&folder)?;
    for (name, pack) in PACKAGES {
        if arguments.is_empty() || arguments.iter().any(|wanted| wanted == name) {
            pack(&folder)?;
        }
    }
    eprintln!("Wrote to {}", folder.display());
    Ok(())
}

/// `pick3d-bevy` is in another workspace, so cargo can pack it only once the core is in a registry.
fn crates(folder: &Path) -> Result<()> {
    const CRATES: [&str; 5] = ["pick3d", "pick3d-cli", "pick3d-gl", "pick3d-io", "pick3d-wgpu"];
    run(cargo("package --locked --no-verify --allow-dirty")
        .args(CRATES.map(|name| format!("--package={name}"))))?;
    for name in CRATES {
        let file = format!("{name}-{}.crate", env!("CARGO_PKG_VERSION"));
        fs::copy(target_folder().join("package").join(&file), folder.join(file))?;
    }
    Ok(())
}

fn c_package(folder: &Path) -> Result<()> {
    install::apt_packages("the C package", &["cmake", "make"])?;
    let (build, name) =
        (target_folder().join("c"), format!("pick3d-c-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION")));
    fs::create_dir_all(&build)?;
    let cmake = |words: &str| {
        let mut command = Command::new("cmake");
        command.current_dir(&build).args(words.split_whitespace());
        command
    };
    let cargo_folder = format!("-DPICK3D_CARGO_TARGET_DIR={}", target_folder().display());
    run(cmake("-DCMAKE_INSTALL_LIBDIR=lib -B . -S").arg(root()).arg(cargo_folder))?;
    run(&mut cmake("--build . --config Release"))?;
    run(cmake("--install . --prefix").arg(&name))?;
    run(cmake("-E tar czf").arg(folder.join(format!("{name}.tar.gz"))).arg(&name))
}
