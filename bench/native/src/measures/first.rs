//! From raw arrays through a thousand picks along a pointer's path, with no explicit build.

use anyhow::{Result, ensure};
use bench_harness::timing::{interleave, timed};
use bench_harness::{Against, Camera, Comparison, Measure, Mesh, Pixel, Report};

use super::{Answers, Run, figures, with_disagreements};
use crate::contenders::{Contender, Picker};

const FIRST_ANSWER: Measure = Measure {
    name: "first_answer",
    unit: "ms",
    against: Against::Fastest,
    first_step: 0.08,
    goal: 0.025,
};
const FIRST_1000: Measure = Measure {
    name: "first_1000",
    unit: "ms",
    against: Against::Fastest,
    first_step: 0.8,
    goal: 0.4,
};
/// A peer's slowest pick is its first answer, which waits for the build.
const SLOWEST_PICK: Measure = Measure {
    name: "slowest_pick",
    unit: "ms",
    against: Against::Fastest,
    first_step: 0.2,
    goal: 0.05,
};
const MEASURES: [&Measure; 3] = [&FIRST_ANSWER, &FIRST_1000, &SLOWEST_PICK];
const PICKS: usize = 1000;

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    if !MEASURES.iter().any(|measure| run.options.wants(measure)) {
        return Ok(());
    }
    let contenders = run.lineup.for_first_answers()?;
    for mesh in run.workload.dense() {
        let camera = Camera::facing(mesh.bounds())?;
        let path = camera.pointer_path(mesh, PICKS);
        let mut answers = vec![vec![None; PICKS]; contenders.len()];
        let medians = interleave(run.options.rounds(), contenders.len(), |who, _| {
            follow_path(&contenders[who], mesh.copy(), &camera, &path, &mut answers[who])
        })?;
        ensure!(answers[0][0].is_some(), "the first pick on {} should be a hit", mesh.name);
        for (column, measure) in MEASURES.into_iter().enumerate() {
            if run.options.wants(measure) {
                let figures = figures(&contenders, medians.iter().map(|times| times[column]));
                let figures = with_disagreements(figures, &camera, &answers);
                report.add(Comparison { measure, mesh: mesh.name.clone(), figures })?;
            }
        }
    }
    Ok(())
}

/// The times in the order of `MEASURES`. The first pick's includes taking the arrays.
fn follow_path(
    contender: &Contender<dyn Picker>,
    mesh: Mesh,
    camera: &Camera,
    path: &[Pixel],
    answers: &mut Answers,
) -> Result<[f64; 3]> {
    let (picker, setting_up) = timed(|| (contender.build)(mesh));
    let picker = picker?;
    let mut times = vec![0.0; path.len()];
    for (step, &pixel) in path.iter().enumerate() {
        (answers[step], times[step]) = timed(|| picker.pick(camera, pixel));
    }
    times[0] += setting_up;
    Ok([times[0], times.iter().sum(), times.iter().copied().fold(0.0, f64::max)])
}
