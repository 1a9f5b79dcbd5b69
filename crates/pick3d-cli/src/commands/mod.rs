//! The subcommands, one file each.

mod completions;
#[cfg(feature = "gpu")]
mod ids;
mod info;
mod nearest;
mod pick;
mod section;
mod select;
mod snap;
mod tour;
#[cfg(feature = "viewer")]
mod view;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

const AFTER_HELP: &str = "\
Examples:
  pick3d                                              A first pick, in a built-in scene
  pick3d info model.glb                               What the file holds
  pick3d pick model.glb --at 640,360 --image hit.png  What is under a pixel, and a picture of it
  pick3d select model.glb --rect 400,200,800,500      What is in an area
  pick3d snap model.glb --at 640,360                  The nearest vertex, edge or face
  pick3d nearest model.glb --point 0,2,0              The nearest point to a position
  pick3d section model.glb --plane 0,1,0,-1           The outlines that a plane cuts
  pick3d view model.glb                               Hover, select and measure in a window

Exit status: 0 answered, hit or miss; 1 could not answer; 2 wrong usage.";

/// What is under this pixel of this 3D model?
#[derive(Parser)]
#[command(name = "pick3d", version, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Pick(Box<pick::Pick>),
    Select(Box<select::Select>),
    Snap(Box<snap::Snap>),
    Nearest(Box<nearest::Nearest>),
    Section(Box<section::Section>),
    #[cfg(feature = "gpu")]
    Ids(Box<ids::Ids>),
    Info(Box<info::Info>),
    #[cfg(feature = "viewer")]
    View(Box<view::View>),
    Completions(completions::Completions),
}

impl Cli {
    pub fn run(self) -> Result<()> {
        match self.command {
            Some(Command::Pick(pick)) => pick.run(),
            Some(Command::Select(select)) => select.run(),
            Some(Command::Snap(snap)) => snap.run(),
            Some(Command::Nearest(nearest)) => nearest.run(),
            Some(Command::Section(section)) => section.run(),
            #[cfg(feature = "gpu")]
            Some(Command::Ids(ids)) => ids.run(),
            Some(Command::Info(info)) => info.run(),
            #[cfg(feature = "viewer")]
            Some(Command::View(view)) => view.run(),
            Some(Command::Completions(completions)) => completions.run(Self::command()),
            None => tour::run(|line| Self::try_parse_from(line.split(' '))?.run()),
        }
    }
}

#[cfg(all(test, feature = "viewer"))]
mod tests {
    use clap::CommandFactory;

    const NEED_CURVES: [&str; 3] = ["intersection", "centre", "perpendicular"];

    #[test]
    fn the_flags_are_the_listed_ones() {
        let mut root = super::Cli::command();
        root.build();
        let mut listing = String::new();
        for command in root.get_subcommands() {
            for argument in command.get_arguments() {
                let flag = format!("pick3d {} {argument}", command.get_name());
                let takes_value = argument.get_action().takes_values();
                let values = argument.get_possible_values().into_iter().filter(|_| takes_value);
                let (with_curves, plain): (Vec<_>, Vec<_>) = values
                    .map(|value| format!(" |{}", value.get_name()))
                    .partition(|value| NEED_CURVES.contains(&&value[2..]));
                if !with_curves.is_empty() {
                    listing += &format!("{flag} --curves{}\n", with_curves.concat());
                }
                listing += &(flag + &plain.concat());
                for default in argument.get_default_values().iter().filter(|_| takes_value) {
                    listing += &format!(" ={}", default.display());
                }
                listing += "\n";
            }
        }
        expect_test::expect_file!["../../../api-tests/listings/command.txt"].assert_eq(&listing);
    }
}
