//! Faces, curves, filled sections and hidden objects.

use serde_json::{Value, json};

use crate::viewer::{FRONT, Viewer, assert_near, is_orange, is_plain, numbers};

/// The part that `pick3d-io` describes in its tests.
fn bracket(options: &str) -> Viewer {
    let part = concat!(env!("CARGO_MANIFEST_DIR"), "/../pick3d-io/tests/parts/bracket.stl");
    let mut viewer = Viewer::start(&format!("{part} --size 600x600 {options}"));
    viewer.next("opened");
    viewer
}

/// Straight down the plate's hole, with 10 pixels to a unit.
const OVER_THE_HOLE: &str =
    "--eye 46.9809,23.9499,101.7064 --target 7.5069,31.0892,10.1049 --ortho 60";

#[test]
fn a_hole_gives_its_diameter_and_its_centre() {
    let mut viewer = bracket(OVER_THE_HOLE);
    viewer.switch("m");
    viewer.send("mousemove 361 301");
    let curve = viewer.until("curve", |curve| !curve.is_null());
    assert_eq!(curve["closed"], true);
    assert_near(&json!([curve["radius"]]), [6.0]);
    viewer.shows("the far side of its rim", [240, 300], |[red, _, blue]| blue > 200 && red < 150);

    viewer.send("mousemove 303 298 click 1 mousemove 361 301 click 1");
    let distance = viewer.until("measurement", |it| !it.is_null())["distance"].as_f64().unwrap();
    assert!((5.9..6.001).contains(&distance), "{distance}");
}

#[test]
fn a_face_is_hovered_and_selected_as_one() {
    let mut viewer = Viewer::new(FRONT);
    assert_eq!(viewer.switch("g")["faces"], true);
    assert_eq!(viewer.hover([425, 325])["feature"], 0);
    viewer.shows("its other triangle", [370, 270], |[red, _, blue]| red > 200 && blue < red - 30);
    viewer.send("click 1");
    let selection = viewer.until("selection", |it| it["objects"] != json!([]));
    assert_eq!(selection["objects"][0]["primitives"], json!([0, 1]));
}

#[test]
fn a_section_is_filled_and_its_face_is_picked() {
    let mut viewer = Viewer::start(
        "--size 600x600 --eye 0,20,0 --target 0,0,0 --up 0,0,-1 --ortho 12 --clip 0,-1,0,1.8",
    );
    viewer.next("opened");
    viewer.shows("the cut face", [300, 300], |[red, green, _]| red > green + 20);
    for (key, at) in [("3", [305, 300]), ("1", [300, 305])] {
        viewer.switch(key);
        let hit = viewer.hover(at);
        assert_eq!((&hit["kind"], &hit["name"]), (&json!("cap"), &json!("centre cube")));
        assert!((numbers::<3>(&hit["position"])[1] - 1.8).abs() < 1e-9);
    }
}

#[test]
fn objects_are_hidden_and_isolated_by_keys_and_in_the_tree() {
    let mut viewer = Viewer::new(FRONT);
    viewer.send("mousemove 205 310 click 1 key h");
    viewer.until("hidden", |hidden| *hidden == json!([0]));
    assert_eq!(viewer.hover([200, 300])["name"], "behind");
    viewer.send("click 1 key shift+h");
    viewer.until("hidden", |hidden| *hidden == json!([0, 2, 3, 4]));
    assert_eq!(viewer.hover([400, 300]), Value::Null);
    viewer.send("key a");
    viewer.until("hidden", |hidden| *hidden == json!([]));

    viewer.switch("t");
    viewer.shows("the third object", [400, 280], is_plain);
    viewer.send("mousemove 690 203 click 1");
    viewer.shows("it selected", [400, 280], is_orange);
    viewer.send("mousemove 642 203 click 1");
    viewer.until("hidden", |hidden| *hidden == json!([2]));
}

#[test]
fn a_standard_view_looks_along_an_axis() {
    let mut viewer = Viewer::new(FRONT);
    for (key, back) in [("5", [1.0, 0.0, 0.0]), ("6", [0.0, 1.0, 0.0]), ("7", [0.0, 0.0, -1.0])] {
        viewer.send(&format!("key {key}"));
        let camera = viewer.next("camera");
        let [eye, target] = ["eye", "target"].map(|it| glam::DVec3::from(numbers(&camera[it])));
        assert_near(&json!((eye - target).normalize().to_array()), back);
    }
}
