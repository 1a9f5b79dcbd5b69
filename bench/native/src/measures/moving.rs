//! Move a thousand of a hundred thousand objects and then pick, frame after frame.

use anyhow::Result;
use bench_harness::timing::{interleave_dropping_slow_peers, timed};
use bench_harness::{
    Against, Camera, Comparison, Instance, Measure, Model, Placement, Report, random_offset,
    seeded, shapes,
};
use fastrand::Rng;
use glam::{Quat, Vec3, vec3};

use super::run::{Run, figures, with_disagreements};

const MOVE: Measure = Measure::judged("move", "ms", Against::Fastest, [0.4, 0.2]);
const OBJECTS: usize = 100_000;
const MOVED: usize = 1000;
/// A round is the mean of this many frames, so that rebuilds and decay are counted.
const FRAMES: usize = 300;
/// Picks after the last frame, outside the timing, show that the edited index is still right.
const CHECKS: usize = 10_000;
/// Half the size of the field. The objects have radius 1.
const FIELD: Vec3 = vec3(200.0, 40.0, 200.0);
/// An object goes this far in a frame, and so crosses a good part of the field in a round.
const SPEED: f32 = 0.5;
/// In radians a frame, about each axis.
const MOST_TURN: f32 = 0.1;

type Frame = Vec<(usize, Placement)>;

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    if !run.options.wants(&MOVE) {
        return Ok(());
    }
    let mut random = seeded();
    let crowd = crowd(&mut random);
    let frames = drift(&crowd, &mut random);
    let contenders = run.lineup.for_moving()?;
    let (camera, pixels) =
        (Camera::facing([-FIELD, FIELD])?, Camera::random_pixels(FRAMES + CHECKS));
    let mut answers = vec![vec![None; pixels.len()]; contenders.len()];
    let medians =
        interleave_dropping_slow_peers(run.options.rounds(), contenders.len(), 1, |who| {
            let mut picker = (contenders[who].build)(crowd.copy())?;
            picker.finish_index();
            let play = |frame: usize| {
                picker.move_objects(&frames[frame])?;
                answers[who][frame] = picker.pick(&camera, pixels[frame]);
                anyhow::Ok(())
            };
            let (played, time) = timed(|| (0..FRAMES).try_for_each(play));
            picker.pick_each(&camera, &pixels[FRAMES..], &mut answers[who][FRAMES..]);
            played.map(|()| time / FRAMES as f64)
        })?;
    let figures = with_disagreements(figures(&contenders, medians), &camera, &answers);
    report.add(Comparison { measure: &MOVE, mesh: crowd.name, figures })
}

fn crowd(random: &mut Rng) -> Model {
    let instance = |_| {
        let rotation = Quat::from_scaled_axis(random_offset(random) * 2.0);
        let translation = random_offset(random) * FIELD;
        Instance::new(0, Placement { scale: Vec3::ONE, rotation, translation })
    };
    Model {
        name: format!("{MOVED} of {OBJECTS} objects"),
        meshes: vec![shapes::icosphere(1)],
        instances: (0..OBJECTS).map(instance).collect(),
        lines: Vec::new(),
    }
}

/// The same objects move in every frame. Each turns a little, and goes the way that it faces.
fn drift(crowd: &Model, random: &mut Rng) -> Vec<Frame> {
    let placements = crowd.instances.iter().map(|instance| instance.placement);
    let mut movers: Frame = placements.enumerate().step_by(OBJECTS / MOVED).collect();
    let frame = |_| {
        for (_, Placement { rotation, translation, .. }) in &mut movers {
            let turn = Quat::from_scaled_axis(random_offset(random) * MOST_TURN);
            *rotation = (*rotation * turn).normalize();
            *translation += *rotation * Vec3::X * SPEED;
        }
        movers.clone()
    };
    (0..FRAMES).map(frame).collect()
}
