//! New vertices for a mesh whose index is complete, then one pick.

use anyhow::Result;
use bench_harness::timing::{interleave, timed};
use bench_harness::{Against, Camera, Comparison, Measure, Mesh, Report};
use glam::Vec3Swizzles;

use super::{Run, build_all, figures, spot_check, with_disagreements};

const DEFORM: Measure =
    Measure { name: "deform", unit: "ms", against: Against::Fastest, first_step: 1.0, goal: 0.2 };

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    if !run.options.wants(&DEFORM) {
        return Ok(());
    }
    let contenders = run.lineup.for_deforming()?;
    for mesh in run.workload.dense() {
        let mut pickers = build_all(&contenders, || mesh.copy())?;
        let camera = Camera::facing(mesh.bounds())?;
        let pixel = camera.pixel_on(mesh);
        let medians = interleave(run.options.rounds(), pickers.len(), |who, round| {
            let (picker, positions) = (&mut pickers[who], rippled(mesh, round));
            picker.finish_index();
            let (answer, time) =
                timed(|| picker.set_positions(positions).map(|()| picker.pick(&camera, pixel)));
            answer.map(|_| [time])
        })?;
        let answers: Vec<_> = pickers.iter().map(|picker| spot_check(&**picker, &camera)).collect();
        let figures = with_disagreements(figures(&contenders, medians.concat()), &camera, &answers);
        report.add(Comparison { measure: &DEFORM, mesh: mesh.name.clone(), figures })?;
    }
    Ok(())
}

/// One frame of a wave that moves every vertex.
fn rippled(mesh: &Mesh, frame: usize) -> Vec<[f32; 3]> {
    const HEIGHT_IN_DIAGONALS: f32 = 0.01;
    const RADIANS_A_DIAGONAL: f32 = 20.0;
    let [low, high] = mesh.bounds();
    let diagonal = low.distance(high);
    mesh.map_positions(|point| {
        let phase = point.yzx() * (RADIANS_A_DIAGONAL / diagonal) + frame as f32;
        point + phase.map(f32::sin) * HEIGHT_IN_DIAGONALS * diagonal
    })
}
