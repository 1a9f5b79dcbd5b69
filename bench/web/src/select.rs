//! The triangles that touch a rectangle, hidden or not, as a list of their numbers.

use anyhow::{Result, ensure};
use bench_harness::timing::{interleave, timed};
use bench_harness::{Against, Camera, Comparison, Figure, Measure, Mesh, Options, Pixel, Report};
use pick3d::{Geometry, Object, Scene};

use crate::browser::{Browser, OURS, Outcome, PEER, PEER_SAH};

const SELECT: Measure =
    Measure { name: "select", unit: "ms", against: Against::Fastest, first_step: 1.0, goal: 0.4 };

/// 480×270 pixels in the middle of the picture.
pub const RECTANGLE: [Pixel; 2] = [[720.0, 405.0], [1200.0, 675.0]];
/// As many as `web/bench/page.ts` makes in a turn.
const REPEATS: usize = 20;
const NATIVE: &str = "native";

pub fn time(
    options: &Options,
    browser: &mut Browser,
    mesh: &Mesh,
    camera: &Camera,
    report: &mut Report,
) -> Result<()> {
    if !options.wants(&SELECT) {
        return Ok(());
    }
    let mut scene = Scene::new();
    scene.insert(Object::new(Geometry::triangles(
        mesh.positions.clone(),
        mesh.triangles.clone(),
    )?))?;
    scene.build_index();

    let contenders = [NATIVE, OURS, PEER, PEER_SAH];
    let mut counts = [0; 4];
    let medians = interleave(options.rounds(), contenders.len(), |who, _| {
        let outcome = match contenders[who] {
            NATIVE => natively(&scene, camera)?,
            name => browser.turn("selections", name)?,
        };
        counts[who] = outcome.count;
        Ok([outcome.value])
    })?;
    ensure!(counts[0] > 0, "the rectangle should hold some of {}", mesh.name);

    for (ours, manner) in [(0, NATIVE), (1, "WebAssembly")] {
        // The peer renumbers the triangles, so only the counts can be compared.
        let figure = |who: usize| Figure {
            contender: contenders[who].into(),
            value: medians[who][0],
            disagreements: Some(counts[ours].abs_diff(counts[who])),
        };
        let (mesh, figures) = (format!("{}, {manner}", mesh.name), [ours, 2, 3].map(figure).into());
        report.add(Comparison { measure: &SELECT, mesh, figures })?;
    }
    Ok(())
}

fn natively(scene: &Scene, camera: &Camera) -> Result<Outcome> {
    let mut outcome = Outcome::default();
    let mut list = Vec::new();
    for _ in 0..REPEATS {
        let (done, milliseconds) = timed(|| {
            let selection =
                scene.select_primitives(&camera.view.rectangle(RECTANGLE[0], RECTANGLE[1])?);
            list.clear();
            selection.objects().for_each(|object| list.extend(selection.parts(object)));
            anyhow::Ok(list.len())
        });
        outcome.count = done?;
        outcome.value += milliseconds / REPEATS as f64;
    }
    Ok(outcome)
}
