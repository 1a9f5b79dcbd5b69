use glam::DVec3;
use pick3d::Kind;

use crate::support::*;

const VERTICES: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\n";

fn obj(elements: &str) -> pick3d_io::Model {
    loaded("model.obj", format!("{VERTICES}{elements}"))
}

#[test]
fn every_saving_gives_the_same_triangle() {
    for bytes in
        savings("# lid\nmtllib gone.mtl\no Tür\nv 0 0 0\nv 1e0 0 0 1\nv 0 +1. 0 1 0 0\nf 1 2 3\n")
    {
        let model = loaded("A.OBJ", bytes);
        assert_eq!((names(&model), corners(&model, 0)), (vec!["Tür"], TRIANGLE.to_vec()));
        assert!(model.warnings().is_empty());
    }
}

#[test]
fn every_spelling_of_a_face_gives_the_same_triangle() {
    let spellings = [
        "f -4 -3 -2",
        "f 1//1 2//1 3//1",
        "f 1/ 2/ 3/",
        "f 1 \\\r\n2\\\n3",
        "f 1 2 3 # 4",
        "# C:\\1\\\nf 1 2 3",
    ];
    for face in spellings {
        assert_eq!(corners(&obj(face), 0), TRIANGLE, "{face}");
    }
    assert_eq!(corners(&loaded("late.obj", format!("f 1 2 3\n{VERTICES}")), 0), TRIANGLE);
}

#[test]
fn a_group_gives_an_object_for_each_kind() {
    let model = obj(
        "p 4\no empty\no car\nf 1 2 3\ng Bolt #2\nl 1 2 4\nf 2 4 3\ng door\np 1 2\ng Bolt #2\nf 1 2 3\n",
    );
    assert_eq!(names(&model), ["model.obj", "car", "Bolt #2", "Bolt #2", "door"]);
    let summary: Vec<_> = model
        .scene
        .iter()
        .map(|(_, o)| (o.tag(), o.geometry().kind(), o.geometry().primitive_count()))
        .collect();
    let wanted = [
        (0, Kind::Point, 1),
        (1, Kind::Triangle, 1),
        (2, Kind::Segment, 2),
        (3, Kind::Triangle, 2),
        (4, Kind::Point, 2),
    ];
    assert_eq!(summary, wanted);
    assert_eq!(corners(&model, 2), [TRIANGLE[0], TRIANGLE[1], TRIANGLE[1], [1.0, 1.0, 0.0]]);
    assert_eq!(model.parents(id(&model, 4)).collect::<Vec<_>>(), ["car"]);
    assert_eq!(model.parents(id(&model, 1)).count(), 0);
}

#[test]
fn convex_faces_are_fanned_and_keep_their_numbers() {
    let model = obj("f 1 2 3\nf 1 2 4 3\nf 2 4 3\n");
    assert_eq!(indices(&model, 0), [0, 1, 2, 0, 1, 3, 0, 3, 2, 1, 3, 2]);
    let faces: Vec<_> = (0..5).map(|triangle| model.face(id(&model, 0), triangle)).collect();
    assert_eq!(faces, [Some(0), Some(1), Some(1), Some(2), None]);
}

#[test]
fn a_concave_face_is_covered_exactly_from_any_start_in_any_plane() {
    // A U of area 7, with a corner in the middle of its base.
    let outline = [[0, 0], [1, 0], [3, 0], [3, 3], [2, 3], [2, 1], [1, 1], [1, 3], [0, 3]];
    for (facing, is_reversed, start) in (0..54).map(|n| (n % 3, n / 3 % 2 == 1, n / 6)) {
        let mut outline = outline;
        outline.rotate_left(start);
        if is_reversed {
            outline.reverse();
        }
        let vertices = outline.map(|[u, v]| {
            let mut point = [5, u, v];
            point.rotate_right(facing);
            format!("v {} {} {}\n", point[0], point[1], point[2])
        });
        let corners = corners(&loaded("u.obj", vertices.concat() + "f 1 2 3 4 5 6 7 8 9"), 0);
        let area = |&[a, b, c]: &[[f64; 3]; 3]| {
            let [a, b, c] = [a, b, c].map(DVec3::from);
            (b - a).cross(c - a)[facing] / if is_reversed { -2.0 } else { 2.0 }
        };
        let areas: Vec<_> = corners.as_chunks().0.iter().map(area).collect();
        assert!(areas.len() == 7 && areas.iter().all(|&area| area >= 0.0), "{areas:?}");
        assert_eq!(areas.iter().sum::<f64>(), 7.0);
    }
}

#[test]
fn uvs_follow_corners_across_a_seam() {
    let model = obj("vt 0 0\nvt 1 0\nvt 0 1\nvt 0.5\nf 1/1 2/2 3/3\nf 2/-1 4/4/1 3/4\n");
    assert_eq!(from_above(&model, 0.25, 0.5).unwrap().uv, Some([0.25, 0.5]));
    assert_eq!(from_above(&model, 0.75, 0.75).unwrap().uv, Some([0.5, 0.0]));
    assert_warns(&obj("f 1/1 2/2 3/3"), "texture coordinate");
}

#[test]
fn parts_far_apart_each_keep_their_millimetres() {
    let sites = [[500_000.001, 6_000_000.002, 3.0], [-700_000.003, 10.004, 0.0]];
    let triangles = sites.map(|site| {
        TRIANGLE.map(|corner| (DVec3::from(corner) * 0.01 + DVec3::from(site)).to_array())
    });
    let part =
        |triangle: [[f64; 3]; 3]| triangle.map(|[x, y, z]| format!("v {x} {y} {z}\n")).concat();
    let model = loaded(
        "map.obj",
        triangles.map(|triangle| format!("o a\n{}f -3 -2 -1\n", part(triangle))).concat(),
    );
    assert_near(&corners(&model, 0), &triangles[0], 1e-8);
    assert_near(&corners(&model, 1), &triangles[1], 1e-8);
}

#[test]
fn neighbouring_groups_round_a_shared_vertex_alike() {
    let model = loaded(
        "a.obj",
        "v 9000.1 0 0\nv 9001.3 0 0\nv 9000 1.7 0\nv 9003 2 0\nf 2 3 1\ng b\nf 2 4 3",
    );
    assert_eq!(corners(&model, 0)[0], corners(&model, 1)[0]);
}

#[test]
fn bare_vertices_are_a_point_cloud() {
    let model = obj("");
    assert_eq!(object(&model, 0).geometry().kind(), Kind::Point);
    assert_eq!(corners(&model, 0)[..3], TRIANGLE);
}

#[test]
fn what_is_not_finite_loads_and_hides_nothing() {
    let model = obj("v nan -1.#IND00 inf\nf 1 2 5 3\nf 1 2 3");
    assert_eq!(from_above(&model, 0.25, 0.25).unwrap().primitive, Some(2));
}

#[test]
fn what_is_left_out_is_reported() {
    assert_warns(&obj("f 1 2 3\nsurf 0 1 0 1 1 2 3 4\n"), "free-form");
    assert_warns(&obj("f 1 2 3\nzbrush 1\n"), "\"zbrush\" on line 6");
}

#[test]
fn damage_is_named_with_its_line() {
    let cases = [
        ("f 1 2 5", "line 5: there is no vertex 5"),
        ("f 0 1 2", "no vertex 0"),
        ("f 1 2 -5", "no vertex -5"),
        ("f 1 2 99999999999999999999", "not a whole number"),
        ("l 1", "two vertices"),
        ("v 1 2", "three coordinates"),
        ("v 1,5 2,5 0", "decimals with a point"),
        ("V 1 2 3", "not an OBJ statement"),
        ("v 1e300 0 0\nf 1 2 5", "32-bit"),
        ("surf 0 1 0 1 1 2 3 4", "free-form"),
        ("\x1b[2J", "\\u{1b}"),
    ];
    for (line, cause) in cases {
        assert_refused("bad.obj", format!("{VERTICES}{line}"), cause);
    }
    assert_refused("page.obj", "Not Found", "not an OBJ file");
    assert_survives_damage(
        "a.obj",
        format!("{VERTICES}vt 0 0\ng a\nf 1/1 2 -1 3\nl 1 2\np 3").as_bytes(),
        0,
    );
}

#[test]
fn a_concave_face_has_a_limit() {
    let zigzag = (0..50_001).map(|n| format!("v {n} {} 0\n", n % 2 + 1)).collect::<String>();
    let face = (1..=50_002).map(|n| format!(" {n}")).collect::<String>();
    assert_refused("saw.obj", format!("{zigzag}v 0 -9 0\nf{face}"), "limit of 50000");
}
