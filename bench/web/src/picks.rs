//! `Raycaster.intersectObject`, first hit only, with each contender's `raycast`.

use anyhow::{Result, ensure};
use bench_harness::timing::interleave;
use bench_harness::{Against, Camera, Comparison, Figure, Measure, Mesh, Options, Report};
use glam::Vec3;

use crate::browser::{Browser, OURS, Outcome, PEER, PEER_SAH};

const FIRST_ANSWER: Measure =
    Measure::judged("web_first_answer", "ms", Against::Fastest, [0.1, 0.04]);
const PICK: Measure = Measure::judged("web_pick", "ns", Against::Fastest, [0.6, 0.4]);
const MEMORY: Measure = Measure::judged("web_memory", "MB", Against::Fastest, [1.0, 0.7]);

pub fn time(
    options: &Options,
    browser: &mut Browser,
    mesh: &Mesh,
    camera: &Camera,
    report: &mut Report,
) -> Result<()> {
    let runs: [(_, _, _, &[_]); 3] = [
        (&FIRST_ANSWER, "coldAnswer", ", new page", &[OURS, PEER]),
        (&FIRST_ANSWER, "firstAnswer", ", same page", &[OURS, PEER]),
        (&PICK, "picks", "", &[OURS, PEER, PEER_SAH]),
    ];
    for (measure, work, manner, contenders) in runs {
        if options.wants(measure) {
            let figures = compare(browser, work, contenders, options.rounds(), camera)?;
            report.add(Comparison { measure, mesh: mesh.name.clone() + manner, figures })?;
        }
    }
    Ok(())
}

/// On the mesh subdivided once more.
pub fn weigh(
    options: &Options,
    browser: &mut Browser,
    mesh: &Mesh,
    report: &mut Report,
) -> Result<()> {
    // Memory hardly varies, and a turn takes seconds.
    const MOST_ROUNDS: usize = 3;
    if !options.wants(&MEMORY) {
        return Ok(());
    }
    if !cfg!(target_os = "linux") {
        println!("{}: not measured, as it reads the peak from Linux's /proc", MEMORY.name);
        return Ok(());
    }
    let larger = mesh.copy().subdivided();
    let camera = browser.show(&larger)?;
    let figures =
        compare(browser, "memory", &[OURS, PEER], options.rounds().min(MOST_ROUNDS), &camera)?;
    let mesh = format!("{}, subdivided to {:.1}M", mesh.name, larger.triangles.len() as f64 / 1e6);
    report.add(Comparison { measure: &MEMORY, mesh, figures })
}

pub fn compare(
    browser: &mut Browser,
    work: &str,
    contenders: &[&str],
    rounds: usize,
    camera: &Camera,
) -> Result<Vec<Figure>> {
    let mut outcomes = vec![Outcome::default(); contenders.len()];
    let medians = interleave(rounds, contenders.len(), |who, round| {
        outcomes[who] = browser.turn(work, contenders[who], round)?;
        Ok([outcomes[who].value])
    })?;
    let points = |who: usize| -> Vec<_> {
        outcomes[who].points.iter().map(|point| point.map(Vec3::from)).collect()
    };
    ensure!(points(0).iter().any(Option::is_some), "{work} should hit the mesh");
    let figure = |who: usize| Figure {
        contender: contenders[who].into(),
        value: medians[who][0],
        disagreements: Some(camera.disagreements(&points(0), &points(who))),
    };
    Ok((0..contenders.len()).map(figure).collect())
}
