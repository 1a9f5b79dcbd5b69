//! `cargo xtask test`

use anyhow::Result;

use crate::shell::{cargo, root, run};
use crate::task::Task;
use crate::{install, python, web};

pub const TASK: Task = Task {
    name: "test",
    arguments: "[ARGUMENTS OF CARGO TEST]",
    about: "Installs what the tests need and is missing, then runs them all, doctests too",
    run: test,
};

/// Debian's names for what the tests need besides Rust.
const PACKAGES: &[&str] = &[
    // Mesa's software drivers, for the selection buffers.
    "mesa-vulkan-drivers",
    "libvulkan1",
    "libegl1",
    "libegl-mesa0",
    "libgl1-mesa-dri",
    "libgles2",
    "libgl1",
    // C and C++ programs, with and without OpenGL.
    "cmake",
    "make",
    "g++",
    "pkg-config",
    "libegl-dev",
    "libgl-dev",
    "libglu1-mesa-dev",
    // A window and real input, for the viewer.
    "xvfb",
    "xdotool",
    "xclip",
    "libx11-xcb1",
    "libxcursor1",
    "libxi6",
    "libxkbcommon-x11-0",
];

fn test(arguments: &[String]) -> Result<()> {
    install::apt_packages("the tests", PACKAGES)?;
    // One feature set for everything, so that each dependency is compiled once.
    let mut command = cargo("test --workspace --all-features --locked --no-fail-fast");
    // With no desktop, Mesa's device chooser prints an error for each Vulkan instance.
    run(command.args(arguments).env("NODEVICE_SELECT", "1"))?;
    // The arguments choose among cargo's tests; `cargo xtask web test` takes Playwright's.
    if !arguments.is_empty() {
        return Ok(());
    }
    // Without rayon the core takes other paths, which the feature set above leaves out.
    run(&mut cargo("test --package pick3d --test public --locked --no-fail-fast"))?;
    run(cargo("test --locked --no-fail-fast").current_dir(root().join("bevy")))?;
    python::test(&[])?;
    web::test(&[])
}
