//! The full index: the time to build it, and its size.

use anyhow::Result;
use bench_harness::timing::{interleave, timed};
use bench_harness::{Against, Comparison, Figure, Measure, Mesh, Report};

use super::{Run, figures};
use crate::contenders::{EMBREE_MEDIUM, Ours, Picker};

const BUILD: Measure = Measure {
    name: "build",
    unit: "ms",
    against: Against::Peer(EMBREE_MEDIUM),
    first_step: 0.5,
    goal: 0.25,
};
const INDEX_BYTES: Measure = Measure {
    name: "index_bytes",
    unit: "bytes a triangle",
    against: Against::Nobody,
    first_step: 28.0,
    goal: 19.0,
};

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    if run.options.wants(&BUILD) {
        for mesh in run.workload.dense() {
            report.add(build_time(run, mesh, 1)?)?;
            report.add(build_time(run, mesh, 2)?)?;
        }
    }
    if run.options.wants(&INDEX_BYTES) {
        for mesh in run.workload.dense() {
            report.add(index_size(mesh)?)?;
        }
    }
    Ok(())
}

fn build_time(run: &Run, mesh: &Mesh, threads: usize) -> Result<Comparison<'static>> {
    let contenders = run.lineup.for_builds(threads)?;
    let medians = interleave(run.options.rounds(), contenders.len(), |who, _| {
        let arrays = mesh.copy();
        let (built, time) = timed(|| (contenders[who].build)(arrays));
        built.map(|_| [time])
    })?;
    let mesh = format!("{}, {threads} thread{}", mesh.name, if threads == 1 { "" } else { "s" });
    Ok(Comparison { measure: &BUILD, mesh, figures: figures(&contenders, medians.concat()) })
}

fn index_size(mesh: &Mesh) -> Result<Comparison<'static>> {
    let mut ours = Ours::new(mesh.copy())?;
    ours.finish_index();
    let value = ours.scene.index_bytes() as f64 / mesh.triangles.len() as f64;
    let figures = vec![Figure { contender: "pick3d".into(), value, disagreements: None }];
    Ok(Comparison { measure: &INDEX_BYTES, mesh: mesh.name.clone(), figures })
}
