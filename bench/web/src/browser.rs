//! The line to `web/bench/driver.ts`: a line of JSON out for each turn, and one back.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use bench_harness::{Camera, Mesh, Model, Pixel, random_offset, seeded};
use serde::Deserialize;
use serde_json::{Value, json};

const PICKS: usize = 200_000;
/// 480×270 pixels in the middle of the picture.
pub const RECTANGLE: [Pixel; 2] = [[720.0, 405.0], [1200.0, 675.0]];

/// Twenty planes through the middle half of a mesh's box, at all angles.
pub fn planes(mesh: &Mesh) -> Vec<[f64; 4]> {
    let ([low, high], mut random) = (mesh.bounds(), seeded());
    let plane = |_| {
        let normal = random_offset(&mut random).normalize();
        let point = low.midpoint(high) + random_offset(&mut random) * (high - low) / 4.0;
        normal.extend(-normal.dot(point)).as_dvec4().to_array()
    };
    (0..20).map(plane).collect()
}

pub const OURS: &str = "pick3d";
/// Its default splits, which build soonest.
pub const PEER: &str = "three-mesh-bvh";
/// Its splits by surface area, which make the best tree.
pub const PEER_SAH: &str = "three-mesh-bvh, SAH";

/// What a turn measured, and what it found.
#[derive(Deserialize, Default, Clone)]
pub struct Outcome {
    pub value: f64,
    #[serde(default)]
    pub points: Vec<Option<[f32; 3]>>,
    #[serde(default)]
    pub count: usize,
}

pub struct Browser {
    driver: Child,
    replies: BufReader<ChildStdout>,
    folder: PathBuf,
}

impl Browser {
    pub fn start() -> Result<Self> {
        let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web");
        let folder = web.join("target/bench");
        fs::create_dir_all(&folder)?;
        let mut driver = Command::new("node")
            .args(["node_modules/jiti/lib/jiti-cli.mjs", "bench/driver.ts"])
            .envs(std::env::var_os("PICK3D_NODE_PATH").map(|path| ("PATH", path)))
            .current_dir(web)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .context("cannot start node")?;
        let replies = BufReader::new(driver.stdout.take().context("node has no output")?);
        Ok(Self { driver, replies, folder })
    }

    /// Makes this the mesh of the turns that follow. The first ray hits it, and the rest are random.
    pub fn show(&mut self, mesh: &Mesh) -> Result<Camera> {
        let camera = Camera::facing(mesh.bounds())?;
        let pixels = [camera.pixel_on(mesh)].into_iter().chain(Camera::random_pixels(PICKS));
        let directions =
            pixels.flat_map(|pixel| camera.direction(pixel).as_dvec3().normalize().to_array());
        self.write("directions", directions.flat_map(f64::to_le_bytes))?;
        self.write(
            "positions",
            mesh.positions.as_flattened().iter().flat_map(|x| x.to_le_bytes()),
        )?;
        self.write("indices", mesh.triangles.as_flattened().iter().flat_map(|x| x.to_le_bytes()))?;
        let setting = json!({
            "eye": camera.eye.to_array(),
            "clipFromWorld": camera.view.clip_from_world().as_flattened(),
            "size": camera.view.viewport().size(),
            "rectangle": RECTANGLE,
            "planes": planes(mesh),
        });
        self.write("setting", setting.to_string().bytes())?;
        self.ask(&json!({ "work": "forget", "page": "mesh" }))?;
        Ok(camera)
    }

    /// Makes this the scene of the turns that follow. `setting` says how to lay it out and change it.
    pub fn stage(&mut self, model: &Model, camera: &Camera, mut setting: Value) -> Result<()> {
        let meshes = model.meshes.iter();
        let positions = meshes.clone().flat_map(|mesh| mesh.positions.as_flattened());
        self.write("positions", positions.flat_map(|x| x.to_le_bytes()))?;
        let indices = meshes.clone().flat_map(|mesh| mesh.triangles.as_flattened());
        self.write("indices", indices.flat_map(|x| x.to_le_bytes()))?;
        let matrices = model.instances.iter().flat_map(|it| it.placement.matrix().to_cols_array());
        self.write("matrices", matrices.flat_map(f32::to_le_bytes))?;
        setting["sizes"] =
            meshes.map(|it| json!([it.positions.len(), it.triangles.len()])).collect();
        setting["meshes"] = model.instances.iter().map(|it| it.mesh).collect();
        setting["viewFromWorld"] = json!(camera.view_from_world.to_cols_array());
        setting["clipFromView"] = json!(camera.clip_from_view.to_cols_array());
        setting["size"] = json!(camera.view.viewport().size());
        self.write("setting", setting.to_string().bytes())?;
        self.ask(&json!({ "work": "forget", "page": "scenes" })).map(drop)
    }

    pub fn turn(&mut self, work: &str, contender: &str, round: usize) -> Result<Outcome> {
        self.ask(&json!({ "work": work, "contender": contender, "round": round }))
    }

    fn write(&self, name: &str, bytes: impl Iterator<Item = u8>) -> Result<()> {
        Ok(fs::write(self.folder.join(name).with_extension("bin"), bytes.collect::<Vec<_>>())?)
    }

    fn ask(&mut self, request: &Value) -> Result<Outcome> {
        writeln!(self.driver.stdin.as_mut().context("node has no input")?, "{request}")?;
        let mut reply = String::new();
        self.replies.read_line(&mut reply)?;
        serde_json::from_str(&reply).with_context(|| format!("the browser failed at {request}"))
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // Waiting closes its input, at which it closes the browser.
        _ = self.driver.wait();
        _ = fs::remove_dir_all(&self.folder);
    }
}
