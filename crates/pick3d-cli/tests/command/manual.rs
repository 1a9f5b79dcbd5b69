//! The command lines of the manual.

use std::process::Command;

use crate::support::{Folder, succeeded};

const PAGE: &str = include_str!("../../../../docs/command.md");

#[test]
fn each_sample_runs() {
    let folder = Folder::with("house.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    folder.write("model.glb", include_bytes!("../../../pick3d-io/tests/parts/bracket.glb"));
    folder.write("part.stl", include_bytes!("../../../pick3d-io/tests/parts/bracket.stl"));
    let properties = "property float x\nproperty float y\nproperty float z";
    folder.write(
        "scan.ply",
        format!("ply\nformat ascii 1.0\nelement vertex 1\n{properties}\nend_header\n0 0 0\n"),
    );

    let blocks = PAGE.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let lines: Vec<_> =
        blocks.flat_map(str::lines).filter(|it| !it.starts_with("cargo ")).collect();
    assert!(lines.len() >= 8);
    for line in lines {
        let script = format!("pick3d() {{ \"$PICK3D\" \"$@\"; }}; {line}");
        let mut shell = Command::new("bash");
        shell.args(["-c", &script]).env("PICK3D", env!("CARGO_BIN_EXE_pick3d"));
        succeeded(shell.current_dir(folder.path("")).output().unwrap());
    }
    assert!(folder.path("hit.png").exists() && folder.path("ids.png").exists());
}
