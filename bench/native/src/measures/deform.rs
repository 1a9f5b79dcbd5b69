//! New vertices and then ten picks, frame after frame, starting from a complete index.

use anyhow::Result;
use bench_harness::timing::{interleave_dropping_slow_peers, timed};
use bench_harness::{Against, Camera, Comparison, Measure, Mesh, Report};
use glam::Vec3Swizzles;

use super::run::{Run, build_all, figures, with_disagreements};

const DEFORM: Measure = Measure::judged("deform", "ms", Against::Fastest, [0.5, 0.2]);
const FRAMES: usize = 30;
const PICKS_A_FRAME: usize = 10;

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    if !run.options.wants(&DEFORM) {
        return Ok(());
    }
    let contenders = run.lineup.for_deforming()?;
    for mesh in run.workload.dense() {
        let mut pickers = build_all(&contenders, || mesh.copy())?;
        let camera = Camera::facing(mesh.bounds())?;
        let path = camera.pointer_path(mesh, FRAMES * PICKS_A_FRAME);
        let frames: Vec<Mesh> = (0..FRAMES).map(|frame| rippled(mesh, frame)).collect();
        let mut answers = vec![vec![None; path.len()]; pickers.len()];
        let medians =
            interleave_dropping_slow_peers(run.options.rounds(), pickers.len(), 1, |who| {
                let (picker, mut total) = (&mut pickers[who], 0.0);
                picker.finish_index();
                let picks = path.chunks(PICKS_A_FRAME).zip(answers[who].chunks_mut(PICKS_A_FRAME));
                for (frame, (pixels, answers)) in frames.iter().zip(picks) {
                    let positions = frame.copy().positions;
                    let (done, time) = timed(|| {
                        picker
                            .set_positions(positions)
                            .map(|()| picker.pick_each(&camera, pixels, answers))
                    });
                    done?;
                    total += time;
                }
                Ok(total / FRAMES as f64)
            })?;
        let figures = with_disagreements(figures(&contenders, medians), &camera, &answers);
        report.add(Comparison { measure: &DEFORM, mesh: mesh.name.clone(), figures })?;
    }
    Ok(())
}

/// The vertices in one frame of a wave that moves them all.
fn rippled(mesh: &Mesh, frame: usize) -> Mesh {
    const HEIGHT_IN_DIAGONALS: f32 = 0.01;
    const RADIANS_A_DIAGONAL: f32 = 20.0;
    let [low, high] = mesh.bounds();
    let diagonal = low.distance(high);
    let positions = mesh.map_positions(|point| {
        let phase = point.yzx() * (RADIANS_A_DIAGONAL / diagonal) + frame as f32;
        point + phase.map(f32::sin) * HEIGHT_IN_DIAGONALS * diagonal
    });
    Mesh { positions, ..Mesh::default() }
}
