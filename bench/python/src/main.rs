//! NumPy arrays through 100,000 rays, the build included. `turns.py` takes each turn.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use bench_harness::timing::interleave;
use bench_harness::{Against, Camera, Comparison, Figure, Measure, Options, Report, Workload};
use glam::Vec3;

const PYTHON_RAYS: Measure = Measure::judged("python_rays", "ms", Against::Fastest, [0.6, 0.3]);
const CONTENDERS: [&str; 3] = ["pick3d", "embreex", "Open3D"];
const RAYS: usize = 100_000;

fn main() -> Result<()> {
    let options = Options::from_arguments();
    let (workload, mut report) = (Workload::load(&options.files)?, Report::start(&options)?);
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = here.join("../target/python");
    fs::create_dir_all(&folder)?;
    for mesh in workload.dense() {
        let camera = Camera::facing(mesh.bounds())?;
        let ray = |pixel| [camera.eye, camera.direction(pixel).normalize()].map(|it| it.to_array());
        let rays: Vec<_> = Camera::random_pixels(RAYS).into_iter().flat_map(ray).collect();
        let bytes = |rows: &[[f32; 3]]| {
            rows.as_flattened().iter().flat_map(|it| it.to_ne_bytes()).collect::<Vec<_>>()
        };
        fs::write(folder.join("positions"), bytes(&mesh.positions))?;
        fs::write(folder.join("rays"), bytes(&rays))?;
        let corners = mesh.triangles.as_flattened().iter().flat_map(|it| it.to_ne_bytes());
        fs::write(folder.join("triangles"), corners.collect::<Vec<_>>())?;

        let mut python =
            Command::new(env::var_os("PICK3D_PYTHON").context("run `cargo xtask bench`")?)
                .arg(here.join("turns.py"))
                .arg(&folder)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .spawn()?;
        let mut requests = python.stdin.take().context("no pipe")?;
        let mut replies = BufReader::new(python.stdout.take().context("no pipe")?).lines();
        let medians = interleave(options.rounds(), CONTENDERS.len(), |who, _| {
            writeln!(requests, "{}", CONTENDERS[who])?;
            Ok([replies.next().context("turns.py ended")??.parse()?])
        })?;
        drop(requests);
        python.wait()?;

        let points = |contender: &str| -> Result<Vec<Option<Vec3>>> {
            let bytes = fs::read(folder.join(contender))?;
            let distances = bytes.as_chunks().0.iter().map(|&it| f32::from_ne_bytes(it));
            let point = |(t, ray): (f32, &[[f32; 3]])| {
                t.is_finite().then(|| camera.eye + Vec3::from(ray[1]) * t)
            };
            Ok(distances.zip(rays.chunks(2)).map(point).collect())
        };
        let ours = points(CONTENDERS[0])?;
        ensure!(ours.iter().any(Option::is_some), "the rays should hit the mesh");
        let figure = |(name, [value]): (&str, [f64; 1])| {
            let disagreements = Some(camera.disagreements(&ours, &points(name)?));
            Ok(Figure { contender: name.into(), value, disagreements })
        };
        let figures = CONTENDERS.into_iter().zip(medians).map(figure).collect::<Result<_>>()?;
        report.add(Comparison { measure: &PYTHON_RAYS, mesh: mesh.name.clone(), figures })?;
    }
    Ok(())
}
