//! Curves, features, opaque points, proximity and sections.

use serde_json::{Value, json};

use crate::support::{FRONT, Folder, assert_near, square};

/// A square from -2 to 2, which is from pixel 30 to 70.
fn folder() -> Folder {
    Folder::with("one.obj", square("one", 2.0, 0.0))
}

#[test]
fn a_snap_to_curves_finds_the_centre_of_a_rim() {
    let corner = |step: u32| (f64::from(step) * std::f64::consts::TAU / 32.0).sin_cos();
    let vertices: String =
        (0..32).map(corner).map(|(y, x)| format!("v {} {} 0\n", 3.0 * x, 3.0 * y)).collect();
    let face: String = (1..=32).map(|vertex| format!(" {vertex}")).collect();
    let folder = Folder::with("disc.obj", format!("{vertices}f{face}\n"));
    let snap =
        |options| folder.json(&format!("snap disc.obj {FRONT} {options}"))[0]["snap"].clone();

    assert_eq!(snap("--at 80,50")["to"], "vertex");
    assert_eq!(snap("--at 80,50 --curves")["to"], "edge");
    let centre = snap("--at 53,52 --curves");
    assert_eq!((&centre["to"], &centre["curve"]["closed"]), (&json!("centre"), &json!(true)));
    assert_near(&centre["position"], [0.0; 3]);
    assert_near(&json!([centre["curve"]["radius"]]), [3.0]);
}

#[test]
fn a_perpendicular_is_dropped_from_a_point() {
    let lines =
        folder().json(&format!("snap one.obj {FRONT} --at 61,31 --radius 4 --curves --from 1,0,0"));
    assert_eq!(lines[0]["snap"]["to"], "perpendicular");
    assert_near(&lines[0]["snap"]["position"], [1.0, 2.0, 0.0]);
}

#[test]
fn the_nearest_point_is_within_its_limit() {
    let lines = folder().json("nearest one.obj --point 5,0,4 --point 9,0,0 --within 6");
    assert_near(&lines[0]["nearest"]["position"], [2.0, 0.0, 0.0]);
    assert_eq!(
        (&lines[0]["nearest"]["distance"], &lines[1]["nearest"]),
        (&json!(5.0), &Value::Null)
    );
}

#[test]
fn a_section_gives_one_chained_outline() {
    let outlines = folder().json("section one.obj --plane 0,2,0,-2")[0]["outlines"].clone();
    assert_eq!(outlines.as_array().unwrap().len(), 1);
    assert_eq!(outlines[0]["closed"], false);
    assert_near(&json!([outlines[0]["length"]]), [4.0]);
}

#[test]
fn a_sphere_or_a_box_selects_what_it_touches() {
    let count = |volume| {
        folder().json(&format!("select one.obj {volume}"))[0]["objects"].as_array().unwrap().len()
    };
    let volumes =
        ["--sphere 0,0,1,1.1", "--sphere 0,0,1,0.9", "--box 1,1,-1,3,3,1", "--box 3,3,-1,4,4,1"];
    assert_eq!(volumes.map(count), [1, 0, 1, 0]);
}

#[test]
fn opaque_points_hide_the_points_behind_them() {
    let folder = Folder::with("two.obj", "v 0 0 5\nv 0.2 0 0\np 1 2\n");
    let vertex = |options| {
        let arguments = format!("snap two.obj {FRONT} --at 53,50 --point-size 10 {options}");
        folder.json(&arguments)[0]["snap"]["vertex"].clone()
    };
    assert_eq!([vertex(""), vertex("--opaque-points")], [1, 0]);
}

#[test]
fn bad_numbers_are_refused_by_name() {
    for (arguments, cause) in [
        ("section one.obj --plane 0,0,0,1", "cannot all be 0"),
        ("select one.obj --sphere 0,0,0,-1", "radius"),
        ("nearest one.obj --point 0,0", "--point"),
    ] {
        let message = folder().refusal(arguments, 2);
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}
