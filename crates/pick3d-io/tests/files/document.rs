//! Writes small glTF files.

use base64::prelude::{BASE64_STANDARD, Engine};
use pick3d_io::Model;
use serde_json::{Value, json};

use crate::support::{assert_refused, loaded};

pub const BYTE: u32 = 5120;
pub const UNSIGNED_BYTE: u32 = 5121;
pub const SHORT: u32 = 5122;
pub const UNSIGNED_SHORT: u32 = 5123;
pub const FLOAT: u32 = 5126;

#[derive(Clone)]
pub struct Document {
    pub json: Value,
    pub buffer: Vec<u8>,
}

pub fn bytes_of(floats: &[f32]) -> Vec<u8> {
    floats.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

impl Document {
    /// One node with one mesh: `support::TRIANGLE`, in accessor 0.
    pub fn triangle() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [],
            "bufferViews": [],
        });
        let mut document = Self { json, buffer: Vec::new() };
        document.floats(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
        document
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.push("bufferViews", view)
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
        let view = self.view(bytes);
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "type": shape, "count": count}),
        )
    }

    pub fn floats<const N: usize>(&mut self, values: &[[f32; N]]) -> usize {
        let shape = if N == 16 { "MAT4".to_owned() } else { format!("VEC{N}") };
        self.accessor(&bytes_of(values.as_flattened()), FLOAT, &shape, values.len())
    }

    pub fn gltf(&self, buffer_uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len(), "uri": buffer_uri}]);
        format!("{json:#}")
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len()}, {"byteLength": 1000}]);
        let chunk =
            |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), kind, data].concat();
        let chunks =
            [chunk(b"JSON", json.to_string().as_bytes()), chunk(b"BIN\0", &self.buffer)].concat();
        [b"glTF\x02\0\0\0", &(chunks.len() as u32 + 12).to_le_bytes()[..], &chunks].concat()
    }

    #[track_caller]
    pub fn load(&self) -> Model {
        loaded("model.glb", self.glb())
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert_refused("model.glb", self.glb(), cause);
    }
}
