//! The nearest point on a mesh, with the full index.

use anyhow::Result;
use bench_harness::timing::{interleave, timed};
use bench_harness::{Against, Comparison, Measure, Report, random_offset, seeded};
use glam::Vec3;

use super::run::{Run, figures};
use crate::contenders::{embree, ours, parry};

const NEAREST: Measure = Measure::judged("nearest", "ns", Against::Fastest, [1.0, 0.5]);
/// A name, how many positions there are, and how far each lies from a vertex, in box diagonals.
const PLACES: [(&str, usize, f32); 2] = [("near", 20_000, 0.002), ("far", 2_000, 1.0)];
/// Distances that differ by more, in box diagonals, disagree.
const TOLERANCE: f32 = 1e-5;

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    if !run.options.wants(&NEAREST) {
        return Ok(());
    }
    let mut contenders = vec![ours::projector(), parry::projector()];
    contenders.extend(run.lineup.embree(1, &[embree::projector])?);
    for mesh in run.workload.dense() {
        let built =
            contenders.iter().map(|it| (it.build)(mesh.copy())).collect::<Result<Vec<_>>>()?;
        let ([low, high], mut random) = (mesh.bounds(), seeded());
        for (name, count, reach) in PLACES {
            let place = |_| {
                let vertex = Vec3::from(mesh.positions[random.usize(..mesh.positions.len())]);
                vertex + random_offset(&mut random).normalize_or_zero() * reach * low.distance(high)
            };
            let positions: Vec<_> = (0..count).map(place).collect();
            let mut answers = vec![vec![0.0; count]; built.len()];
            let medians = interleave(run.options.rounds(), built.len(), |who, _| {
                let ((), time) = timed(|| built[who].distance_each(&positions, &mut answers[who]));
                Ok([time * 1e6 / count as f64])
            })?;
            let mut figures = figures(&contenders, medians.concat());
            for (figure, theirs) in figures.iter_mut().zip(&answers) {
                let agree =
                    |(a, b): &(&f32, &f32)| (*a - *b).abs() <= TOLERANCE * low.distance(high);
                figure.disagreements =
                    Some(count - answers[0].iter().zip(theirs).filter(agree).count());
            }
            report.add(Comparison {
                measure: &NEAREST,
                mesh: format!("{}, {name}", mesh.name),
                figures,
            })?;
        }
    }
    Ok(())
}
