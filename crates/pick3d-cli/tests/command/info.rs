use serde_json::json;

use crate::support::{Folder, square};

fn mixed() -> Folder {
    Folder::with(
        "mixed.obj",
        square("wall", 2.0, 1.0) + "o wire\nl 1 2 3 4\no dot\nv 0 0 -4\np 5\n",
    )
}

#[test]
fn info_counts_each_kind() {
    let wanted = json!({
        "objects": 3, "triangles": 2, "segments": 3, "points": 1, "cameras": 0,
        "bounds": [[-2.0, -2.0, -4.0], [2.0, 2.0, 1.0]],
    });
    assert_eq!(mixed().json("info mixed.obj"), [wanted]);
}

#[test]
fn the_view_that_info_prints_is_the_default_one() {
    let folder = mixed();
    let text = folder.text("info mixed.obj");
    assert!(text.contains("4 x 4 x 5"), "{text}");
    let view = text.lines().find_map(|line| line.trim().strip_prefix("view")).unwrap();
    let distance = |view: &str| {
        let line = &folder.json(&format!("pick mixed.obj --at 600,400 {view}"))[0];
        line["hits"][0]["distance"].as_f64().unwrap()
    };
    assert!((distance(view) - distance("")).abs() < 1e-3);
}
