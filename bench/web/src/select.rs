//! The triangles that touch a rectangle, hidden or not, as a list of their numbers.

use anyhow::{Result, ensure};
use bench_harness::timing::{interleave, timed};
use bench_harness::{Against, Camera, Comparison, Figure, Measure, Mesh, Options, Report};
use pick3d::{Geometry, Object, Scene};

use crate::browser::{Browser, OURS, Outcome, PEER, PEER_SAH, RECTANGLE};

const SELECT: Measure = Measure::judged("select", "ms", Against::Fastest, [0.4, 0.15]);
const WEB_SELECT: Measure = Measure::judged("web_select", "ms", Against::Fastest, [1.0, 0.4]);
const NEW_ARRAY: Measure = Measure::informative("web_select_new_array", "ms");

/// As many as `web/bench/mesh.ts` makes in a turn.
const REPEATS: usize = 20;
const NATIVE: &str = "native";

pub fn time(
    options: &Options,
    browser: &mut Browser,
    mesh: &Mesh,
    camera: &Camera,
    report: &mut Report,
) -> Result<()> {
    let mut wanted =
        vec![(&SELECT, NATIVE), (&WEB_SELECT, OURS), (&NEW_ARRAY, "pick3d, new array")];
    wanted.retain(|(measure, _)| options.wants(measure));
    if wanted.is_empty() {
        return Ok(());
    }
    let scene = indexed(mesh)?;
    let contenders: Vec<&str> =
        wanted.iter().map(|&(_, ours)| ours).chain([PEER, PEER_SAH]).collect();
    let mut counts = vec![0; contenders.len()];
    let medians = interleave(options.rounds(), contenders.len(), |who, round| {
        let outcome = match contenders[who] {
            NATIVE => natively(&scene, camera)?,
            name => browser.turn("selections", name, round)?,
        };
        counts[who] = outcome.count;
        Ok([outcome.value])
    })?;
    ensure!(counts[0] > 0, "the rectangle should hold some of {}", mesh.name);

    for (ours, &(measure, _)) in wanted.iter().enumerate() {
        // The peer renumbers the triangles, so only the counts can be compared.
        let figure = |who: usize| Figure {
            contender: contenders[who].into(),
            value: medians[who][0],
            disagreements: Some(counts[ours].abs_diff(counts[who])),
        };
        let figures =
            [ours].into_iter().chain(wanted.len()..contenders.len()).map(figure).collect();
        report.add(Comparison { measure, mesh: mesh.name.clone(), figures })?;
    }
    Ok(())
}

pub fn indexed(mesh: &Mesh) -> Result<Scene> {
    let mut scene = Scene::new();
    scene.insert(Object::new(Geometry::triangles(
        mesh.positions.clone(),
        mesh.triangles.clone(),
    )?))?;
    scene.build_index();
    Ok(scene)
}

fn natively(scene: &Scene, camera: &Camera) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    let mut list = Vec::new();
    for _ in 0..REPEATS {
        let (done, milliseconds) = timed(|| {
            let selection =
                scene.select_primitives(&camera.view.rectangle(RECTANGLE[0], RECTANGLE[1])?);
            list.clear();
            selection.objects().for_each(|object| selection.append_parts(object, &mut list));
            anyhow::Ok(list.len())
        });
        outcome.count = done?;
        outcome.value += milliseconds / REPEATS as f64;
    }
    Ok(outcome)
}
