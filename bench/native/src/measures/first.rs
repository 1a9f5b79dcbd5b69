//! From raw arrays to the first answers, with no explicit build.

use anyhow::{Result, ensure};
use bench_harness::timing::{interleave, interleave_dropping_slow_peers, timed};
use bench_harness::{
    Against, Camera, Comparison, Measure, Mesh, Pixel, Report, plant, shapes, stand_ins,
};

use super::run::{Answers, Run, figures, with_disagreements};
use crate::contenders::picker::{Contender, Picker};
use crate::contenders::{brute_force, ours};

const FIRST_ANSWER: Measure = Measure::judged("first_answer", "ms", Against::Fastest, [0.03, 0.02]);
const FIRST_1000: Measure = Measure::judged("first_1000", "ms", Against::Fastest, [0.45, 0.3]);
/// A peer's slowest pick is its first answer, which waits for the build.
const SLOWEST_PICK: Measure =
    Measure::judged("slowest_pick", "ms", Against::Fastest, [0.04, 0.025]);
const SLOWEST_LARGE: Measure =
    Measure::judged("slowest_large", "ms", Against::Fastest, [0.035, 0.02]);
const FIRST_SCENE: Measure = Measure::judged("first_scene", "ms", Against::Fastest, [0.3, 0.1]);
const BRUTE_FORCE: Measure = Measure::informative("first_answer_brute_force", "ms");
const PICKS: usize = 1000;

/// The places of the times that [`follow_path`] returns.
const FIRST: usize = 0;
const TOTAL: usize = 1;
const SLOWEST: usize = 2;

pub fn on_scans(run: &Run, report: &mut Report) -> Result<()> {
    let measures = [(&FIRST_ANSWER, FIRST), (&FIRST_1000, TOTAL), (&SLOWEST_PICK, SLOWEST)];
    let measures: Vec<_> = measures.into_iter().filter(|(it, _)| run.options.wants(it)).collect();
    let picks = match measures[..] {
        [] => return Ok(()),
        [(_, FIRST)] => 1,
        _ => PICKS,
    };
    compare_on_scans(run, &run.lineup.for_first_answers()?, picks, &measures, report)
}

pub fn by_brute_force(run: &Run, report: &mut Report) -> Result<()> {
    if !run.options.wants(&BRUTE_FORCE) {
        return Ok(());
    }
    let contenders = [ours::picker(), brute_force::picker()];
    compare_on_scans(run, &contenders, 1, &[(&BRUTE_FORCE, FIRST)], report)
}

pub fn in_the_plant(run: &Run, report: &mut Report) -> Result<()> {
    const ON_THE_FLOOR_AHEAD: Pixel = [700.0, 640.0];
    if !run.options.wants(&FIRST_SCENE) {
        return Ok(());
    }
    let (plant, camera) = (plant::model(), plant::camera()?);
    let work = Work {
        name: &plant.name,
        input: &|| plant.copy(),
        camera: &camera,
        path: &[ON_THE_FLOOR_AHEAD],
    };
    work.compare(run, &run.lineup.for_first_scenes()?, &[(&FIRST_SCENE, FIRST)], report)
}

/// No peer picks points, so both rows are set against the peers' first answer on the triangles.
pub fn on_large_scenes(run: &Run, report: &mut Report) -> Result<()> {
    if !run.options.wants(&SLOWEST_LARGE) {
        return Ok(());
    }
    let cloud = Mesh { positions: stand_ins::cloud(20_000_000), ..Mesh::default() };
    let mesh = shapes::ball(10_000_000);
    let camera = Camera::facing(mesh.bounds())?;
    let path = camera.pointer_path(&mesh, PICKS);
    let mut contenders = run.lineup.for_first_answers()?;
    contenders.insert(0, ours::cloud());
    let mut answers = vec![Answers::new(); contenders.len()];
    let medians =
        interleave_dropping_slow_peers(run.options.rounds(), contenders.len(), 2, |who| {
            let arrays = if who == 0 { cloud.copy() } else { mesh.copy() };
            Ok(follow_path(&contenders[who], arrays, &camera, &path, &mut answers[who])?[SLOWEST])
        })?;
    let mut of_points = figures(&contenders, medians);
    let of_triangles = with_disagreements(of_points[1..].to_vec(), &camera, &answers[1..]);
    of_points.remove(1);
    for (name, figures) in [("10M triangles", of_triangles), ("20M points", of_points)] {
        report.add(Comparison { measure: &SLOWEST_LARGE, mesh: name.into(), figures })?;
    }
    Ok(())
}

fn compare_on_scans(
    run: &Run,
    contenders: &[Contender<dyn Picker>],
    picks: usize,
    measures: &[(&Measure, usize)],
    report: &mut Report,
) -> Result<()> {
    for mesh in run.workload.dense() {
        let camera = Camera::facing(mesh.bounds())?;
        let path = camera.pointer_path(mesh, picks);
        let work = Work { name: &mesh.name, input: &|| mesh.copy(), camera: &camera, path: &path };
        work.compare(run, contenders, measures, report)?;
    }
    Ok(())
}

/// Fresh arrays, and the pixels to pick on them.
struct Work<'a, Input> {
    name: &'a str,
    input: &'a dyn Fn() -> Input,
    camera: &'a Camera,
    path: &'a [Pixel],
}

impl<Input> Work<'_, Input> {
    /// Each measure comes with the place of its time.
    fn compare(
        &self,
        run: &Run,
        contenders: &[Contender<dyn Picker, Input>],
        measures: &[(&Measure, usize)],
        report: &mut Report,
    ) -> Result<()> {
        let mut answers = vec![Answers::new(); contenders.len()];
        let medians = interleave(run.options.rounds(), contenders.len(), |who, _| {
            follow_path(&contenders[who], (self.input)(), self.camera, self.path, &mut answers[who])
        })?;
        measures.iter().try_for_each(|&(measure, place)| {
            let figures = figures(contenders, medians.iter().map(|times| times[place]));
            let figures = with_disagreements(figures, self.camera, &answers);
            report.add(Comparison { measure, mesh: self.name.into(), figures })
        })
    }
}

/// The first, the total and the slowest time. The first pick's includes taking the arrays.
fn follow_path<Input>(
    contender: &Contender<dyn Picker, Input>,
    input: Input,
    camera: &Camera,
    path: &[Pixel],
    answers: &mut Answers,
) -> Result<[f64; 3]> {
    let (picker, setting_up) = timed(|| (contender.build)(input));
    let picker = picker?;
    let mut times: Vec<f64>;
    (*answers, times) = path.iter().map(|&pixel| timed(|| picker.pick(camera, pixel))).unzip();
    ensure!(answers[0].is_some(), "the first pick of {} should be a hit", contender.name);
    times[0] += setting_up;
    Ok([times[0], times.iter().sum(), times.iter().copied().fold(0.0, f64::max)])
}
