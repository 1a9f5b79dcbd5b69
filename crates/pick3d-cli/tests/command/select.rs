use serde_json::{Value, json};

use crate::support::{FRONT, Folder, square, succeeded};

/// A wall from pixel 20 to 80, a tile behind it from 40 to 60, and one before it from 45 to 55.
fn stack() -> Folder {
    let parts = [square("wall", 3.0, 0.0), square("behind", 1.0, -1.0), square("before", 0.5, 1.0)];
    Folder::with("stack.obj", parts.concat())
}

fn taken(folder: &Folder, options: &str) -> Vec<Value> {
    let lines = folder.json(&format!("select stack.obj {FRONT} {options}"));
    assert_eq!(lines.len(), 1);
    lines[0]["objects"].as_array().unwrap().iter().map(|taken| taken["name"].clone()).collect()
}

#[test]
fn touching_enclosed_and_visible_combine() {
    let folder = stack();
    folder.write("outline.txt", "30,30\r\n70,30\r\n70,70\r\n30,70\r\n");
    for area in ["--rect 70,70,30,30", "--circle 50,50,20", "--lasso-file outline.txt"] {
        assert_eq!(taken(&folder, area), ["wall", "behind", "before"], "{area}");
        assert_eq!(taken(&folder, &format!("{area} --enclosed")), ["behind", "before"], "{area}");
        assert_eq!(taken(&folder, &format!("{area} --visible")), ["wall", "before"], "{area}");
        assert_eq!(taken(&folder, &format!("{area} --enclosed --visible")), ["before"], "{area}");
    }
}

#[test]
fn what_is_clipped_is_neither_taken_nor_hides() {
    assert_eq!(taken(&stack(), "--rect -5,-5,100,100 --visible --clip 0,0,-1,-0.5"), ["behind"]);
}

#[test]
fn a_concave_lasso_leaves_out_its_notch() {
    let folder = stack();
    let lasso = "-10,10  30,10 30,70 70,70\t70,10 90,10 90,90 -10,90";
    let output = folder.command(&format!("select stack.obj {FRONT} --lasso")).arg(lasso).output();
    assert_eq!(succeeded(output.unwrap()), "1 object\n  wall (object 0)\n");
}

#[test]
fn primitives_are_listed_only_when_asked_for() {
    let (folder, select) = (stack(), format!("select stack.obj {FRONT} --circle 25,25,2"));
    assert_eq!(folder.json(&select), [json!({"objects": [{"object": 0, "name": "wall"}]})]);
    assert_eq!(
        folder.json(&format!("{select} --primitives")),
        [json!({"objects": [{"object": 0, "name": "wall", "primitives": [1]}]})]
    );
    assert_eq!(
        folder.text(&format!("select stack.obj {FRONT} --rect 0,0,100,30 --primitives")),
        "2 primitives in 1 object\n  wall (object 0): 0-1\n"
    );
    assert_eq!(folder.text(&format!("select stack.obj {FRONT} --rect 0,0,5,5")), "nothing\n");
}

#[test]
fn a_bad_outline_is_wrong_usage_before_the_model_is_looked_for() {
    let folder = Folder::with("long.txt", "1,2\n".repeat(pick3d::Area::MAX_OUTLINE_POINTS + 1));
    let cases = [
        ("", "--rect"),
        ("--rect 1,2,3", "4 numbers"),
        ("--rect 1,2,3,4 --circle 1,2,3", "cannot be used with"),
        ("--circle 1,2,-3", "radius"),
        ("--lasso=", "no points"),
        ("--lasso 1,inf", "point 1"),
        ("--lasso-file -", "no points"),
        ("--lasso-file long.txt", "over the limit"),
    ];
    for (options, mention) in cases {
        let message = folder.refusal(&format!("select absent.obj {options}"), 2);
        assert!(message.contains(mention), "{options}: {message}");
    }
}
