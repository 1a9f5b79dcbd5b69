use std::fs::File;

use serde_json::json;

use crate::support::{FRONT, Folder, assert_near, gltf_triangle, square, succeeded};

fn stack() -> Folder {
    Folder::with("stack.obj", square("back", 3.0, -2.0) + &square("front", 1.0, 1.0))
}

#[test]
fn json_has_a_line_for_each_pointer() {
    let lines = stack().json(&format!("pick stack.obj {FRONT} --at 55,55 --at 5,5 --at -3,50"));
    let hit = &lines[0]["hits"][0];
    for (key, value) in [("name", "front"), ("kind", "triangle"), ("side", "front")] {
        assert_eq!(hit[key], value);
    }
    for (key, value) in [("object", 1), ("primitive", 0), ("face", 0)] {
        assert_eq!(hit[key], value);
    }
    assert_near(&hit["position"], [0.5, -0.5, 1.0]);
    assert_near(&hit["normal"], [0.0, 0.0, 1.0]);
    assert_near(&hit["barycentric"], [0.25, 0.5, 0.25]);
    assert_near(&json!([hit["distance"], hit["pixel_distance"]]), [9.0, 0.0]);
    assert_eq!(
        lines[1..],
        [json!({"at": [5.0, 5.0], "hits": []}), json!({"at": [-3.0, 50.0], "hits": []})]
    );
}

#[test]
fn text_is_for_people() {
    let wanted = "\
55,55: front (object 1)
  triangle     0 of face 0 from the front
  position     0.5,-0.5,1
  distance     9
  normal       0,0,1
  barycentric  0.25,0.5,0.25
5,5: nothing
";
    assert_eq!(stack().text(&format!("pick stack.obj {FRONT} --at 55,55 --at 5,5")), wanted);
}

#[test]
fn all_lists_front_to_back() {
    assert_eq!(
        stack().names(&format!("pick stack.obj {FRONT} --at 55,55 --all")),
        ["front", "back"]
    );
}

#[test]
fn clip_planes_add_up() {
    let pick = format!("pick stack.obj {FRONT} --at 55,55 --clip 0,0,-1,0");
    assert_eq!(stack().names(&pick), ["back"]);
    assert!(stack().names(&format!("{pick} --clip -1,0,0,0")).is_empty());
}

#[test]
fn a_radius_reaches_a_line() {
    let folder = Folder::with("wire.obj", "o wire\nv -1 0 0\nv 1 0 0\nl 1 2\n");
    let pick = format!("pick wire.obj {FRONT} --at 50,53");
    assert!(folder.names(&pick).is_empty());
    let hit = &folder.json(&format!("{pick} --radius 3"))[0]["hits"][0];
    assert_eq!(hit["kind"], "segment");
    assert_near(&json!([hit["pixel_distance"]]), [2.5]);
}

#[test]
fn two_sided_shows_a_culled_back() {
    let (folder, pick) = (gltf_triangle("lid"), "pick model.gltf --eye 0,0,-5 --at 640,360");
    assert!(folder.names(pick).is_empty());
    assert_eq!(folder.json(&format!("{pick} --two-sided"))[0]["hits"][0]["side"], "back");
}

#[test]
fn a_sphere_encloses_the_box_unless_given_a_radius() {
    let folder = Folder::with("one.obj", square("one", 1.0, 0.0));
    let pick = format!("pick one.obj {FRONT} --at 50,50 --method sphere");
    let hit = &folder.json(&pick)[0]["hits"][0];
    assert_eq!(
        (&hit["kind"], &hit["name"], hit.get("primitive")),
        (&json!("sphere"), &json!("one"), None)
    );
    assert_near(&hit["position"], [0.0, 0.0, 2.0_f64.sqrt()]);
    let far_out = &folder.json(&format!("{pick} --sphere-radius 50"))[0]["hits"][0];
    assert_near(&far_out["position"], [0.0, 0.0, 50.0]);
}

#[test]
fn a_list_of_pointers_may_be_saved_by_any_editor() {
    let folder = stack();
    let pick = format!("pick stack.obj {FRONT}");
    let wanted = folder.text(&format!("{pick} --at 55,55 --at 5,5"));
    let untidy = "\u{feff}55, 55\r\n\r\n  \r\n5,5.0 ";
    folder.write("utf8.txt", untidy);
    folder.write("utf16.txt", untidy.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(folder.text(&format!("{pick} --at-file utf8.txt")), wanted);
    assert_eq!(folder.text(&format!("{pick} --at-file utf16.txt")), wanted);
    folder.write("sheet.csv", "\"55\";\"55\";\r;;\r5\t5\r");
    assert_eq!(folder.text(&format!("{pick} --at-file sheet.csv")), wanted);
    let list = File::open(folder.path("utf8.txt")).unwrap();
    let piped = folder.command(&format!("{pick} --at-file -")).stdin(list).output().unwrap();
    assert_eq!(succeeded(piped), wanted);
}

#[test]
fn a_sphere_stands_in_for_a_lone_point_but_not_for_what_is_not_drawn() {
    let pick = format!("{FRONT} --at 51,50 --radius 3 --method sphere");
    let dot = Folder::with("dot.obj", "o dot\nv 0 0 0\np 1\n");
    assert_eq!(dot.json(&format!("pick dot.obj {pick}"))[0]["hits"][0]["name"], "dot");

    let folder = crate::support::gltf_triangle("leaf");
    let text = std::fs::read(folder.path("model.gltf")).unwrap();
    let mut gltf: serde_json::Value = serde_json::from_slice(&text).unwrap();
    gltf["nodes"][0]["extensions"] = json!({"KHR_node_visibility": {"visible": false}});
    folder.write("hidden.gltf", gltf.to_string());
    assert_eq!(folder.json(&format!("pick model.gltf {pick}"))[0]["hits"][0]["name"], "leaf");
    assert_eq!(folder.json(&format!("pick hidden.gltf {pick}"))[0]["hits"], json!([]));
}
