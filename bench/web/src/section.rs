//! The outlines in which planes cut a mesh. Ours are chained, and the peer's are loose segments.

use anyhow::{Result, ensure};
use bench_harness::timing::{interleave, timed};
use bench_harness::{Against, Comparison, Figure, Measure, Mesh, Options, Report};
use pick3d::{Filter, Scene};

use crate::browser::{Browser, OURS, Outcome, PEER, PEER_SAH, planes};
use crate::select::indexed;

const SECTION: Measure = Measure::judged("section", "ms", Against::Fastest, [0.7, 0.25]);

pub fn time(
    options: &Options,
    browser: &mut Browser,
    mesh: &Mesh,
    report: &mut Report,
) -> Result<()> {
    if !options.wants(&SECTION) {
        return Ok(());
    }
    let (scene, planes, contenders) = (indexed(mesh)?, planes(mesh), [OURS, PEER, PEER_SAH]);
    let mut counts = [0; 3];
    let medians = interleave(options.rounds(), contenders.len(), |who, round| {
        let outcome = match contenders[who] {
            OURS => natively(&scene, &planes)?,
            name => browser.turn("sections", name, round)?,
        };
        counts[who] = outcome.count;
        Ok([outcome.value])
    })?;
    ensure!(counts[0] > 0, "the planes should cut {}", mesh.name);
    // The peer also cuts a sliver off each vertex that lies on a plane to within rounding.
    let figure = |who: usize| Figure {
        contender: contenders[who].into(),
        value: medians[who][0],
        disagreements: Some(counts[0].abs_diff(counts[who])),
    };
    let mesh = format!("{}, {} sides a section", mesh.name, counts[0] / planes.len());
    report.add(Comparison {
        measure: &SECTION,
        mesh,
        figures: (0..contenders.len()).map(figure).collect(),
    })
}

fn natively(scene: &Scene, planes: &[[f64; 4]]) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    for &plane in planes {
        let (outlines, milliseconds) = timed(|| scene.section(plane, &Filter::new()));
        outcome.count += outlines?.iter().map(|it| it.primitives.len()).sum::<usize>();
        outcome.value += milliseconds / planes.len() as f64;
    }
    Ok(outcome)
}
