//! Files that bend their format, as real tools write them.

use serde_json::json;

use crate::document::*;
use crate::support::*;

const TRIANGLE: &str = "-1 -1 0\n1 -1 0\n0 1 0\n";

fn ply(more_of_vertex: &str, rest_of_header: &str, body: &str) -> String {
    let vertex = "element vertex 3\nproperty float x\nproperty float y\nproperty float z\n";
    format!(
        "ply\nformat ascii 1.0\n{vertex}{more_of_vertex}{rest_of_header}end_header\n{TRIANGLE}{body}"
    )
}

const FACE: &str = "element face 1\nproperty list uchar int vertex_indices\n";

#[test]
fn a_text_ply_loads_what_is_sound() {
    for (file, warning) in [
        (ply("", FACE, "3 0 1 2 255 0 0\n"), "a.ply: ignored values"),
        (ply("", FACE, "3 0 1 2\n3 2 1 0\n"), "more records"),
        (ply("property list uchar int vertex_indices\n", FACE, "3 0 1 2\n"), "a list that"),
        (
            ply("", &format!("{FACE}property list uchar float texcoord\n"), "3 0 1 2\n"),
            "a list that",
        ),
    ] {
        let model = loaded("a.ply", file);
        assert_eq!(indices(&model, 0), [0, 1, 2]);
        assert_warns(&model, warning);
    }
    let renamed = ply("", "element face 1\nproperty list uchar int corners\n", "3 0 1 2\n");
    assert_eq!(indices(&loaded("a.ply", renamed), 0), [0, 1, 2]);
    let edges = ply("", "element edge 1\nproperty int v0\nproperty int v1\n", "2 1\n");
    assert_eq!(indices(&loaded("a.ply", edges), 0), [2, 1]);
}

#[test]
fn an_ambiguous_ply_is_refused() {
    assert_refused("a.ply", ply("", FACE, "3 0 1\n2 1 0\n"), "do not match");
    assert_refused("a.ply", ply("", FACE, "2 1 0\n3 0 1 2\n"), "more records");
    let packed =
        "ply\nformat ascii 1.0\nelement vertex 1\nproperty uint packed_position\nend_header\n7\n";
    assert_refused("a.ply", packed, "Gaussian splats");
}

#[test]
fn binary_records_that_are_too_wide_put_the_coordinates_in_doubt() {
    let header = ply("", "", "").replace("ascii", "binary_little_endian").replace(TRIANGLE, "");
    for last in [0.0, 1.0] {
        let body = bytes_of(&[1.0, 2.0, 3.0, 0.0, 4.0, 5.0, 6.0, 0.0, 7.0, 0.0, 0.0, last]);
        assert_warns(
            &loaded("a.ply", [header.as_bytes(), &body].concat()),
            "coordinates may be wrong",
        );
    }
}

#[test]
fn an_obj_may_have_a_banner_and_short_faces() {
    let model = loaded("a.obj", "$ Made by hand\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2\nf 1 2 3\n");
    assert_eq!((indices(&model, 0).len(), model.face(id(&model, 0), 0)), (3, Some(1)));
    assert_warns(&model, "line 5");
}

#[test]
fn a_text_stl_may_lack_its_last_line() {
    let facet = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\n";
    let model = loaded("a.stl", format!("solid a\n{facet}"));
    assert_eq!(corners(&model, 0).len(), 3);
    assert_warns(&model, "may be cut off");
}

#[test]
fn json_is_read_as_javascript_reads_it() {
    let document = Document::triangle();
    let text = document.gltf(&data_uri(&document.buffer));
    let wanted = corners(&document.load(), 0);
    for (from, to) in [("5126", "5126.0"), ("\"mesh\": 0", "\"mesh\": 7, \"mesh\": 0")] {
        assert!(text.contains(from));
        assert_eq!(corners(&loaded("a.gltf", text.replace(from, to)), 0), wanted);
    }
    assert_refused("a.gltf", text.replace("5126", "5126.5"), "at line");
    assert_refused("a.gltf", r#"{"meshes": {}}"#, "this is glTF 1");
}

#[test]
fn extensions_and_versions_are_honoured_or_named() {
    let mut document = Document::triangle();
    document.json["extensionsRequired"] = json!(["KHR_interactivity", "MSFT_lod", "CESIUM_RTC"]);
    document.json["extensions"] = json!({"CESIUM_RTC": {"center": [1, 2, 3]}});
    assert_warns(&document.load(), "CESIUM_RTC");
    document.json["extensionsRequired"] = json!(["KHR_gaussian_splatting_compression_spz"]);
    document.assert_refused("compression_spz");
    document.json["asset"]["minVersion"] = json!("2.1");
    document.assert_refused("\"2.1\"");
}

#[test]
fn picks_pass_through_all_below_a_node_that_is_not_selectable() {
    let mut document = Document::triangle();
    let locked = json!({"KHR_node_selectability": {"selectable": false}});
    document.json["scenes"][0]["nodes"] = json!([0, 2]);
    document.json["nodes"] = json!([
        {"children": [1], "translation": [0, 0, 1], "extensions": locked}, {"mesh": 0}, {"mesh": 0}
    ]);
    let model = document.load();
    assert_eq!(from_above(&model, 0.1, 0.1).unwrap().object, id(&model, 1));
    assert!(object(&model, 0).is_visible());
}

#[test]
fn signed_positions_keep_their_sign_and_a_spare_vertex_is_dropped() {
    let mut document = Document::triangle();
    let positions = [-1, -1, 0, 1, -1, 0, 0, 1, 0, 9, 9, 9].map(i32::to_le_bytes).concat();
    let accessor = document.accessor(&positions, 5124, "VEC3", 4);
    document.primitive()["attributes"]["POSITION"] = json!(accessor);
    let model = document.load();
    assert_eq!(corners(&model, 0), [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]]);
    assert_warns(&model, "part of a primitive");
}

#[test]
fn a_query_is_no_part_of_a_file_name() {
    let (folder, document) = (tempfile::tempdir().unwrap(), Document::triangle());
    for (file, uri) in [("data.bin", "data.bin?v=2"), ("part #2.bin", "part #2.bin")] {
        std::fs::write(folder.path().join(file), &document.buffer).unwrap();
        std::fs::write(folder.path().join("a.gltf"), document.gltf(uri)).unwrap();
        assert_eq!(corners(&pick3d_io::load(folder.path().join("a.gltf")).unwrap(), 0).len(), 3);
    }
}
