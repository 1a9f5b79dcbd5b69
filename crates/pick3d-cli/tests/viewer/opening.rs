//! Files, good and bad, and having no display.

use std::process::Command;

use crate::viewer::{FRONT, Viewer};

fn drop_file(viewer: &Viewer, name: &str, contents: &str) {
    let path = viewer.folder.path().join(name);
    std::fs::write(&path, contents).unwrap();
    viewer.desktop.drop_file(&path, viewer.window);
}

#[test]
fn a_bad_file_leaves_the_model_open_and_a_good_one_replaces_it() {
    let mut viewer = Viewer::new(FRONT);
    viewer.send("mousemove 400 320 click 1");
    assert_eq!(viewer.selected(), ["right"]);

    drop_file(&viewer, "bad.obj", "v 0 0 0\nf 1 2 3\n");
    assert!(viewer.next("error").as_str().unwrap().contains("bad.obj"));
    viewer.send("mousemove 200 320 keydown shift click 1 keyup shift");
    assert_eq!(viewer.selected(), ["left", "right"]);

    drop_file(&viewer, "lid.obj", "o lid\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
    assert!(viewer.next("opened").as_str().unwrap().ends_with("lid.obj"));
    assert_eq!(viewer.selected(), [""; 0]);
    assert_eq!(viewer.hover([300, 300])["name"], "lid");

    drop_file(&viewer, "empty.obj", "# nothing\n");
    viewer.next("opened");
    assert!(viewer.hover([310, 300]).is_null());
}

#[test]
fn a_missing_file_leaves_a_window_to_drop_one_on() {
    let mut viewer = Viewer::start("missing.glb --size 600x600");
    assert!(viewer.next("error").as_str().unwrap().contains("missing.glb"));
    drop_file(&viewer, "dot.obj", "o dot\nv 1 2 3\np 1\n");
    viewer.next("opened");
    assert_eq!(viewer.hover([300, 300])["name"], "dot");
}

fn refusal_without_a_display(arguments: &[&str]) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pick3d"));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    let output = command.args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn with_no_display_it_names_the_alternative() {
    let (status, message) = refusal_without_a_display(&["view"]);
    assert_eq!(status, Some(1));
    assert!(message.contains("no display") && message.contains("pick3d pick --image"), "{message}");
}

#[test]
fn a_near_plane_is_refused_rather_than_ignored() {
    let (status, message) = refusal_without_a_display(&["view", "--near", "1"]);
    assert_eq!(status, Some(2));
    assert!(message.contains("--clip"), "{message}");
}
