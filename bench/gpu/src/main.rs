//! One pick among 100,000 objects on OpenGL: cropped and culled, against a full frame of ids.

#![allow(unsafe_code, reason = "EGL and OpenGL are C interfaces")]

#[path = "../../../crates/pick3d-cli/src/gpu/gl/context.rs"]
mod context;
mod gl;
mod ours;
mod picker;
mod tutorial;

use anyhow::Result;
use bench_harness::timing::{interleave, timed};
use bench_harness::{
    Against, Camera, Comparison, Figure, Measure, Options, Pixel, Report, random_offset, seeded,
    shapes,
};
use glam::{Mat4, Quat, Vec3, vec3};
use glow::HasContext;

use picker::Picker;

const TUTORIAL: &str = "full frame, blocking read";
const GPU_PICK: Measure = Measure::judged("gpu_pick", "ms", Against::Peer(TUTORIAL), [0.01, 0.002]);
const OBJECTS: usize = 100_000;
/// A round is the mean of this many picks.
const PICKS: usize = 10;
/// Half the size of the field. The objects have radius 1.
const FIELD: Vec3 = vec3(200.0, 40.0, 200.0);

fn main() -> Result<()> {
    let options = Options::from_arguments();
    let mut report = Report::start(&options)?;
    let context = context::Context::open()?;
    // SAFETY: the context is current, and is declared before all that uses it.
    let (gl, renderer) = unsafe {
        let gl = glow::Context::from_loader_function_cstr(|name| context.address(name));
        let renderer = gl.get_parameter_string(glow::RENDERER);
        (gl, renderer)
    };

    let (mesh, mut random) = (shapes::icosphere(0), seeded());
    let place = |_| {
        let turn = Quat::from_scaled_axis(random_offset(&mut random));
        Mat4::from_rotation_translation(turn, random_offset(&mut random) * FIELD)
    };
    let placements: Vec<Mat4> = (0..OBJECTS).map(place).collect();
    let camera = Camera::facing([-FIELD, FIELD])?;
    let mut pickers: [Box<dyn Picker>; 2] = [
        Box::new(ours::Ours::new(&context, &gl, &mesh, &placements)?),
        Box::new(tutorial::Tutorial::new(&gl, &mesh, &placements, &camera)?),
    ];
    // The tutorial can only read whole pixels, so both are given their centres.
    let pixels: Vec<Pixel> = Camera::random_pixels(options.rounds() * PICKS)
        .into_iter()
        .map(|pixel| pixel.map(|at| at.floor() + 0.5))
        .collect();

    let mut answers = [Vec::new(), Vec::new()];
    let medians = interleave(options.rounds(), pickers.len(), |who, round| {
        let turn = pixels[round * PICKS..][..PICKS].iter();
        let (found, time) = timed(|| {
            turn.map(|&pixel| pickers[who].pick(&camera, pixel)).collect::<Result<Vec<_>>>()
        });
        answers[who].extend(found?);
        Ok([time / PICKS as f64])
    })?;
    let hits = answers[0].iter().flatten().count();
    let differing = answers[0].iter().zip(&answers[1]).filter(|(ours, theirs)| ours != theirs);
    report.add(Comparison {
        measure: &GPU_PICK,
        mesh: format!("{OBJECTS} objects, {hits} hits in {} picks, {renderer}", pixels.len()),
        figures: vec![
            Figure { contender: "pick3d".into(), value: medians[0][0], disagreements: None },
            Figure {
                contender: TUTORIAL.into(),
                value: medians[1][0],
                disagreements: Some(differing.count()),
            },
        ],
    })
}
