//! The nearest hit at random pixels, with the full index.

use anyhow::Result;
use bench_harness::timing::{interleave, timed};
use bench_harness::{Against, Camera, Comparison, Measure, Mesh, Report};

use super::{Run, build_all, figures, with_disagreements};
use crate::contenders::EMBREE_MEDIUM;

const PICK: Measure = Measure {
    name: "pick",
    unit: "ns",
    against: Against::Peer(EMBREE_MEDIUM),
    first_step: 1.1,
    goal: 0.75,
};
const PICK_HOUSE: Measure = Measure { name: "pick_house", first_step: 1.6, goal: 0.95, ..PICK };
const PIXELS: usize = 200_000;
const NANOSECONDS_IN_A_MILLISECOND: f64 = 1e6;

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    if run.options.wants(&PICK) {
        for mesh in run.workload.dense() {
            compare(run, &PICK, mesh, report)?;
        }
    }
    if run.options.wants(&PICK_HOUSE) {
        for mesh in run.workload.houses() {
            compare(run, &PICK_HOUSE, mesh, report)?;
        }
    }
    Ok(())
}

fn compare(run: &Run, measure: &Measure, mesh: &Mesh, report: &mut Report) -> Result<()> {
    let contenders = run.lineup.for_picks()?;
    let pickers = build_all(&contenders, || mesh.copy())?;
    let camera = Camera::facing(mesh.bounds())?;
    let pixels = Camera::random_pixels(PIXELS);
    let mut answers = vec![vec![None; PIXELS]; pickers.len()];
    let medians = interleave(run.options.rounds(), pickers.len(), |who, _| {
        let ((), time) = timed(|| pickers[who].pick_each(&camera, &pixels, &mut answers[who]));
        Ok([time * NANOSECONDS_IN_A_MILLISECOND / PIXELS as f64])
    })?;
    let hits = answers[0].iter().flatten().count();
    let mesh = format!("{}, {}% hits", mesh.name, 100 * hits / PIXELS);
    let figures = with_disagreements(figures(&contenders, medians.concat()), &camera, &answers);
    report.add(Comparison { measure, mesh, figures })
}
