//! What the measures work with, and the steps that they share.

use anyhow::Result;
use bench_harness::{Camera, Figure, Options, Workload};
use glam::Vec3;

use crate::contenders::lineup::Lineup;
use crate::contenders::picker::{Contender, Picker};

/// What a group works with.
pub struct Run<'a> {
    pub options: &'a Options,
    pub workload: &'a Workload,
    pub lineup: &'a Lineup,
}

/// The hit positions that one contender gave.
pub type Answers = Vec<Option<Vec3>>;

/// Builds every contender's full index, outside any timing.
pub fn build_all<P: Picker + ?Sized, Input>(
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
pub fn figures<P: ?Sized, Input>(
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
pub fn with_disagreements(
    mut figures: Vec<Figure>,
    camera: &Camera,
    answers: &[Answers],
) -> Vec<Figure> {
    for (figure, theirs) in figures.iter_mut().zip(answers) {
        figure.disagreements = Some(camera.disagreements(&answers[0], theirs));
    }
    figures
}
