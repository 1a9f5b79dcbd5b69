//! `pick3d` alone: a first pick, and what to try next.

use anyhow::Result;

use crate::output;

const FIRST_PICK: &str =
    "pick3d pick --eye 6,7.5,11.5 --target 0,0,0 --at 610,230 --image pick3d.png";
const NEXT: &str = "
Open pick3d.png to see the hit. Then try:
  pick3d pick --at 610,330 --all                                   all under a pixel
  pick3d select --circle 520,430,110 --enclosed --image area.png   all inside a circle
  pick3d snap --at 645,300 --image snap.png                        the nearest vertex or edge
  pick3d info MODEL                                                your glTF, OBJ, STL, PLY or LAS
  pick3d pick MODEL --at 640,360 --image hit.png                   a pick in it
";
const VIEWER: &str = if cfg!(feature = "viewer") {
    "  pick3d view MODEL                                                or explore it in a window\n"
} else {
    "  cargo run --release -- view MODEL                                or build the viewer too\n"
};

/// `execute` runs a command line.
pub fn run(execute: impl FnOnce(&str) -> Result<()>) -> Result<()> {
    output::print(|out| {
        writeln!(out, "Picking in the built-in scene of cubes:\n$ {FIRST_PICK}\n")
    })?;
    execute(FIRST_PICK)?;
    output::print(|out| writeln!(out, "{NEXT}{VIEWER}  pick3d --help"))
}
