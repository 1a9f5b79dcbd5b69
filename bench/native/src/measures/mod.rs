//! One file for each group of measures that share their work.

mod build;
mod deform;
mod first;
mod leaks;
mod moving;
mod pick;
mod visible;

use anyhow::Result;
use bench_harness::{Camera, Figure, Options, Report, Workload};
use glam::Vec3;

use crate::contenders::{Contender, Lineup, Picker};

type Group = fn(&Run, &mut Report) -> Result<()>;

/// Each runs those of its measures that the options ask for.
pub const GROUPS: &[Group] =
    &[first::run, build::run, pick::run, deform::run, moving::run, visible::run, leaks::run];

/// What a group works with.
pub struct Run<'a> {
    pub options: &'a Options,
    pub workload: &'a Workload,
    pub lineup: &'a Lineup,
}

/// The hit positions that one contender gave.
type Answers = Vec<Option<Vec3>>;

/// Builds every contender's full index, outside any timing.
fn build_all<P: Picker + ?Sized, Input>(
    contenders: &[Contender<P, Input>],
    input: impl Fn() -> Input,
) -> Result<Vec<Box<P>>> {
    let build = |contender: &Contender<P, Input>| {
        let mut picker = (contender.build)(input())?;
        picker.finish_index();
        Ok(picker)
    };
    contenders.iter().map(build).collect()
}

/// Names each value after its contender.
fn figures<P: ?Sized, Input>(
    contenders: &[Contender<P, Input>],
    values: impl IntoIterator<Item = f64>,
) -> Vec<Figure> {
    let figure = |(contender, value): (&Contender<P, Input>, f64)| Figure {
        contender: contender.name.into(),
        value,
        disagreements: None,
    };
    contenders.iter().zip(values).map(figure).collect()
}

/// Counts for each contender the answers that differ from ours, which come first.
fn with_disagreements(
    mut figures: Vec<Figure>,
    camera: &Camera,
    answers: &[Answers],
) -> Vec<Figure> {
    for (figure, theirs) in figures.iter_mut().zip(answers) {
        figure.disagreements = Some(camera.disagreements(&answers[0], theirs));
    }
    figures
}

/// Answers from all over the picture, to show that an edited index is still right.
fn spot_check(picker: &(impl Picker + ?Sized), camera: &Camera) -> Answers {
    const PIXELS: usize = 10_000;
    Camera::random_pixels(PIXELS).into_iter().map(|pixel| picker.pick(camera, pixel)).collect()
}
