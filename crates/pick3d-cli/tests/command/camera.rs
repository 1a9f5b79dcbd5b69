use serde_json::json;

use crate::support::{Folder, assert_near, gltf_triangle, square};

#[test]
fn a_flat_model_is_framed_at_any_scale() {
    for scale in [1e-20, 1e-6, 1.0, 1e6, 1e20] {
        let folder = Folder::with("flat.obj", square("flat", scale, 3.0 * scale));
        for up in ["0,1,0", "0,0,1", "0,-1,0"] {
            let pick = format!("pick flat.obj --size 100x200 --up {up}");
            assert_eq!(folder.names(&format!("{pick} --at 50,100")), ["flat"], "{scale}, up {up}");
            assert_eq!(folder.names(&format!("{pick} --at 60,100")), ["flat"], "it is not a speck");
            assert!(folder.names(&format!("{pick} --at 1,100")).is_empty(), "it fits");
        }
    }
}

#[test]
fn a_single_point_is_framed_in_the_middle() {
    for vertex in ["0 0 0", "512767 5403708 356", "1e20 0 0"] {
        let folder = Folder::with("dot.obj", format!("o dot\nv {vertex}\np 1\n"));
        assert_eq!(folder.names("pick dot.obj --at 640,360 --radius 1"), ["dot"], "{vertex}");
    }
}

#[test]
fn an_empty_model_is_a_miss() {
    let folder = Folder::with("empty.gltf", r#"{"asset": {"version": "2.0"}, "scenes": [{}]}"#);
    assert!(folder.names("pick empty.gltf --size 20x20 --at 10,10 --image out.png").is_empty());
}

#[test]
fn the_default_planes_cut_nothing_off() {
    let squares =
        [square("close", 1.0, -1e-4), square("distant", 1e6, -1e6), square("behind", 1.0, 5.0)];
    let folder = Folder::with("deep.obj", squares.concat());
    let pick = "pick deep.obj --eye 0,0,0 --target 0,0,-1 --at 650,360 --all";
    assert_eq!(folder.names(pick), ["close", "distant"]);
    assert_eq!(folder.names(&format!("{pick} --ortho 2")), ["behind", "close", "distant"]);
    assert_eq!(folder.names(&format!("{pick} --near 1")), ["distant"]);
    assert_eq!(folder.names(&format!("{pick} --far 1")), ["close"]);
    assert_eq!(folder.names(&format!("{pick} --ortho 2 --near 1 --far inf")), ["distant"]);
    assert_eq!(folder.names(&format!("{pick} --ortho 2 --far -1")), ["behind"]);
    assert!(folder.names(&format!("{pick} --ortho 2 --near 1e9")).is_empty());
}

#[test]
fn an_eye_among_survey_coordinates_keeps_its_precision() {
    let corners = "v 512700 5403700 300\nv 512800 5403700 300\nv 512750 5403800 300\n";
    let folder = Folder::with("site.obj", format!("{corners}f 1 2 3\n"));
    let view = "--eye 512750,5403740,302 --target 512751,5403750,300 --up 0,0,1";
    let hit = &folder.json(&format!("pick site.obj {view} --at 640,360"))[0]["hits"][0];
    assert_near(&hit["position"], [512_751.0, 5_403_750.0, 300.0]);
}

#[test]
fn a_stored_camera_is_used() {
    let hit = &gltf_triangle("lid").json("pick model.gltf --camera 0 --at 640,360")[0]["hits"][0];
    assert_near(&json!([hit["distance"]]), [7.0]);
}
