//! The full index: the time to build it, and its size.

use anyhow::Result;
use bench_harness::timing::{interleave, timed};
use bench_harness::{Against, Comparison, Figure, Measure, Mesh, Report};

use super::race::Race;
use super::run::{Run, figures};
use crate::contenders::embree;
use crate::contenders::ours::{self, Ours};
use crate::contenders::picker::Picker;

const BUILD: Measure = Measure::judged("build", "ms", Against::Peer(embree::MEDIUM), [0.33, 0.25]);
const BUILD_OTHER_PEERS: Measure = Measure::informative("build_other_peers", "ms");
const INDEX_BYTES: Measure =
    Measure::judged("index_bytes", "bytes a triangle", Against::Nobody, [20.0, 18.0]);

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    build_times(run, 1, report)?;
    build_times(run, 2, report)?;
    if run.options.wants(&INDEX_BYTES) {
        for mesh in run.workload.dense() {
            report.add(index_size(mesh)?)?;
        }
    }
    Ok(())
}

fn build_times(run: &Run, threads: usize, report: &mut Report) -> Result<()> {
    let mut peers = vec![(&BUILD, run.lineup.embree(threads, &[embree::medium])?)];
    if threads == 1 {
        peers.push((&BUILD_OTHER_PEERS, run.lineup.other_builders()));
    }
    let Some(race) = Race::new(run.options, ours::builder(threads)?, peers) else { return Ok(()) };
    for mesh in run.workload.dense() {
        let medians = interleave(run.options.rounds(), race.contenders.len(), |who, _| {
            let arrays = mesh.copy();
            let (built, time) = timed(|| (race.contenders[who].build)(arrays));
            built.map(|_| [time])
        })?;
        let name =
            format!("{}, {threads} thread{}", mesh.name, if threads == 1 { "" } else { "s" });
        race.report(&name, &figures(&race.contenders, medians.concat()), report)?;
    }
    Ok(())
}

fn index_size(mesh: &Mesh) -> Result<Comparison<'static>> {
    let mut ours = Ours::new(mesh.copy())?;
    ours.finish_index();
    let value = ours.scene.index_bytes() as f64 / mesh.triangles.len() as f64;
    let figures = vec![Figure { contender: "pick3d".into(), value, disagreements: None }];
    Ok(Comparison { measure: &INDEX_BYTES, mesh: mesh.name.clone(), figures })
}
