//! One frame's picking in the plant, with 100 objects moving: the time in `PickingSystems::Backend`.

#[path = "../../tests/headless/app.rs"]
mod app;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use app::Headless;
use bench_harness::timing::interleave;
use bench_harness::{Against, Camera, Comparison, Figure, Measure, Model, Options, Report, plant};
use bevy_app::PreUpdate;
use bevy_asset::RenderAssetUsages;
use bevy_camera::{PerspectiveProjection, Projection};
use bevy_ecs::prelude::*;
use bevy_math::{Mat4, Vec3, uvec2};
use bevy_mesh::{Indices, Mesh, Mesh3d, PrimitiveTopology};
use bevy_picking::PickingSystems;
use bevy_picking::prelude::*;
use bevy_transform::components::Transform;
use pick3d_bevy::Pick3dPlugin;

const BEVY_PICK: Measure = Measure::judged("bevy_pick", "µs", Against::Fastest, [0.2, 0.03]);
const UNMARKED: Measure = Measure::informative("bevy_pick_unmarked", "µs");
const FRAMES: usize = 300;
const MOVING: usize = 100;

#[derive(Resource)]
struct Clock {
    start: Instant,
    total: Duration,
}

struct Contender {
    it: Headless,
    moving: Vec<Entity>,
}

impl Contender {
    /// Both are given the plant's lines, which only pick3d can pick.
    fn new(mut it: Headless, model: &Model, camera: &Camera, is_marked: bool) -> Self {
        let place = |matrix: [f32; 16]| Transform::from_matrix(Mat4::from_cols_array(&matrix));
        let lens = Projection::Perspective(PerspectiveProjection::default());
        it.camera(
            Default::default(),
            lens,
            place(camera.view_from_world.inverse().to_cols_array()),
            uvec2(1920, 1080),
            1,
        );
        let mesh = |mesh: &bench_harness::Mesh| {
            it.mesh(
                Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
                    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, mesh.positions.clone())
                    .with_inserted_indices(Indices::U32(mesh.triangles.concat())),
            )
        };
        let meshes: Vec<_> = model.meshes.iter().map(mesh).collect();
        let spawn = |instance: &bench_harness::Instance| {
            let place = place(instance.placement.matrix().to_cols_array());
            let entity = it.spawn((Mesh3d(meshes[instance.mesh].clone()), place));
            if is_marked {
                it.app.world_mut().entity_mut(entity).insert(Pickable::default());
            }
            entity
        };
        let entities: Vec<_> = model.instances.iter().map(spawn).collect();
        let moving =
            entities.iter().copied().rev().step_by(entities.len() / MOVING).take(MOVING).collect();

        for line in &model.lines {
            let strip = Mesh::new(PrimitiveTopology::LineStrip, RenderAssetUsages::default());
            let mesh =
                it.mesh(strip.with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, line.clone()));
            it.spawn((Mesh3d(mesh), Pickable::default()));
        }

        let start = |mut clock: ResMut<Clock>| clock.start = Instant::now();
        let stop = |mut clock: ResMut<Clock>| clock.total = clock.total + clock.start.elapsed();
        let systems = (
            start.after(PickingSystems::ProcessInput).before(PickingSystems::Backend),
            stop.after(PickingSystems::Backend).before(PickingSystems::Hover),
        );
        it.app
            .insert_resource(Clock { start: Instant::now(), total: Duration::ZERO })
            .add_systems(PreUpdate, systems);
        it.app.update();
        Self { it, moving }
    }

    /// The mean microseconds of a frame, and where each frame's pointer hit.
    fn run(&mut self) -> (f64, Vec<Option<[f32; 3]>>) {
        self.it.app.world_mut().resource_mut::<Clock>().total = Duration::ZERO;
        let frame = |pixel| {
            for (&entity, turn) in self.moving.iter().zip(0_u8..) {
                if let Some(mut place) = self.it.app.world_mut().get_mut::<Transform>(entity) {
                    place.translation += Vec3::X.rotate_y(turn.into()) * 0.01;
                }
            }
            let (_, hit) = self.it.hover(pixel).into_iter().next()?;
            // A line has no normal, and is marked as NaN.
            Some(hit.normal.and(hit.position).unwrap_or(Vec3::NAN).into())
        };
        let hits = Camera::loops_from([960.0, 540.0], FRAMES).into_iter().map(frame).collect();
        (self.it.app.world().resource::<Clock>().total.as_secs_f64() * 1e6 / FRAMES as f64, hits)
    }
}

fn main() -> Result<()> {
    let options = Options::from_arguments();
    let mut report = Report::start(&options)?;
    // Bevy stops at the first hit only on an entity that has a `Pickable`, so that is its best setting.
    for (measure, is_marked) in [(&BEVY_PICK, true), (&UNMARKED, false)] {
        if options.wants(measure) {
            report.add(compare(measure, options.rounds(), is_marked)?)?;
        }
    }
    Ok(())
}

fn compare(measure: &Measure, rounds: usize, is_marked: bool) -> Result<Comparison<'_>> {
    let (model, camera) = (plant::model(), plant::camera()?);
    let apps = [Headless::new(Pick3dPlugin), Headless::new(MeshPickingPlugin)];
    let mut contenders = apps.map(|it| Contender::new(it, &model, &camera, is_marked));
    let mut answers: [Vec<Option<glam::Vec3>>; 2] = Default::default();
    let medians = interleave(rounds, contenders.len(), |who, _| {
        let (time, hits) = contenders[who].run();
        answers[who].extend(hits.into_iter().map(|hit| hit.map(Into::into)));
        Ok([time])
    })?;
    ensure!(answers[0].iter().any(Option::is_some), "the pointer should hit the plant");
    // Bevy cannot hit a line, so the frames in which pick3d did are not compared.
    let is_line = |at: usize| answers[0][at].is_some_and(|hit| hit.is_nan());
    let compared = |who: usize| {
        Vec::from_iter(
            (0..answers[who].len()).filter(|&at| !is_line(at)).map(|at| answers[who][at]),
        )
    };
    let figure = |(who, name): (usize, &str)| Figure {
        contender: name.into(),
        value: medians[who][0],
        disagreements: Some(camera.disagreements(&compared(0), &compared(who))),
    };
    let figures = ["pick3d", "MeshPickingPlugin"].into_iter().enumerate().map(figure).collect();
    Ok(Comparison { measure, mesh: model.name, figures })
}
