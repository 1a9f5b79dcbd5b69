//! The visible triangles in a rectangle, with the full index.

use anyhow::{Result, ensure};
use bench_harness::timing::{interleave, timed};
use bench_harness::{Against, Camera, Comparison, Figure, Measure, Mesh, Report};
use glam::Vec3;
use pick3d::Selection;

use super::run::Run;
use crate::contenders::embree;
use crate::contenders::ours::Ours;
use crate::contenders::picker::{Occluder, Picker};

const SELECT_VISIBLE: Measure =
    Measure::judged("select_visible", "ms", Against::Peer(embree::MEDIUM), [0.5, 0.2]);
/// 480×270 in the middle of the picture.
const CORNERS: [[f64; 2]; 2] = [[720.0, 405.0], [1200.0, 675.0]];
/// The peer's ray stops this far along the way to a triangle, which must not hide itself.
const SHORT_OF_THE_TRIANGLE: f32 = 1.0 - 1e-5;

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    if run.options.wants(&SELECT_VISIBLE) {
        for mesh in run.workload.dense() {
            report.add(compare(run, mesh)?)?;
        }
    }
    Ok(())
}

/// The peer is given its candidates for free: the triangles that touch the rectangle.
fn compare(run: &Run, mesh: &Mesh) -> Result<Comparison<'static>> {
    let camera = Camera::facing(mesh.bounds())?;
    let mut ours = Ours::new(mesh.copy())?;
    ours.finish_index();
    let area = || camera.view.rectangle(CORNERS[0], CORNERS[1]);
    let candidates = triangles_in(&ours.scene.select_primitives(&area()?));
    let peer = run.lineup.embree(1, &[embree::occluder])?.pop();
    let peer = peer.map(|peer| (peer.build)(mesh.copy())).transpose()?;

    let (mut we_see, mut they_see) = (Selection::new(), Vec::new());
    let medians = interleave(run.options.rounds(), 1 + peer.iter().len(), |who, _| {
        let time;
        if let (1, Some(peer)) = (who, &peer) {
            (they_see, time) = timed(|| unhidden(&**peer, camera.eye, mesh, &candidates));
        } else {
            let area = area()?.visible();
            (we_see, time) = timed(|| ours.scene.select_primitives(&area));
        }
        Ok([time])
    })?;

    let (we_see, area) = (triangles_in(&we_see), area()?);
    ensure!(!we_see.is_empty(), "the rectangle should show some of {}", mesh.name);
    // We also take what shows at a pixel centre, so only what we lack is a disagreement.
    let is_lacking = |triangle: &&u32| {
        let pixel = camera.view.project(centroid(mesh, **triangle).to_array());
        pixel.is_some_and(|[x, y, _]| area.contains([x, y]))
            && we_see.binary_search(triangle).is_err()
    };
    let lacking = they_see.iter().filter(is_lacking).count();
    let contenders = [("pick3d", 0), (embree::MEDIUM, lacking)];
    let figures = contenders.into_iter().zip(medians).map(|((name, differing), [value])| Figure {
        contender: name.into(),
        value,
        disagreements: Some(differing),
    });
    let mesh = format!("{}, {}k candidates", mesh.name, candidates.len() / 1000);
    Ok(Comparison { measure: &SELECT_VISIBLE, mesh, figures: figures.collect() })
}

fn unhidden(peer: &dyn Occluder, eye: Vec3, mesh: &Mesh, candidates: &[u32]) -> Vec<u32> {
    let is_seen = |&triangle: &u32| {
        !peer.is_blocked(eye, centroid(mesh, triangle) - eye, SHORT_OF_THE_TRIANGLE)
    };
    candidates.iter().copied().filter(is_seen).collect()
}

fn centroid(mesh: &Mesh, triangle: u32) -> Vec3 {
    mesh.corners(mesh.triangles[triangle as usize]).iter().sum::<Vec3>() / 3.0
}

fn triangles_in(selection: &Selection) -> Vec<u32> {
    selection.objects().flat_map(|object| selection.parts(object)).collect()
}
