use tiny_skia::Pixmap;

use crate::support::{FRONT, Folder, gltf_triangle, square};

#[derive(Debug, PartialEq)]
enum Seen {
    Background,
    Plain,
    Tinted,
}

fn draw(folder: &Folder, arguments: &str) -> Pixmap {
    draw_with(folder, "pick", arguments)
}

fn draw_with(folder: &Folder, command: &str, arguments: &str) -> Pixmap {
    folder.text(&format!("{command} {arguments} --image out.png"));
    Pixmap::load_png(folder.path("out.png")).unwrap()
}

fn seen(picture: &Pixmap, x: u32, y: u32) -> Seen {
    let pixel = picture.pixel(x, y).unwrap();
    match (pixel.red(), pixel.blue()) {
        (red, blue) if red / 2 > blue => Seen::Tinted,
        (_, ..=70) => Seen::Background,
        _ => Seen::Plain,
    }
}

#[test]
fn the_hit_object_is_tinted_and_clipped_parts_are_gone() {
    let folder = Folder::with("stack.obj", square("back", 4.5, -0.1) + &square("front", 3.0, 0.0));
    let picture = draw(&folder, &format!("stack.obj {FRONT} --at 50,50 --clip -1,0,0,2"));
    assert_eq!((picture.width(), picture.height()), (100, 100));
    let row = [2, 10, 25, 75].map(|x| seen(&picture, x, 30));
    assert_eq!(row, [Seen::Background, Seen::Plain, Seen::Tinted, Seen::Background]);
    assert!(picture.pixel(50, 36).unwrap().blue() > 240, "the pointer is marked in white");
}

#[test]
fn an_area_is_outlined_and_what_it_took_is_tinted() {
    let folder = Folder::with("one.obj", square("one", 4.0, 0.0));
    for (options, other_half) in [("", Seen::Tinted), ("--primitives", Seen::Plain)] {
        let arguments = format!("one.obj {FRONT} --rect 5,5,30,30 {options}");
        let picture = draw_with(&folder, "select", &arguments);
        assert_eq!([seen(&picture, 40, 40), seen(&picture, 70, 70)], [Seen::Tinted, other_half]);
        assert!(picture.pixel(20, 30).unwrap().blue() > 240, "the outline is white");
    }
}

#[test]
fn a_snap_is_marked_where_it_lands() {
    let folder = Folder::with("one.obj", square("one", 2.0, 0.0));
    let picture = draw_with(&folder, "snap", &format!("one.obj {FRONT} --at 60,40 --radius 30"));
    let corner_of_the_square = picture.pixel(74, 25).unwrap();
    assert!(corner_of_the_square.green() > 220 && corner_of_the_square.red() < 160);
}

#[test]
fn edges_are_antialiased() {
    let folder = Folder::with("one.obj", square("one", 2.05, 0.0));
    let picture = draw(&folder, &format!("one.obj {FRONT} --at -50,0"));
    let [outside, edge, inside] = [28, 29, 30].map(|x| picture.pixel(x, 50).unwrap().green());
    assert!(outside + 30 < edge && edge + 30 < inside, "{outside} {edge} {inside}");
}

#[test]
fn segments_points_and_spheres_are_drawn() {
    let folder = Folder::with("marks.obj", "v -2 2.05 0\nv 2 2.05 0\nv 0.05 -2.05 0\nl 1 2\np 3\n");
    let picture = draw(&folder, &format!("marks.obj {FRONT} --at -50,0"));
    assert_eq!(
        [29, 50, 70].map(|y| seen(&picture, 50, y)),
        [Seen::Plain, Seen::Background, Seen::Plain]
    );
    let spheres = draw(&folder, &format!("marks.obj {FRONT} --at -50,0 --method sphere"));
    assert_eq!(seen(&spheres, 50, 20), Seen::Plain);
}

#[test]
fn a_culled_face_is_not_drawn() {
    let (folder, behind) =
        (gltf_triangle("lid"), "model.gltf --size 40x40 --eye 0,0,-5 --at -50,0");
    assert_eq!(seen(&draw(&folder, behind), 20, 20), Seen::Background);
    assert_eq!(seen(&draw(&folder, &format!("{behind} --two-sided")), 20, 20), Seen::Plain);
}

#[test]
fn far_off_marks_do_no_harm() {
    let picture = draw(&Folder::new(), "--size 16x16 --at 1e300,-1e300 --at 8,8 --radius 1e30");
    assert_eq!(picture.width(), 16);
    for area in ["--rect -1e9,-1e9,1e9,8", "--circle 8,8,9e8", "--circle 8,8,0", "--lasso 8,8"] {
        assert_eq!(
            draw_with(&Folder::new(), "select", &format!("--size 16x16 {area}")).width(),
            16
        );
    }
}

#[test]
fn with_no_subcommand_it_shows_itself_off() {
    let folder = Folder::new();
    let text = folder.text("");
    assert!(text.contains("centre cube (object 0)") && text.contains("pick3d --help"), "{text}");
    let picture = Pixmap::load_png(folder.path("pick3d.png")).unwrap();
    assert_eq!(seen(&picture, 660, 230), Seen::Tinted);
}
