use serde_json::{Value, json};

use crate::support::{FRONT, Folder, assert_near, square};

/// The snap on a square from pixel 30 to 70.
fn snap(options: &str) -> Value {
    let folder = Folder::with("one.obj", square("one", 2.0, 0.0));
    folder.json(&format!("snap one.obj {FRONT} {options}"))[0]["snap"].clone()
}

#[test]
fn the_first_kind_in_reach_wins() {
    let cases = [
        ("--at 64,36", "vertex", [2.0, 2.0, 0.0]),
        ("--at 52,33", "midpoint", [0.0, 2.0, 0.0]),
        ("--at 60,32 --radius 5", "edge", [1.0, 2.0, 0.0]),
        ("--at 55,46", "face", [0.5, 0.4, 0.0]),
        ("--at 68,31 --to face,edge", "edge", [1.8, 2.0, 0.0]),
    ];
    for (options, kind, position) in cases {
        let snap = snap(options);
        assert_eq!((&snap["to"], &snap["name"]), (&json!(kind), &json!("one")), "{options}");
        assert_near(&snap["position"], position);
    }
}

#[test]
fn a_miss_is_null() {
    for options in ["--at 95,95", "--at 50,50 --to vertex", "--at 68,32 --clip -1,0,0,0"] {
        assert_eq!(snap(options), Value::Null, "{options}");
    }
}

#[test]
fn the_crease_angle_is_in_degrees() {
    // A roof whose halves meet at about 22.6 degrees.
    let roof = "v -5 -5 0\nv 0 -5 1\nv 0 5 1\nv -5 5 0\nv 5 -5 0\nv 5 5 0\nf 1 2 3 4\nf 2 5 6 3\n";
    let folder = Folder::with("roof.obj", roof);
    let to = |angle| {
        let arguments = format!("snap roof.obj {FRONT} --at 52,25 --crease-angle {angle}");
        folder.json(&arguments)[0]["snap"]["to"].clone()
    };
    assert_eq!([to(22), to(23)], ["edge", "face"]);
}

#[test]
fn text_names_the_kind_and_the_place() {
    let folder = Folder::with("one.obj", square("one", 2.0, 0.0));
    let text = folder.text(&format!("snap one.obj {FRONT} --at 67,34 --at 5,5"));
    assert!(text.starts_with("67,34: vertex of one (object 0)\n  position     2,2,0\n"), "{text}");
    assert!(text.ends_with("5,5: nothing\n"), "{text}");
}

#[test]
fn a_bad_kind_or_angle_is_wrong_usage() {
    assert!(Folder::new().refusal("snap --at 1,1 --to corner", 2).contains("midpoint"));
    assert!(Folder::new().refusal("snap --at 1,1 --crease-angle 181", 2).contains("180"));
}
