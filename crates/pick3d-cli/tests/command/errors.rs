use crate::support::{Folder, gltf_triangle};

#[test]
fn a_bad_value_is_wrong_usage_and_names_its_option() {
    let cases = [
        ("--at nan,3", "--at"),
        ("--at 1,2,3", "2 numbers"),
        ("--size 0x10", "--size"),
        ("--size 100", "--size"),
        ("--size 90000x90000 --image big.png", "--size"),
        ("--eye 1,2,3 --target 1,2,3", "--eye and --target"),
        ("--eye 0,5,0 --target 0,0,0", "--up"),
        ("--eye inf,0,0", "--eye"),
        ("--up 0,0,0", "--up"),
        ("--fov 0", "--fov"),
        ("--fov 180", "--fov"),
        ("--fov 30 --ortho 2", "--ortho"),
        ("--ortho -1", "--ortho"),
        ("--near 0", "--near"),
        ("--near 5 --far 5", "--near"),
        ("--far -1", "--far"),
        ("--far nan", "--far"),
        ("--radius -1", "--radius"),
        ("--clip 0,0,0,1", "--clip"),
        ("--sphere-radius 1", "--method sphere"),
        ("--camera 0 --fov 30", "--camera"),
        ("--image out.jpg", "PNG"),
    ];
    for (options, mention) in cases {
        // The mistake is found before the file is looked for.
        let message = Folder::new().refusal(&format!("pick absent.obj --at 1,1 {options}"), 2);
        assert!(message.contains(mention), "{options}: {message}");
    }
}

#[test]
fn a_pick_needs_a_pointer() {
    assert!(Folder::new().refusal("pick", 2).contains("--at"));
}

#[test]
fn a_bad_line_of_pointers_is_numbered() {
    let message = Folder::with("list.txt", "1,2\n\n3,5;4\n").refusal("pick --at-file list.txt", 2);
    assert!(message.contains("list.txt, line 3"), "{message}");
}

#[test]
fn a_missing_camera_names_those_there_are() {
    let message = gltf_triangle("lid").refusal("pick model.gltf --camera 1 --at 1,1", 2);
    assert!(message.contains("model.gltf has only camera 0"), "{message}");
}

#[test]
fn a_file_that_cannot_be_used_is_named_once() {
    let folder = Folder::with("broken.obj", "v 0 0 0\nf 1 2 3\n");
    let cases = [
        ("info absent.obj", "absent.obj"),
        ("info broken.obj", "broken.obj"),
        ("pick --at-file absent.txt", "absent.txt"),
        ("pick --at 1,1 --size 8x8 --image nowhere/out.png", "nowhere/out.png"),
    ];
    for (arguments, file) in cases {
        let message = folder.refusal(arguments, 1);
        assert_eq!(message.matches(file).count(), 1, "{message}");
    }
}

#[cfg(unix)]
#[test]
fn an_endless_list_of_pointers_is_refused() {
    assert!(Folder::new().refusal("pick --at-file /dev/zero", 2).contains("over the limit"));
}

#[test]
fn a_panic_in_a_decoder_shows_only_as_an_error() {
    let file = include_bytes!("../../../pick3d-io/tests/findings/decoder-panic.laz");
    let message = Folder::with("scan.laz", file).refusal("info scan.laz", 1);
    assert_eq!(message, "error: scan.laz: the compressed points: the data is damaged\n");
}
