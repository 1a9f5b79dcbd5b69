use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use glam::{DMat4, Mat4, Vec3};
use pick3d::{Cull, Kind};
use serde_json::json;

use crate::document::*;
use crate::support::*;

fn shifted([dx, dy, dz]: [f64; 3]) -> [[f64; 3]; 3] {
    TRIANGLE.map(|[x, y, z]| [x + dx, y + dy, z + dz])
}

#[test]
fn every_saving_gives_the_same_triangle() {
    let document = Document::triangle();
    let mut files = savings(&document.gltf(&data_uri(&document.buffer)));
    files.extend([document.glb(), [document.glb(), b"trailer".into()].concat()]);
    files.push(
        document
            .gltf(&data_uri(&document.buffer).replace("AAAA", "A%41\\nAA").replace("\\n", "\n"))
            .into(),
    );
    for bytes in files {
        let model = loaded("a.GLTF", bytes);
        assert_eq!((names(&model), corners(&model, 0)), (vec!["a.GLTF"], TRIANGLE.to_vec()));
    }
}

#[test]
fn all_seven_modes() {
    let modes: [(Kind, &[u32]); 7] = [
        (Kind::Point, &[5, 4, 3, 2, 1, 0]),
        (Kind::Segment, &[5, 4, 3, 2, 1, 0]),
        (Kind::Segment, &[5, 4, 4, 3, 3, 2, 2, 1, 1, 0, 0, 5]),
        (Kind::Segment, &[5, 4, 4, 3, 3, 2, 2, 1, 1, 0]),
        (Kind::Triangle, &[5, 4, 3, 2, 1, 0]),
        (Kind::Triangle, &[5, 4, 3, 4, 2, 3, 3, 2, 1, 2, 0, 1]),
        (Kind::Triangle, &[4, 3, 5, 3, 2, 5, 2, 1, 5, 1, 0, 5]),
    ];
    for (mode, (kind, wanted)) in modes.into_iter().enumerate() {
        let mut document = Document::triangle();
        let positions = document.floats(&[0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|x| [x, 0.0, 0.0]));
        let order = document.accessor(&[5, 4, 3, 2, 1, 0], UNSIGNED_BYTE, "SCALAR", 6);
        *document.primitive() =
            json!({"attributes": {"POSITION": positions}, "indices": order, "mode": mode});
        let model = document.load();
        assert_eq!(object(&model, 0).geometry().kind(), kind);
        assert_eq!(
            corners(&model, 0).iter().map(|corner| corner[0] as u32).collect::<Vec<_>>(),
            wanted
        );
    }
}

#[test]
fn interleaved_quantized_and_sparse_accessors() {
    let mut document = Document::triangle();
    let records = [[9, 0, 0, 0], [9, i16::MAX, 0, 0], [9, 5, 5, 5]]
        .map(|record| record.map(i16::to_le_bytes));
    let positions = document.accessor(records.as_flattened().as_flattened(), SHORT, "VEC3", 3);
    let (places, values) = (document.view(&[2]), document.view(&[0, 0, 0, 0x80, 0, 0]));
    document.json["bufferViews"][1]["byteStride"] = json!(8);
    let accessor = &mut document.json["accessors"][positions];
    accessor["byteOffset"] = json!(2);
    accessor["sparse"] = json!({
        "count": 1, "indices": {"bufferView": places, "componentType": UNSIGNED_BYTE}, "values": {"bufferView": values}
    });
    document.primitive()["attributes"]["POSITION"] = json!(positions);
    assert_eq!(corners(&document.load(), 0), [[0.0; 3], [32767.0, 0.0, 0.0], [0.0, -32768.0, 0.0]]);
    document.json["accessors"][positions]["normalized"] = json!(true);
    assert_eq!(corners(&document.load(), 0), [[0.0; 3], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]]);
    document.json["accessors"][positions]["bufferView"] = json!(null);
    assert_eq!(corners(&document.load(), 0), [[0.0; 3], [0.0; 3], [0.0, -1.0, 0.0]]);
}

#[test]
fn the_default_scene_is_walked_depth_first_in_f64() {
    let mut document = Document::triangle();
    document.json["meshes"][0]["name"] = json!("mesh");
    document.json["scene"] = json!(1);
    document.json["scenes"] = json!([{"nodes": [4]}, {"nodes": [2, 0]}]);
    document.json["nodes"] = json!([
        {"mesh": 0, "matrix": DMat4::from_translation([0.0, 0.0, 3.0].into()).to_cols_array()},
        {"name": "arm", "children": [3], "rotation": [0, 0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]},
        {"name": "site", "children": [1], "translation": [500_000.001, 6_000_000.002, 0]},
        {"name": "hand", "mesh": 0, "scale": [2, 3, 1]},
        {"name": "elsewhere", "mesh": 0},
    ]);
    let model = document.load();
    assert_eq!(names(&model), ["hand", "mesh"]);
    assert_eq!(model.parents(id(&model, 0)).collect::<Vec<_>>(), ["arm", "site"]);
    let hand = [[0.0, 0.0], [0.0, 2.0], [-3.0, 0.0]]
        .map(|[x, y]| [500_000.001 + x, 6_000_000.002 + y, 0.0]);
    assert_near(&corners(&model, 0), &hand, 1e-8);
    assert_eq!(corners(&model, 1), shifted([0.0, 0.0, 3.0]));
    assert_eq!(object(&model, 0).geometry().id(), object(&model, 1).geometry().id());
}

#[test]
fn a_deep_chain_loads_and_hands_down_its_visibility() {
    const DEPTH: usize = 50_000;
    let mut document = Document::triangle();
    document.json["nodes"] =
        (1..=DEPTH).map(|child| json!({"name": "link", "children": [child]})).collect();
    document.json["nodes"][0]["extensions"] = json!({"KHR_node_visibility": {"visible": false}});
    document.push("nodes", json!({"mesh": 0}));
    let model = document.load();
    assert_eq!(model.parents(id(&model, 0)).count(), DEPTH);
    assert!(from_above(&model, 0.25, 0.25).is_none());
}

#[test]
fn instances_are_numbered_within_primitives() {
    let mut document = Document::triangle();
    let translations = document.floats(&[[1.0, 0.0, 0.0], [2.0, 0.0, 0.0]]);
    let rotations = document.accessor(&[0, 0, 0, 127, 0, 0, 127, 0], BYTE, "VEC4", 2);
    document.json["accessors"][rotations]["normalized"] = json!(true);
    document.json["meshes"][0]["primitives"] =
        [4, 0].map(|mode| json!({"attributes": {"POSITION": 0}, "mode": mode})).into();
    document.json["nodes"][0] = json!({"mesh": 0, "scale": [10, 1, 1], "extensions": {
        "EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": translations, "ROTATION": rotations}}
    }});
    let model = document.load();
    let kinds: Vec<_> = model.scene.iter().map(|(_, object)| object.geometry().kind()).collect();
    assert_eq!(kinds, [Kind::Triangle, Kind::Triangle, Kind::Point, Kind::Point]);
    assert_eq!(corners(&model, 1), [[20.0, 0.0, 0.0], [10.0, 0.0, 0.0], [20.0, -1.0, 0.0]]);
    assert_eq!(object(&model, 0).geometry().id(), object(&model, 1).geometry().id());
}

#[test]
fn a_nodes_weights_override_its_meshs() {
    let mut document = Document::triangle();
    let targets = [[4.0, 0.0, 0.0], [0.0, 0.0, 8.0]]
        .map(|shift| json!({"POSITION": document.floats(&[shift; 3])}));
    document.primitive()["targets"] = json!(targets);
    document.json["meshes"][0]["weights"] = json!([0.5, 0.25]);
    document.json["nodes"] =
        json!([{"mesh": 0}, {"mesh": 0, "weights": [0, 1]}, {"mesh": 0, "weights": [0, 0]}]);
    document.json["scenes"] = json!([]);
    let model = document.load();
    assert_eq!(
        [0, 1, 2].map(|n| corners(&model, n)),
        [[2.0, 0.0, 2.0], [0.0, 0.0, 8.0], [0.0; 3]].map(shifted)
    );
}

/// Each vertex hangs on both joints alike, through two sets of attributes.
fn skinned() -> Document {
    let mut document = Document::triangle();
    let weights = document.floats(&[[0.0, 0.49, 0.0, 0.0]; 3]);
    for set in 0..2 {
        let joints = document.accessor(&[99, set, 0, 0].repeat(3), UNSIGNED_BYTE, "VEC4", 3);
        document.primitive()["attributes"][format!("JOINTS_{set}")] = json!(joints);
        document.primitive()["attributes"][format!("WEIGHTS_{set}")] = json!(weights);
    }
    let binds = document.floats(
        &[Mat4::IDENTITY, Mat4::from_translation(Vec3::Z * -2.0)].map(|m| m.to_cols_array()),
    );
    document.json["skins"] = json!([{"joints": [2, 3], "inverseBindMatrices": binds}]);
    document.json["nodes"] = json!([{"children": [1, 2, 3]}, {"mesh": 0, "skin": 0, "translation": [7, 7, 7]}, {}, {"translation": [0, 0, 8]}]);
    document
}

#[test]
fn a_skin_follows_its_joints_and_not_its_node() {
    let mut document = skinned();
    document.json["nodes"][0]["translation"] = json!([6_000_000.001, 0, 0]);
    assert_near(&corners(&document.load(), 0), &shifted([6_000_000.001, 0.0, 3.0]), 1e-7);
    document.json["skins"][0]["joints"] = json!([2]);
    document.assert_refused("no joint 1");
}

#[test]
fn a_mirrored_skin_keeps_its_front() {
    let mut document = skinned();
    document.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
    let hit = from_above(&document.load(), -0.25, 0.25).unwrap();
    assert_near(&[hit.position, hit.normal.unwrap()], &[[-0.25, 0.25, 3.0], [0.0, 0.0, 1.0]], 1e-7);
}

#[test]
fn materials_give_sides_and_colours() {
    let mut document = Document::triangle();
    assert_eq!(object(&document.load(), 0).cull(), Cull::Back);
    document.json["materials"] =
        json!([{"doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 0]}}]);
    document.json["extensionsRequired"] = json!(["KHR_materials_unlit"]);
    document.primitive()["material"] = json!(0);
    document.primitive()["attributes"]["TEXCOORD_0"] =
        json!(document.floats(&[[0.0, 0.0], [2.0, 0.0], [0.0, 4.0]]));
    let model = document.load();
    assert_eq!(
        (object(&model, 0).cull(), model.color(id(&model, 0))),
        (Cull::None, Some([1.0, 0.5, 0.0]))
    );
    assert_eq!(from_above(&model, 0.25, 0.25).unwrap().uv, Some([0.5, 1.0]));
}

#[test]
fn cameras_come_in_file_order_without_scale() {
    let mut document = Document::triangle();
    document.json["cameras"] = json!([
        {"name": "eye", "perspective": {"yfov": FRAC_PI_2, "znear": 1, "zfar": 9}},
        {"perspective": {"yfov": FRAC_PI_2, "znear": 1}},
        {"orthographic": {"xmag": 9, "ymag": 2, "znear": 1, "zfar": 5}},
    ]);
    for camera in [2, 1, 0] {
        let rotation = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];
        let node = json!({"name": "rig", "camera": camera, "translation": [3, 0, 0], "rotation": rotation, "scale": [2, 3, 4]});
        document.push("nodes", node);
    }
    let model = document.load();
    assert_eq!(
        model.cameras().iter().map(|camera| camera.name().unwrap()).collect::<Vec<_>>(),
        ["eye", "rig", "rig"]
    );
    let project = |camera: &pick3d_io::Camera| {
        let [projection, view] = [camera.clip_from_view(2.0), camera.view_from_world()]
            .map(|m| DMat4::from_cols_array_2d(&m));
        (projection * view).project_point3([-1.0, 1.0, -4.0].into()).to_array()
    };
    let projected: Vec<_> = model.cameras().iter().map(project).collect();
    assert_near(&projected, &[[0.5, 0.25, 0.6875], [0.5, 0.25, 0.5], [1.0, 0.5, 0.5]], 1e-12);
}
