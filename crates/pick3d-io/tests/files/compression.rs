use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, Mesh, MeshEncoder,
    PointAttribute, PointIndex,
};
use meshoptimizer_rs::Workspace;
use meshoptimizer_rs::codec::{self, ExpMode, IndexEncoding, VertexEncoding};
use serde_json::{Value, json};

use crate::document::*;
use crate::support::*;

const SQUARE: [f32; 12] = [0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 2.0, 2.0, 1.0, 0.0, 2.0, 1.0];
const SQUARE_INDICES: [u32; 6] = [0, 1, 2, 0, 2, 3];

/// Both codecs may reorder triangles, so the square is probed rather than compared.
fn assert_is_the_square(document: &Document) {
    let model = document.load();
    let hits = [[1.5, 0.5], [0.5, 1.5]].map(|[x, y]| from_above(&model, x, y).unwrap().position);
    assert_near(&hits, &[[1.5, 0.5, 0.25], [0.5, 1.5, 0.75]], 1e-3);
    assert_eq!(indices(&model, 0).len(), SQUARE_INDICES.len());
}

fn draco(speed: i32) -> Document {
    let (mut mesh, mut positions, mut uvs) =
        (Mesh::new(), PointAttribute::new(), PointAttribute::new());
    uvs.init(GeometryAttributeType::TexCoord, 2, DataType::Uint8, true, 4);
    uvs.buffer_mut().write(0, &[255, 51].repeat(4));
    positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, 4);
    positions.buffer_mut().write(0, &bytes_of(&SQUARE));
    mesh.add_attribute(positions);
    mesh.add_attribute(uvs);
    SQUARE_INDICES.as_chunks().0.iter().for_each(|face| mesh.add_face(face.map(PointIndex)));
    let (mut encoder, mut options, mut packed) =
        (MeshEncoder::new(), EncoderOptions::new(), EncoderBuffer::new());
    options.set_compression_level(10 - speed);
    options.set_attribute_int(0, "quantization_bits", 14);
    encoder.set_mesh(mesh);
    encoder.encode(&options, &mut packed).unwrap();

    let mut document = Document::triangle();
    let view = document.view(packed.data());
    document.json["accessors"] = json!([
        {"componentType": UNSIGNED_BYTE, "normalized": true, "type": "VEC2", "count": 4},
        {"componentType": FLOAT, "type": "VEC3", "count": 4},
    ]);
    *document.primitive() = json!({"attributes": {"POSITION": 1, "TEXCOORD_0": 0}, "extensions": {
        "KHR_draco_mesh_compression": {"bufferView": view, "attributes": {"POSITION": 0, "TEXCOORD_0": 1}}
    }});
    document
}

#[test]
fn draco_at_every_speed() {
    for speed in [0, 5, 10] {
        let document = draco(speed);
        assert_is_the_square(&document);
        assert_eq!(object(&document.load(), 0).geometry().uv(0), Some([1.0, 0.2]));
    }
}

#[test]
fn damaged_draco_is_refused() {
    let mut document = draco(5);
    assert_survives_damage("a.glb", &document.glb(), 0);
    document.json["bufferViews"][1]["byteLength"] = json!(20);
    document.assert_refused("Draco");
}

/// Adds an accessor whose view falls back on a buffer with no data.
fn add_packed(
    document: &mut Document,
    extension: &str,
    packed: &[u8],
    mut layout: Value,
    shape: (u32, &str),
) -> usize {
    let accessor =
        document.accessor(packed, shape.0, shape.1, layout["count"].as_u64().unwrap() as usize);
    let view = &mut document.json["bufferViews"][accessor];
    layout.as_object_mut().unwrap().append(view.as_object_mut().unwrap());
    *view = json!({"buffer": 1, "byteLength": 48, "extensions": {extension: layout}});
    accessor
}

fn meshopt(extension: &str, version: u8, index_mode: &str) -> Document {
    let workspace = &mut Workspace::default();
    let filtered =
        codec::encode_filter_exp(4, 12, 15, &SQUARE, ExpMode::Separate, workspace).unwrap();
    let vertices = codec::encode_vertex_buffer(
        &filtered,
        4,
        12,
        VertexEncoding::new(version, 2).unwrap(),
        workspace,
    );
    let encode = if index_mode == "TRIANGLES" {
        codec::encode_index_buffer
    } else {
        codec::encode_index_sequence
    };
    let order = encode(&SQUARE_INDICES, IndexEncoding::default(), workspace).unwrap();

    let mut document = Document::triangle();
    let layout =
        json!({"mode": "ATTRIBUTES", "filter": "EXPONENTIAL", "count": 4, "byteStride": 12});
    let positions =
        add_packed(&mut document, extension, &vertices.unwrap(), layout, (FLOAT, "VEC3"));
    let layout = json!({"mode": index_mode, "count": 6, "byteStride": 2});
    let order = add_packed(&mut document, extension, &order, layout, (UNSIGNED_SHORT, "SCALAR"));
    *document.primitive() = json!({"attributes": {"POSITION": positions}, "indices": order});
    document.json["extensionsRequired"] = json!([extension]);
    document
}

#[test]
fn meshopt_in_both_forms() {
    assert_is_the_square(&meshopt("EXT_meshopt_compression", 0, "TRIANGLES"));
    assert_is_the_square(&meshopt("KHR_meshopt_compression", 1, "INDICES"));
}

#[test]
fn damaged_meshopt_is_refused() {
    let good = meshopt("KHR_meshopt_compression", 1, "TRIANGLES");
    assert_survives_damage("a.glb", &good.glb(), 0);
    for (field, value, cause) in [
        ("count", 1_000_000_000, "expands past"),
        ("count", 1_000_000, "cannot hold"),
        ("byteLength", 9, "meshopt"),
    ] {
        let mut document = good.clone();
        document.json["bufferViews"][1]["extensions"]["KHR_meshopt_compression"][field] =
            json!(value);
        document.assert_refused(cause);
    }
}
