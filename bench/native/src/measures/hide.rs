//! Hiding the feature under a pixel, and then a pick there. The peer must build anew without it.

use anyhow::{Context, Result};
use bench_harness::timing::{interleave, timed};
use bench_harness::{Against, Camera, Comparison, Measure, Mesh, Pixel, Report};
use pick3d::{PartRoles, Role};

use super::run::{Run, figures, with_disagreements};
use crate::contenders::picker::Picker;
use crate::contenders::{embree, ours};

const HIDE: Measure = Measure::judged("hide", "ms", Against::Peer(embree::LOW), [0.001, 0.0001]);
const HIDINGS: usize = 4;
/// The features are this many parts along each axis, of equal counts.
const PARTS: usize = 10;

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    if !run.options.wants(&HIDE) {
        return Ok(());
    }
    let mut contenders = vec![ours::picker()];
    contenders.extend(run.lineup.embree(1, &[embree::low])?);
    for mesh in run.workload.dense() {
        let (camera, features) = (Camera::facing(mesh.bounds())?, features(mesh));
        let mut ours = ours::Ours::new(mesh.copy())?;
        let id = ours.objects[0];
        let geometry =
            ours.scene.get(id).context("no object")?.geometry().with_features(features.clone())?;
        ours.scene.update(id, |object| object.with_geometry(geometry))?;
        ours.finish_index();
        let under = |pixel: Pixel| Some((pixel, ours.scene.pick(&camera.view.at(pixel))?.feature?));
        let places: Vec<_> = Camera::endless_pixels().filter_map(under).take(HIDINGS).collect();

        let mut answers = vec![vec![None; HIDINGS]; contenders.len()];
        let medians = interleave(run.options.rounds(), contenders.len(), |who, _| {
            let mut total = 0.0;
            for (&(pixel, hidden), answer) in places.iter().zip(&mut answers[who]) {
                let (found, time) = if who == 0 {
                    timed(|| {
                        let roles = PartRoles::new().with_features([hidden], Role::Absent);
                        ours.scene.update(id, |object| object.with_part_roles(roles))?;
                        anyhow::Ok((ours.pick(&camera, pixel), None))
                    })
                } else {
                    let (mut rest, mut each) = (mesh.copy(), features.iter());
                    rest.triangles.retain(|_| each.next() != Some(&hidden));
                    timed(|| {
                        (contenders[who].build)(rest).map(|it| (it.pick(&camera, pixel), Some(it)))
                    })
                };
                (*answer, total) = (found?.0, total + time);
            }
            Ok([total / HIDINGS as f64])
        })?;
        let figures = with_disagreements(figures(&contenders, medians.concat()), &camera, &answers);
        report.add(Comparison { measure: &HIDE, mesh: mesh.name.clone(), figures })?;
    }
    Ok(())
}

fn features(mesh: &Mesh) -> Vec<u32> {
    let mut order: Vec<_> = (0..mesh.triangles.len()).collect();
    let size = order.len().div_ceil(PARTS.pow(3));
    for axis in 0..3 {
        let place = |triangle: &usize| mesh.positions[mesh.triangles[*triangle][0] as usize][axis];
        for slab in order.chunks_mut(size * PARTS.pow(3 - axis as u32)) {
            slab.sort_unstable_by(|a, b| place(a).total_cmp(&place(b)));
        }
    }
    let mut features = vec![0; order.len()];
    for (feature, triangles) in (0..).zip(order.chunks(size)) {
        triangles.iter().for_each(|&triangle| features[triangle] = feature);
    }
    features
}
