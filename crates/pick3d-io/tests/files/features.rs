//! What a glTF says of the parts of an object, and of the objects of a part.

use pick3d::Geometry;
use pick3d_io::Model;
use serde_json::{Value, json};

use crate::document::{Document, FLOAT, UNSIGNED_BYTE, bytes_of};

const UNSIGNED_INT: u32 = 5125;
const NONE: u32 = Geometry::NO_FEATURE;

/// Three points with ids in `_FEATURE_ID_1`.
fn with_ids(bytes: &[u8], component: u32, count: usize, set: Value) -> Document {
    let mut document = Document::triangle();
    let accessor = document.accessor(bytes, component, "SCALAR", count);
    let primitive = document.primitive();
    primitive["mode"] = json!(0);
    primitive["attributes"]["_FEATURE_ID_1"] = json!(accessor);
    primitive["extensions"] = json!({"EXT_mesh_features": {"featureIds": [set, {"attribute": 0}]}});
    document.json["extensionsRequired"] = json!(["EXT_mesh_features"]);
    document
}

fn features(model: &Model) -> Vec<Option<Vec<u32>>> {
    model.scene.iter().map(|(_, it)| it.geometry().features().map(<[u32]>::to_vec)).collect()
}

#[test]
fn the_first_set_is_read_from_any_kind_of_number() {
    let large: Vec<u8> = [16_777_217_u32, 5, 9].iter().flat_map(|it| it.to_le_bytes()).collect();
    for (bytes, component, wanted) in [
        (vec![7, 5, 9], UNSIGNED_BYTE, [7, NONE, 9]),
        (bytes_of(&[40_000.0, 5.0, 8.999]), FLOAT, [40_000, NONE, 9]),
        (large, UNSIGNED_INT, [16_777_217, NONE, 9]),
    ] {
        let set = json!({"attribute": 1, "nullFeatureId": 5});
        assert_eq!(features(&with_ids(&bytes, component, 3, set).load()), [Some(wanted.into())]);
    }
    let implicit = with_ids(&[7, 5, 9], UNSIGNED_BYTE, 3, json!({"featureCount": 3}));
    assert_eq!(features(&implicit.load()), [Some(vec![0, 1, 2])]);
}

#[test]
fn a_primitive_takes_its_first_vertex() {
    let mut document = with_ids(&[7, 5, 9], UNSIGNED_BYTE, 3, json!({"attribute": 1}));
    let indices = document.accessor(&[2, 0, 1, 1, 2, 0], UNSIGNED_BYTE, "SCALAR", 6);
    document.primitive()["indices"] = json!(indices);
    for (mode, wanted) in [(0, vec![9, 7, 5, 5, 9, 7]), (1, vec![9, 5, 9]), (4, vec![9, 5])] {
        document.primitive()["mode"] = json!(mode);
        assert_eq!(features(&document.load()), [Some(wanted)]);
    }
}

#[test]
fn primitives_on_the_same_vertices_keep_their_own_features() {
    let mut document = with_ids(&[7, 5, 9], UNSIGNED_BYTE, 3, json!({"attribute": 1}));
    let plain = json!({"attributes": {"POSITION": 0}, "mode": 0});
    document.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(plain);
    assert_eq!(features(&document.load()), [Some(vec![7, 5, 9]), None]);
}

#[test]
fn features_that_cannot_be_read_are_left_out_with_a_warning() {
    let attribute = json!({"attribute": 1});
    for (document, cause) in [
        (with_ids(&[7, 5], UNSIGNED_BYTE, 2, attribute.clone()), "2 values for 3 vertices"),
        (with_ids(&bytes_of(&[1.0, -3.0, 1.0]), FLOAT, 3, attribute), "-3 is not a feature id"),
        (with_ids(&[7, 5, 9], UNSIGNED_BYTE, 3, json!({"attribute": 2})), "no _FEATURE_ID_2"),
        (with_ids(&[7, 5, 9], UNSIGNED_BYTE, 3, json!({"texture": {"index": 0}})), "texture"),
    ] {
        let model = document.load();
        assert_eq!(features(&model), [None]);
        assert!(model.warnings()[0].contains(cause), "{:?}", model.warnings());
    }
}

#[test]
fn the_objects_of_a_node_can_be_one_thing() {
    let mut document = Document::triangle();
    let (second, shifts) = (document.primitive().clone(), document.floats(&[[0.0; 3], [1.0; 3]]));
    document.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(second);
    let instanced = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": shifts}}});
    document.json["scenes"] = json!([{"nodes": [2]}]);
    document.json["nodes"] = json!([
        {"mesh": 0, "extensions": instanced},
        {"mesh": 0, "name": "door"},
        {"children": [1, 0], "name": "house"},
    ]);
    let mut model = document.load();
    let nodes: Vec<_> = model.nodes().iter().map(|node| (node.name(), node.parent())).collect();
    assert_eq!(nodes, [(None, Some(2)), (Some("door"), Some(2)), (Some("house"), None)]);

    model.share_tags();
    let describe = |(id, object): (_, &pick3d::Object)| {
        (model.node(id).unwrap(), model.instance(id).unwrap(), object.tag())
    };
    let objects: Vec<_> = model.scene.iter().map(describe).collect();
    assert_eq!(objects, [(1, 0, 0), (1, 0, 0), (0, 0, 2), (0, 1, 3), (0, 0, 2), (0, 1, 3)]);
}
