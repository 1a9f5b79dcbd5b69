//! Snaps to curves, against the least that a host could do by rays: one for each pixel in reach.

use std::hint::black_box;

use anyhow::Result;
use bench_harness::timing::{interleave, timed};
use bench_harness::{Against, Camera, Comparison, Figure, Measure, Pixel, Report, plant};

use super::run::{Run, build_all};
use crate::contenders::embree;
use crate::contenders::ours::{self, Ours};
use crate::contenders::picker::{Contender, Picker};

const SNAP: Measure = Measure::judged("snap", "µs", Against::Fastest, [1.0, 0.3]);
/// The slowest of those snaps, which finds the curves.
const SNAP_SLOWEST: Measure = Measure::informative("snap_slowest", "ms");
const SNAPS: usize = 10_000;
const RADIUS: i8 = 10;

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    if !run.options.wants(&SNAP) {
        return Ok(());
    }
    let peers = run.lineup.embree(1, &[embree::medium])?;
    for mesh in run.workload.dense() {
        let subject = (mesh.name.as_str(), &Camera::facing(mesh.bounds())?);
        compare(run, subject, &peers, || mesh.copy(), Ours::new, report)?;
    }
    let (plant, peers) = (plant::model(), run.lineup.embree(1, &[embree::instances_high])?);
    compare(run, (&plant.name, &plant::camera()?), &peers, || plant.copy(), Ours::of_model, report)
}

/// Each of our turns has a full index, and no curves yet.
fn compare<Input>(
    run: &Run,
    (name, camera): (&str, &Camera),
    peers: &[Contender<dyn Picker, Input>],
    input: impl Fn() -> Input,
    build: fn(Input) -> Result<Ours>,
    report: &mut Report,
) -> Result<()> {
    let (pickers, pixels) = (build_all(peers, &input)?, Camera::random_pixels(SNAPS));
    let square =
        (-RADIUS..=RADIUS).flat_map(|y| (-RADIUS..=RADIUS).map(move |x| [x, y].map(f32::from)));
    let disc: Vec<Pixel> = square.filter(|[x, y]| x.hypot(*y) <= RADIUS.into()).collect();
    let mut answers = vec![None; disc.len()];
    let medians = interleave(run.options.rounds(), 1 + peers.len(), |who, _| {
        let times: Vec<f64> = if who == 0 {
            let mut ours = build(input())?;
            ours.finish_index();
            let query = |&pixel: &Pixel| {
                camera.view.snap_at(pixel).with_radius(RADIUS.into()).with_curves(true)
            };
            pixels.iter().map(|pixel| timed(|| ours.scene.snap(&query(pixel))).1).collect()
        } else {
            let cast = |&[x, y]: &Pixel| {
                let around: Vec<_> =
                    disc.iter().map(|[right, down]| [x + right, y + down]).collect();
                timed(|| pickers[who - 1].pick_each(camera, &around, black_box(&mut answers))).1
            };
            pixels.iter().map(cast).collect()
        };
        Ok([times.iter().sum::<f64>() * 1e3 / SNAPS as f64, times.into_iter().fold(0.0, f64::max)])
    })?;
    let names = [ours::NAME].into_iter().chain(peers.iter().map(|peer| peer.name));
    for (place, measure, count) in [(0, &SNAP, medians.len()), (1, &SNAP_SLOWEST, 1)] {
        let figure = |(name, values): (&str, &[f64; 2])| Figure {
            contender: name.into(),
            value: values[place],
            disagreements: None,
        };
        let figures = names.clone().zip(&medians).take(count).map(figure).collect();
        report.add(Comparison { measure, mesh: name.into(), figures })?;
    }
    Ok(())
}
