//! Rays from inside a closed mesh, aimed at each vertex and edge midpoint. A miss is a leak.

use anyhow::Result;
use bench_harness::{Against, Comparison, Measure, Report, random_offset, seeded, shapes};
use glam::{Vec3, vec3};

use super::run::{Run, build_all, figures};
use crate::contenders::{embree, ours};

const LEAKS: Measure = Measure::judged("leaks", "rays", Against::Nobody, [0.0, 0.0]);
const SUBDIVISIONS: u32 = 5;
/// About a tenth of an edge, so that no triangle folds over.
const JITTER: f32 = 0.004;
const INSIDE: Vec3 = vec3(0.13, -0.21, 0.08);

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    if !run.options.wants(&LEAKS) {
        return Ok(());
    }
    let mut random = seeded();
    let mut mesh = shapes::icosphere(SUBDIVISIONS);
    mesh.positions = mesh.map_positions(|point| point + random_offset(&mut random) * JITTER);
    let aims = mesh.copy().subdivided().positions;
    let mut contenders = vec![ours::picker()];
    contenders.extend(run.lineup.embree(1, &[embree::medium, embree::medium_nonrobust])?);
    contenders.extend(run.lineup.other_pickers());
    let leaks = build_all(&contenders, || mesh.copy())?.into_iter().map(|picker| {
        let leaks = |&&aim: &&[f32; 3]| picker.cast(INSIDE, Vec3::from(aim) - INSIDE).is_none();
        aims.iter().filter(leaks).count() as f64
    });
    let mesh = format!("jittered icosphere, {} rays", aims.len());
    report.add(Comparison { measure: &LEAKS, mesh, figures: figures(&contenders, leaks) })
}
