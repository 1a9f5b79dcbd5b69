//! Hovering, clicking, areas and measuring.

use serde_json::{Value, json};

use crate::desktop::eventually;
use crate::viewer::{FRONT, Viewer, assert_near, is_orange, is_plain};

#[test]
fn each_method_finds_what_is_hovered() {
    let mut viewer = Viewer::new(FRONT);
    viewer.shows("the model", [430, 330], is_plain);
    let hit = viewer.hover([425, 325]);
    assert_eq!((&hit["name"], &hit["primitive"]), (&json!("right"), &json!(0)));
    assert_near(&hit["position"], [2.5, -0.5, -1.0]);
    assert_near(&hit["normal"], [0.0, 0.0, 1.0]);
    viewer.shows("the hovered triangle", [430, 290], |[red, _, blue]| red > 200 && blue < red - 30);
    viewer.shows("the rest of its object", [370, 270], |[red, _, blue]| red < 200 && blue > 100);

    for (key, method) in [("3", "wgpu"), ("1", "ray")] {
        assert_eq!(viewer.switch(key)["method"], method);
        let hit = viewer.hover([175, 275]);
        assert_eq!(viewer.state["hover"]["method"], method);
        assert_eq!((&hit["name"], &hit["primitive"]), (&json!("left"), &json!(1)));
        assert_near(&hit["position"], [-2.5, 0.5, 1.0]);
        assert_eq!(viewer.hover([200, 452])["name"], "wire");
        assert_eq!(viewer.hover([302, 151])["name"], "dot");
        assert_eq!(viewer.hover([460, 300]), Value::Null);
    }

    viewer.switch("2");
    let beside = viewer.hover([461, 300]);
    assert_eq!((&beside["name"], &beside["kind"]), (&json!("right"), &json!("sphere")));

    viewer.hover([50, 100]);
    viewer.switch("i");
    viewer.shows("a background of id 0", [50, 300], |color| color == [0; 3]);
    let [left, right] = [[200, 280], [400, 280]].map(|at| viewer.desktop.color_at(at));
    assert!(left != right && left != [0; 3] && right != [0; 3], "{left:?} and {right:?}");
}

#[test]
fn clicks_select_step_behind_and_combine() {
    let mut viewer = Viewer::new(FRONT);
    for wanted in ["left", "behind"] {
        viewer.send("mousemove 205 310 click 1");
        assert_eq!(viewer.selected(), [wanted]);
    }
    viewer.shows("the object in front", [165, 280], is_plain);
    viewer.shows("the hidden one through it", [185, 285], |[red, _, blue]| red > blue);
    viewer.send("click 1");
    assert_eq!(viewer.selected(), ["left"]);
    for (key, [x, y], wanted) in [
        ("shift", [400, 320], ["left", "right"].as_slice()),
        ("ctrl", [300, 450], &["left", "right", "wire"]),
        ("ctrl", [160, 300], &["right", "wire"]),
        ("alt", [300, 450], &["right"]),
    ] {
        viewer.send(&format!("mousemove {x} {y} keydown {key} click 1 keyup {key}"));
        assert_eq!(viewer.selected(), wanted, "{key}");
    }
    viewer.shows("the selected object", [380, 280], is_orange);
    viewer.shows("the one that is not", [180, 280], is_plain);

    viewer.send("key ctrl+c");
    let copied =
        eventually("the clipboard", || viewer.desktop.run("xclip -selection clipboard -o"));
    assert_eq!(copied, r#"{"objects":[{"object":2,"name":"right"}]}"#);

    // Neither the panel nor the toolbar lets a click through to the background.
    viewer.send("mousemove 890 8 click 1 mousemove 305 32 click 1");
    assert_eq!(viewer.next("settings")["tool"], "lasso");
    viewer.switch("3");
    viewer.send("mousemove 300 150 keydown shift click 1 keyup shift");
    assert_eq!(viewer.selected(), ["right", "dot"]);
    viewer.send("mousemove 50 100 click 1");
    assert_eq!(viewer.selected(), [""; 0]);
}

#[test]
fn a_click_may_slip_and_escape_drops_a_drag() {
    let mut viewer = Viewer::new(FRONT);
    for method in ["3", "1"] {
        viewer.switch(method);
        // The release is out of the wire's reach, but within four pixels of the press.
        viewer.drag(1, &[[300, 452], [300, 455]]);
        assert_eq!(viewer.selected(), ["wire"]);
        viewer.send("mousemove 50 100 click 1");
        assert_eq!(viewer.selected(), [""; 0]);
    }

    viewer.switch("r");
    viewer.send("mousemove 120 220 mousedown 1 mousemove 400 380");
    viewer.until("hover", Value::is_null);
    viewer.send("key Escape mouseup 1");
    // Had the rectangle counted, its selection would come first.
    viewer.send("mousemove 300 150 click 1");
    assert_eq!(viewer.selected(), ["dot"]);
}

#[test]
fn rectangles_and_lassos_select_by_their_switches() {
    let mut viewer = Viewer::new(FRONT);
    viewer.switch("r");
    let rectangle = [[120, 220], [400, 380]];
    viewer.drag(1, &rectangle);
    assert_eq!(viewer.selected(), ["left", "right"]);
    assert_eq!(viewer.switch("v")["visible"], false);
    viewer.drag(1, &rectangle);
    assert_eq!(viewer.selected(), ["left", "behind", "right"]);
    assert_eq!(viewer.switch("e")["enclosed"], true);
    viewer.drag(1, &rectangle);
    assert_eq!(viewer.selected(), ["left", "behind"]);

    // An L whose bounding box holds the whole scene.
    viewer.switch("l");
    let lasso = [[330, 120], [480, 120], [480, 480], [120, 480], [120, 420], [330, 420]];
    viewer.drag(1, &lasso);
    assert_eq!(viewer.selected(), ["right", "wire"]);
    viewer.send("keydown shift");
    viewer.drag(1, &[[270, 170], [300, 110], [330, 170]]);
    viewer.send("keyup shift");
    assert_eq!(viewer.selected(), ["right", "wire", "dot"]);

    viewer.send("key p");
    assert_eq!(viewer.selected(), [""; 0]);
    viewer.drag(1, &[[320, 360], [460, 360], [460, 220]]);
    let lower_triangle = json!([{"object": 2, "name": "right", "primitives": [0]}]);
    assert_eq!(viewer.next("selection")["objects"], lower_triangle);
    viewer.shows("the selected triangle", [430, 330], is_orange);
    viewer.shows("the one that is not", [370, 270], is_plain);
}

#[test]
fn a_measurement_runs_between_snapped_points() {
    let mut viewer = Viewer::new(FRONT);
    viewer.switch("m");
    viewer.send("mousemove 246 253 click 1 mousemove 447 303 click 1");
    let measurement = viewer.next("measurement");
    assert_near(&measurement["from"], [-1.0, 1.0, 1.0]);
    assert_near(&measurement["to"], [3.0, 0.0, -1.0]);
    assert_near(&json!([measurement["distance"]]), [21_f64.sqrt()]);
    viewer.send("key Escape");
    assert_eq!(viewer.next("measurement"), Value::Null);
}
