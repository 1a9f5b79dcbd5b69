//! Moving a few neighbouring vertices and then a pick, starting from a complete index.

use anyhow::{Context, Result};
use bench_harness::timing::{interleave_dropping_slow_peers, timed};
use bench_harness::{Against, Camera, Comparison, Measure, Mesh, Pixel, Report};
use glam::Vec3;

use super::run::{Run, build_all, figures, with_disagreements};
use crate::contenders::picker::Picker;

const EDIT: Measure = Measure::judged("edit", "ms", Against::Fastest, [0.03, 0.005]);
const EDITS: usize = 20;
const VERTICES: usize = 500;
const LIFT_IN_DIAGONALS: f32 = 0.001;

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    if !run.options.wants(&EDIT) {
        return Ok(());
    }
    let contenders = run.lineup.for_deforming()?;
    for mesh in run.workload.dense() {
        let mut pickers = build_all(&contenders, || mesh.copy())?;
        let (camera, [low, high]) = (Camera::facing(mesh.bounds())?, mesh.bounds());
        let brushes = brushes(mesh, &camera, &*pickers[0])?;
        let lift =
            (camera.eye - low.midpoint(high)).normalize() * LIFT_IN_DIAGONALS * low.distance(high);
        let mut answers = vec![vec![None; EDITS]; pickers.len()];
        let mut states: Vec<_> = pickers.iter().map(|_| (mesh.copy(), 1.0)).collect();
        let medians =
            interleave_dropping_slow_peers(run.options.rounds(), pickers.len(), 1, |who| {
                let (picker, (state, sign), mut total) = (&mut pickers[who], &mut states[who], 0.0);
                picker.finish_index();
                for ((pixel, vertices), answer) in brushes.iter().zip(&mut answers[who]) {
                    let shift = |&vertex: &u32| {
                        let position = &mut state.positions[vertex as usize];
                        *position = (Vec3::from(*position) + lift * *sign).into();
                        *position
                    };
                    let moved: Vec<_> = vertices.iter().map(shift).collect();
                    let mut all = state.map_positions(|position| position);
                    let (found, time) = timed(|| {
                        picker
                            .set_vertices(vertices, &moved, &mut all)
                            .map(|()| picker.pick(&camera, *pixel))
                    });
                    // Each round undoes the last, and a slow peer has only the first.
                    *answer = answer.or(found?);
                    total += time;
                }
                *sign = -*sign;
                Ok(total / EDITS as f64)
            })?;
        let figures = with_disagreements(figures(&contenders, medians), &camera, &answers);
        report.add(Comparison { measure: &EDIT, mesh: mesh.name.clone(), figures })?;
    }
    Ok(())
}

/// Random pixels on the mesh, each with the vertices nearest to its hit.
fn brushes(mesh: &Mesh, camera: &Camera, picker: &dyn Picker) -> Result<Vec<(Pixel, Vec<u32>)>> {
    let hits =
        Camera::endless_pixels().filter_map(|pixel| Some((pixel, picker.pick(camera, pixel)?)));
    let brush = |(pixel, centre): (Pixel, Vec3)| {
        let mut vertices: Vec<_> = (0..mesh.positions.len() as u32).collect();
        let distance =
            |&vertex: &u32| centre.distance(mesh.positions[vertex as usize].into()).to_bits();
        vertices.select_nth_unstable_by_key(VERTICES, distance);
        Ok((pixel, vertices.get(..VERTICES).context("too few vertices")?.to_vec()))
    };
    hits.take(EDITS).map(brush).collect()
}
