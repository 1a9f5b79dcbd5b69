//! The nearest hit at random pixels, with the full index.

use anyhow::{Result, ensure};
use bench_harness::timing::{interleave, timed};
use bench_harness::{Against, Camera, Measure, Mesh, Model, Pixel, Report, plant};

use super::race::Race;
use super::run::{Run, build_all, figures, with_disagreements};
use crate::contenders::ours::{self, Ours};
use crate::contenders::picker::{Contender, Picker};
use crate::contenders::{embree, parry};

/// The measure that is judged, the one for Embree's non-robust mode, and the one for the rest.
type Measures = [Measure; 3];

static PICK: Measures = [
    Measure::judged("pick", "ns", Against::Peer(embree::MEDIUM), [0.95, 0.75]),
    Measure::informative("pick_nonrobust", "ns"),
    Measure::informative("pick_other_peers", "ns"),
];
static PICK_HOUSE: Measures = [
    Measure::judged("pick_house", "ns", Against::Peer(embree::MEDIUM), [1.25, 0.95]),
    Measure::informative("pick_house_nonrobust", "ns"),
    Measure::informative("pick_house_other_peers", "ns"),
];
static PICK_SCENE: Measures = [
    Measure::judged("pick_scene", "ns", Against::Peer(embree::INSTANCES), [1.1, 0.75]),
    Measure::informative("pick_scene_nonrobust", "ns"),
    Measure::informative("pick_scene_other_peers", "ns"),
];
const PIXELS: usize = 200_000;
/// Fewer, because a pick there takes the slowest contender tens of microseconds.
const PIXELS_IN_THE_PLANT: usize = 50_000;
const NANOSECONDS_IN_A_MILLISECOND: f64 = 1e6;

pub fn on_scans(run: &Run, report: &mut Report) -> Result<()> {
    let Some(race) = on_one_mesh(run, &PICK)? else { return Ok(()) };
    for mesh in run.workload.dense() {
        let built = Built::new(run, &race, || mesh.copy())?;
        let camera = Camera::facing(mesh.bounds())?;
        built.compare(&mesh.name, &camera, &Camera::random_pixels(PIXELS), report)?;
        let is_hit = |&pixel: &Pixel| built.pickers[0].pick(&camera, pixel).is_some();
        let hits: Vec<Pixel> =
            Camera::endless_pixels().take(100 * PIXELS).filter(is_hit).take(PIXELS).collect();
        ensure!(!hits.is_empty(), "some pixel should be on {}", mesh.name);
        built.compare(&mesh.name, &camera, &hits, report)?;
    }
    Ok(())
}

pub fn in_houses(run: &Run, report: &mut Report) -> Result<()> {
    let Some(race) = on_one_mesh(run, &PICK_HOUSE)? else { return Ok(()) };
    for house in run.workload.houses().iter().map(Model::merged) {
        Built::new(run, &race, || house.copy())?.outside_and_inside(&house.name, &house, report)?;
    }
    Ok(())
}

pub fn in_scenes(run: &Run, report: &mut Report) -> Result<()> {
    // Spatial splits do not always pay, so the faster of the two qualities is the one judged.
    let peers = [
        run.lineup.embree(1, &[embree::instances_medium, embree::instances_high])?,
        run.lineup.embree(1, &[embree::instances_nonrobust])?,
        vec![parry::scene()],
    ];
    let Some(race) = Race::new(run.options, ours::scene(), PICK_SCENE.iter().zip(peers)) else {
        return Ok(());
    };
    let plant = plant::model();
    let overlays = Some(Ours::overlays_of(&plant)?);
    Built { overlays, ..Built::new(run, &race, || plant.copy())? }.compare(
        &plant.name,
        &plant::camera()?,
        &Camera::random_pixels(PIXELS_IN_THE_PLANT),
        report,
    )?;
    for house in run.workload.houses() {
        let name = format!("{} as {} objects", house.name, house.instances.len());
        Built::new(run, &race, || house.copy())?.outside_and_inside(
            &name,
            &house.merged(),
            report,
        )?;
    }
    Ok(())
}

fn on_one_mesh(
    run: &Run,
    measures: &'static Measures,
) -> Result<Option<Race<Contender<dyn Picker>>>> {
    let peers = [
        run.lineup.embree(1, &[embree::medium])?,
        run.lineup.embree(1, &[embree::medium_nonrobust])?,
        run.lineup.other_pickers(),
    ];
    Ok(Race::new(run.options, ours::picker(), measures.iter().zip(peers)))
}

/// Each contender's full index of one model.
struct Built<'a, Input> {
    race: &'a Race<Contender<dyn Picker, Input>>,
    pickers: Vec<Box<dyn Picker>>,
    rounds: usize,
    /// The pixels on these are timed, but the answers there are not compared.
    overlays: Option<Ours>,
}

impl<'a, Input> Built<'a, Input> {
    fn new(
        run: &Run,
        race: &'a Race<Contender<dyn Picker, Input>>,
        input: impl Fn() -> Input,
    ) -> Result<Self> {
        let pickers = build_all(&race.contenders, input)?;
        Ok(Self { race, pickers, rounds: run.options.rounds(), overlays: None })
    }

    fn outside_and_inside(&self, name: &str, house: &Mesh, report: &mut Report) -> Result<()> {
        let pixels = Camera::random_pixels(PIXELS);
        self.compare(
            &format!("{name}, outside"),
            &Camera::facing(house.bounds())?,
            &pixels,
            report,
        )?;
        self.compare(&format!("{name}, inside"), &Camera::inside(house)?, &pixels, report)
    }

    fn compare(
        &self,
        name: &str,
        camera: &Camera,
        pixels: &[Pixel],
        report: &mut Report,
    ) -> Result<()> {
        let mut answers = vec![vec![None; pixels.len()]; self.pickers.len()];
        let medians = interleave(self.rounds, self.pickers.len(), |who, _| {
            let ((), time) =
                timed(|| self.pickers[who].pick_each(camera, pixels, &mut answers[who]));
            Ok([time * NANOSECONDS_IN_A_MILLISECOND / pixels.len() as f64])
        })?;
        let percent_hits = 100 * answers[0].iter().flatten().count() / pixels.len();
        if let Some(overlays) = &self.overlays {
            for place in (0..pixels.len()).filter(|&n| overlays.pick(camera, pixels[n]).is_some()) {
                answers.iter_mut().for_each(|answers| answers[place] = None);
            }
        }
        let figures = figures(&self.race.contenders, medians.concat());
        let figures = with_disagreements(figures, camera, &answers);
        self.race.report(&format!("{name}, {percent_hits}% hits"), &figures, report)
    }
}
