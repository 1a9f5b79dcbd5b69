//! A folder to run the command in, and models to put there.

use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Looks down -Z from z = 10 at x and y from -5 to 5: ten pixels a unit.
pub const FRONT: &str = "--size 100x100 --eye 0,0,10 --target 0,0,0 --ortho 10";

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, contents);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// `pick3d` with the words of `arguments`.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pick3d"));
        command.args(arguments.split_whitespace()).current_dir(&self.0).stdin(Stdio::null());
        command
    }

    /// The standard output of a run that succeeds.
    pub fn text(&self, arguments: &str) -> String {
        succeeded(self.command(arguments).output().unwrap())
    }

    /// The lines of a run with `--json`.
    pub fn json(&self, arguments: &str) -> Vec<Value> {
        let text = self.text(&format!("{arguments} --json"));
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The names of the hits of the first query.
    pub fn names(&self, arguments: &str) -> Vec<String> {
        let hits = self.json(arguments)[0]["hits"].as_array().unwrap().clone();
        hits.iter().map(|hit| hit["name"].as_str().unwrap().into()).collect()
    }

    /// The standard error of a run that fails with `status` and prints no answer.
    #[track_caller]
    pub fn refusal(&self, arguments: &str, status: i32) -> String {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {message}");
        assert!(output.stdout.is_empty(), "{arguments}");
        message
    }
}

#[track_caller]
pub fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn assert_near<const N: usize>(got: &Value, wanted: [f64; N]) {
    let numbers: Vec<f64> = serde_json::from_value(got.clone()).unwrap();
    let near = numbers.iter().zip(wanted).all(|(got, wanted)| (got - wanted).abs() < 1e-6);
    assert!(numbers.len() == N && near, "wanted {wanted:?}, got {got}");
}

/// An OBJ object: a square about the Z axis, facing +Z.
pub fn square(name: &str, half_side: f64, z: f64) -> String {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let vertices =
        corners.map(|(x, y)| format!("v {:e} {:e} {z:e}\n", x * half_side, y * half_side));
    format!("o {name}\n{}f -4 -3 -2 -1\n", vertices.concat())
}

/// `model.gltf`: a single-sided triangle at the origin that faces +Z, and a camera at z = 7.
pub fn gltf_triangle(name: &str) -> Folder {
    let corners = [-1.0_f32, -1.0, 0.0, 1.0, -1.0, 0.0, 0.0, 1.0, 0.0];
    let folder = Folder::with("model.bin", corners.map(f32::to_le_bytes).concat());
    let gltf = json!({
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0, "name": name}, {"camera": 0, "translation": [0, 0, 7], "name": name}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1.0, "znear": 0.1}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{
            "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
            "min": [-1, -1, 0], "max": [1, 1, 0],
        }],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "model.bin", "byteLength": 36}],
    });
    folder.write("model.gltf", gltf.to_string());
    folder
}
