//! `--method wgpu`, `--method gl` and `ids`. A missing driver fails these.

use serde_json::{Value, json};
use tiny_skia::{ColorU8, Pixmap};

use crate::support::{FRONT, Folder, gltf_triangle, square};

const METHODS: [&str; 2] = ["wgpu", "gl"];

/// Checks that both GPU methods print what the ray does, and returns the name hit at each pixel.
#[track_caller]
fn names_by_every_method(folder: &Folder, arguments: &str) -> Vec<Value> {
    let by_ray = folder.json(&format!("pick {arguments}"));
    for method in METHODS {
        assert_eq!(folder.json(&format!("pick {arguments} --method {method}")), by_ray, "{method}");
    }
    by_ray.iter().map(|line| line["hits"][0]["name"].clone()).collect()
}

fn layers() -> Folder {
    Folder::with("layers.obj", square("back", 3.0, -1.0) + &square("front", 1.0, 1.0))
}

#[test]
fn surfaces_and_clip_planes_give_the_rays_answers() {
    let at = format!("layers.obj {FRONT} --at 53,48.2 --at 44,47 --at 70,51 --at 5,5 --at -1,5");
    let whole = json!(["front", "front", "back", null, null]);
    assert_eq!(json!(names_by_every_method(&layers(), &at)), whole);
    let clipped =
        names_by_every_method(&layers(), &format!("{at} --clip 1,0,-1,1 --clip -1,0,0,1"));
    assert_eq!(json!(clipped), json!(["front", "back", null, null, null]));
}

#[test]
fn a_culled_back_is_not_drawn() {
    let behind = "model.gltf --size 100x100 --eye 0,0,-5 --target 0,0,0 --at 50,50";
    let folder = gltf_triangle("leaf");
    assert_eq!(names_by_every_method(&folder, behind), [Value::Null]);
    assert_eq!(names_by_every_method(&folder, &format!("{behind} --two-sided")), ["leaf"]);
}

#[test]
fn marks_on_a_surface_beat_it_and_those_behind_it_do_not() {
    let marks = "o wire\nv -3 0 0\nv 3 0 0\nl -2 -1\no dots\nv 2 0.2 0\nv -2 2 -1\np -2 -1\n";
    let folder = Folder::with("marks.obj", square("wall", 4.0, 0.0) + marks);
    let at = "--radius 3 --at 40,48.5 --at 70.5,49.5 --at 30,30.2 --at 50,60";
    let names = names_by_every_method(&folder, &format!("marks.obj {FRONT} {at}"));
    assert_eq!(names, ["wire", "dots", "wall", "wall"]);
}

#[test]
fn a_mark_shows_on_a_floor_seen_at_a_slant_but_not_through_a_thin_wall() {
    let road = "o road\nv -50 0 -50\nv 50 0 -50\nv 50 0 50\nv -50 0 50\nf -4 -3 -2 -1\n";
    let line = |z| format!("o line\nv -5 0 {z}\nv 5 0 {z}\nl -2 -1\n");
    let folder = Folder::with("road.obj", road.to_owned() + &line(0.0));
    let slant = "road.obj --eye 0,1.7,30 --target 0,0,0 --at 640,360.3 --at 640,359.7";
    assert_eq!(names_by_every_method(&folder, slant), ["line", "line"]);

    folder.write("wall.obj", square("wall", 4.0, 0.0) + &line(-0.01));
    let facing = "wall.obj --eye 0,0,10 --target 0,0,0 --at 600,360";
    assert_eq!(names_by_every_method(&folder, facing), ["wall"]);
}

#[test]
fn a_surface_in_a_clip_plane_is_kept() {
    let folder = Folder::with("floor.obj", "o floor\nv -3 0 -3\nv 3 0 -3\nv 0 0 3\nf 1 2 3\n");
    let at: String = (0..12).map(|row| format!(" --at 640.3,{}", 330 + 5 * row)).collect();
    let view = "floor.obj --eye 1.3,4.1,7.7 --target 0,0,0 --clip 0,1,0,0";
    assert_eq!(names_by_every_method(&folder, &format!("{view}{at}")), ["floor"; 12]);
}

#[test]
fn distant_orthographic_planes_cost_no_precision() {
    let view = format!("layers.obj {FRONT} --near -1e9 --far 1e9 --at 53,48.2");
    assert_eq!(names_by_every_method(&layers(), &view), ["front"]);
}

#[test]
fn a_segment_that_passes_the_eye_is_drawn_where_it_is_seen() {
    let folder = Folder::with("rail.obj", "o rail\nv 0 -1 50\nv 0 -1 -50\nl 1 2\n");
    let view = "--size 100x100 --eye 0,0,0 --target 0,0,-1 --fov 90";
    let at = "--at 50.3,70 --at 50.7,70 --at 50,30";
    let names = names_by_every_method(&folder, &format!("rail.obj {view} {at}"));
    assert_eq!(json!(names), json!(["rail", null, null]));
}

#[test]
fn a_mask_cuts_holes_in_every_wrap_mode() {
    // Three texels, of which the first is clear, over u from -1 to 2.
    let mut mask = Pixmap::new(3, 1).unwrap();
    for (texel, alpha) in mask.pixels_mut().iter_mut().zip([127, 128, 255]) {
        *texel = ColorU8::from_rgba(0, 0, 0, alpha).premultiply();
    }
    let corners = [-4.5_f32, -1.0, 0.0, 4.5, -1.0, 0.0, 0.0, 90.0, 0.0];
    let floats = corners.into_iter().chain([-1.0, 0.0, 2.0, 0.0, 0.5, 0.0]);
    let folder = Folder::with("model.bin", floats.flat_map(f32::to_le_bytes).collect::<Vec<_>>());
    folder.write("mask.png", mask.encode_png().unwrap());
    let at: String = (1..10).map(|column| format!(" --at {column}0,50")).collect();
    for (wrap, expected) in [(10497, ".##.##.##"), (33648, "##..####."), (33071, "....#####")] {
        let gltf = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0, "name": "#"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
            "materials": [{"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"source": 0, "sampler": 0}],
            "samplers": [{"wrapS": wrap}],
            "images": [{"uri": "mask.png"}],
            "accessors": [
                {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
                {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
            ],
            "bufferViews": [{"buffer": 0, "byteLength": 60}],
            "buffers": [{"uri": "model.bin", "byteLength": 60}],
        });
        folder.write("model.gltf", gltf.to_string());
        let names = names_by_every_method(&folder, &format!("model.gltf {FRONT}{at}"));
        let seen: String = names.iter().map(|name| name.as_str().unwrap_or(".")).collect();
        assert_eq!(seen, expected, "wrap mode {wrap}");
    }
}

#[test]
fn ids_writes_each_objects_number_plus_one() {
    let folder = layers();
    // Wide enough for two tiles, whose seam crosses the front square.
    let view = "--size 4100x100 --eye 0,0,10 --target 0,0,0 --ortho 10";
    for method in METHODS {
        let lines =
            folder.json(&format!("ids layers.obj {view} --image ids.png --method {method}"));
        assert_eq!(lines, [json!({"objects": [0, 1]})]);
        let picture = Pixmap::load_png(folder.path("ids.png")).unwrap();
        let count = |red| {
            let color = ColorU8::from_rgba(red, 0, 0, 255).premultiply();
            picture.pixels().iter().filter(|&&pixel| pixel == color).count()
        };
        assert_eq!([0, 1, 2].map(count), [410_000 - 3600, 3600 - 400, 400], "{method}");
    }
}

#[test]
fn all_is_refused_since_a_buffer_holds_only_the_nearest() {
    assert!(Folder::new().refusal("pick --at 1,1 --all --method gl", 2).contains("--all"));
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_adapter_it_names_the_ray() {
    let folder = Folder::new();
    for method in METHODS {
        let mut command = folder.command(&format!("pick --at 1,1 --method {method}"));
        for drivers in ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"] {
            command.env(drivers, folder.path("absent.json"));
        }
        let output = command.output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && message.contains("--method ray"), "{message}");
    }
}
