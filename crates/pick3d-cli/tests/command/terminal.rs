use std::process::Stdio;

use crate::support::{Folder, gltf_triangle};

const AWKWARD: &str = "Tür\u{1b}[31m\u{9b}2J\u{7f}\u{202e}\r\nauf";

#[track_caller]
fn assert_inert(text: &str) {
    let is_live =
        |letter: char| letter != '\n' && AWKWARD.contains(letter) && !letter.is_alphanumeric();
    assert!(!text.replace('[', "").contains(is_live), "{text:?}");
}

#[test]
fn names_put_no_control_codes_on_a_terminal() {
    let (folder, pick) = (gltf_triangle(AWKWARD), "pick model.gltf --camera 0 --at 640,360");
    let others = [
        "info model.gltf",
        "select model.gltf --circle 640,360,50",
        "snap model.gltf --at 640,360",
    ];
    for arguments in [pick, &format!("{pick} --json")].into_iter().chain(others) {
        let text = folder.text(arguments);
        assert!(text.contains("Tür\\u001b"), "{text}");
        assert_inert(&text);
    }
    assert_eq!(folder.names(pick), [AWKWARD], "JSON still carries the exact name");
}

#[test]
fn nor_do_errors() {
    let gltf = serde_json::json!({"asset": {"version": "2.0"}, "extensionsRequired": [AWKWARD]});
    let message = Folder::with("model.gltf", gltf.to_string()).refusal("info model.gltf", 1);
    assert!(message.contains("Tür"), "{message}");
    assert_inert(&message);
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    for arguments in [
        "pick --at 640,360",
        "pick --at 640,360 --json",
        "select --rect 0,0,9,9",
        "snap --at 1,1",
        "--help",
        "info",
        "completions bash",
        "",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let folder = Folder::new();
        let output =
            folder.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    for command in ["", "pick", "select", "snap", "info", "completions"] {
        assert!(
            Folder::new().text(&format!("{command} --help")).contains("Examples:"),
            "{command}"
        );
    }
    assert!(Folder::new().text("completions zsh").contains("--at-file"));
}
