//! The camera and the section plane.

use serde_json::json;

use crate::viewer::{FRONT, Viewer, assert_near, is_plain, numbers};

#[test]
fn the_point_under_the_pointer_stays_put_as_the_camera_moves() {
    let mut viewer = Viewer::new("--size 600x600 --eye 0,0,14 --target 0,0,0");
    let point = numbers::<3>(&viewer.hover([400, 320])["position"]);

    viewer.drag(1, &[[400, 320], [430, 330], [460, 350]]);
    assert!(numbers::<3>(&viewer.next("camera")["eye"])[0] < -1.0);
    assert_near(&viewer.hover([400, 320])["position"], point);

    viewer.drag(2, &[[400, 320], [300, 250]]);
    assert_near(&viewer.hover([300, 250])["position"], point);

    let distance = viewer.state["hover"]["hits"][0]["distance"].as_f64().unwrap();
    viewer.send("click 4 click 4");
    let is_nearer = |hover: &serde_json::Value| {
        hover["hits"][0]["distance"].as_f64().is_some_and(|now| now < 0.8 * distance)
    };
    assert_near(&viewer.until("hover", is_nearer)["hits"][0]["position"], point);

    viewer.send("key o");
    viewer.until("camera", |camera| camera["ortho"].is_number());
}

#[test]
fn a_section_is_neither_drawn_nor_picked_and_a_selection_is_framed() {
    let mut viewer = Viewer::new(FRONT);
    viewer.shows("the model", [400, 270], is_plain);
    viewer.send("key x");
    assert_near(&viewer.next("section"), [0.0, -1.0, 0.0, 0.0]);
    viewer.shows("the background", [400, 270], |color| color.iter().all(|&value| value < 80));
    for key in ["3", "1"] {
        viewer.switch(key);
        assert_eq!(viewer.hover([400, 270]), json!(null));
        assert_eq!(viewer.hover([400, 330])["name"], "right");
    }

    viewer.send("click 1 key f");
    assert_near(&viewer.next("camera")["target"], [2.0, 0.0, -1.0]);
    assert_eq!(viewer.hover([150, 450])["name"], "right");
}
