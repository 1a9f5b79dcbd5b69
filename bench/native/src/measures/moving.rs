//! Move a thousand of a hundred thousand objects, then one pick.

use anyhow::Result;
use bench_harness::timing::{interleave, timed};
use bench_harness::{
    Against, Camera, Comparison, Measure, Report, random_offset, seeded, stand_ins,
};
use glam::{Quat, Vec3, vec3};

use super::{Run, build_all, figures, spot_check, with_disagreements};
use crate::contenders::Placement;

const MOVE: Measure =
    Measure { name: "move", unit: "ms", against: Against::Fastest, first_step: 1.0, goal: 0.2 };
const OBJECTS: usize = 100_000;
const MOVED: usize = 1000;
/// A round is the mean of this many frames, so that work put off to a later frame is counted.
const FRAMES: usize = 20;
/// Half the size of the field. The objects have radius 1.
const FIELD: Vec3 = vec3(200.0, 40.0, 200.0);
/// The furthest that an object goes along each axis in one move.
const STEP: f32 = 2.0;

type Frame = Vec<(usize, Placement)>;

pub fn run(run: &Run, report: &mut Report) -> Result<()> {
    if !run.options.wants(&MOVE) {
        return Ok(());
    }
    let mut random = seeded();
    let start: Vec<_> = (0..OBJECTS).map(|_| near(Vec3::ZERO, FIELD, &mut random)).collect();
    let frames = animate(start.clone(), run.options.rounds() * FRAMES, &mut random);
    let contenders = run.lineup.for_moving()?;
    let mut pickers = build_all(&contenders, || (stand_ins::icosphere(1), start.clone()))?;
    let camera = Camera::facing([-FIELD, FIELD])?;
    let pixels = Camera::random_pixels(frames.len());
    let medians = interleave(run.options.rounds(), pickers.len(), |who, round| {
        let picker = &mut pickers[who];
        let play = |frame: usize| {
            picker.move_objects(&frames[frame])?;
            std::hint::black_box(picker.pick(&camera, pixels[frame]));
            anyhow::Ok(())
        };
        let (played, time) = timed(|| (round * FRAMES..(round + 1) * FRAMES).try_for_each(play));
        played.map(|()| [time / FRAMES as f64])
    })?;
    let answers: Vec<_> = pickers.iter().map(|picker| spot_check(&**picker, &camera)).collect();
    let figures = with_disagreements(figures(&contenders, medians.concat()), &camera, &answers);
    report.add(Comparison {
        measure: &MOVE,
        mesh: format!("{MOVED} of {OBJECTS} objects"),
        figures,
    })
}

fn near(centre: Vec3, reach: Vec3, random: &mut fastrand::Rng) -> Placement {
    let rotation = Quat::from_scaled_axis(random_offset(random));
    Placement { rotation, translation: centre + random_offset(random) * reach }
}

/// Each frame moves another random choice of the objects.
fn animate(
    mut placements: Vec<Placement>,
    frames: usize,
    random: &mut fastrand::Rng,
) -> Vec<Frame> {
    let mut order: Vec<usize> = (0..placements.len()).collect();
    let frame = |_| {
        random.shuffle(&mut order);
        let step = |&object: &usize| {
            placements[object] = near(placements[object].translation, Vec3::splat(STEP), random);
            (object, placements[object])
        };
        order[..MOVED].iter().map(step).collect()
    };
    (0..frames).map(frame).collect()
}
