use serde_json::json;

use crate::document::*;
use crate::support::*;

#[test]
fn damage_is_named() {
    let cases = [
        ("/asset/version", json!("1.0"), "version \"1.0\""),
        ("/scenes/0/nodes", json!([3]), "no node 3"),
        ("/nodes/0/mesh", json!(1), "no mesh 1"),
        ("/nodes/0/mesh", json!(-1), "invalid glTF JSON"),
        ("/nodes", json!([{"children": [0]}]), "cycle"),
        ("/nodes", json!([{}, {"children": [2]}, {"children": [1]}]), "cycle"),
        ("/nodes", json!([{"children": [1, 2]}, {"children": [2]}, {}]), "child of both"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(8), "no accessor 8"),
        ("/accessors/0/count", json!(u32::MAX), "run past its buffer view"),
        ("/accessors/0/type", json!("VEC2"), "\"VEC2\""),
        ("/accessors/0/componentType", json!(1), "component type 1"),
        (
            "/accessors/0",
            json!({"componentType": FLOAT, "type": "VEC3", "count": 50_000_000}),
            "has no data",
        ),
        ("/bufferViews/0/byteOffset", json!(u32::MAX), "past the end of buffer 0"),
        ("/bufferViews/0/buffer", json!(1), "buffer 1: it has no data"),
    ];
    for (pointer, value, cause) in cases {
        let mut document = Document::triangle();
        *document.json.pointer_mut(pointer).unwrap() = value;
        document.assert_refused(cause);
    }
    assert_refused("old.gltf", r#"{"asset": {"version": "1.0"}, "nodes": {}}"#, "version \"1.0\"");
    assert_refused("other.gltf", "{}", "not a glTF file");
    let glb = Document::triangle().glb();
    assert_survives_damage("a.glb", &glb, glb.len());
}

#[test]
fn an_index_past_the_vertices_is_refused_in_every_mode() {
    for mode in 0..7 {
        let mut document = Document::triangle();
        document.primitive()["indices"] =
            json!(document.accessor(&[0, 1, 2, 0, 1, 77], UNSIGNED_BYTE, "SCALAR", 6));
        document.primitive()["mode"] = json!(mode);
        document.assert_refused("77");
    }
}

#[test]
fn an_unknown_extension_matters_only_when_required() {
    let mut document = Document::triangle();
    document.json["extensionsUsed"] = json!(["VENDOR_bend"]);
    assert_eq!(corners(&document.load(), 0), TRIANGLE);
    document.json["extensionsRequired"] = json!(["VENDOR_bend"]);
    document.assert_refused("VENDOR_bend");
}

#[test]
fn instances_are_counted_before_they_are_made() {
    let mut document = Document::triangle();
    let translations = document.floats(&[[0.0; 3]; 3000]);
    let node = json!({"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": translations}}}});
    document.json["nodes"] = vec![node; 2000].into();
    document.json["scenes"] = json!([]);
    document.assert_refused("6000000 objects are over the limit");
}

#[test]
fn millions_of_empty_nodes_are_refused_unread() {
    let nodes = "{},".repeat(5_000_000);
    let json = format!(r#"{{"asset": {{"version": "2.0"}}, "nodes": [{nodes} {{}}]}}"#);
    assert_refused("a.gltf", json, "the JSON: the data expands past");
}
