use pick3d::Kind;

use crate::support::*;

const VERTICES: &str = "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n";
const FACE: &str = "element face 1\nproperty list uchar int vertex_indices\n";

fn text(elements: &str, records: &str) -> String {
    format!(
        "ply\nformat ascii 1.0\ncomment é\n{VERTICES}{elements}end_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n{records}"
    )
}

/// One triangle at `x`, among properties and elements that are of no use.
fn binary(is_big_endian: bool, line_end: &str, x: f64) -> Vec<u8> {
    let header = format!(
        "ply\nformat binary_{}_endian 1.0\nelement camera 1\nproperty list uint8 float32 pose\n\
         element vertex 3\nproperty short y\nproperty uchar red\nproperty double x\nproperty float z\n\
         element nothing 9000000000000000000\n\
         element face 1\nproperty uchar flags\nproperty list ushort uint vertex_index\nend_header\n",
        if is_big_endian { "big" } else { "little" }
    );
    let mut fields = vec![vec![b'\n'], vec![0; 40]];
    for [dx, y, _] in TRIANGLE {
        fields.extend([
            (y as i16).to_le_bytes().into(),
            vec![255],
            (x + dx).to_le_bytes().into(),
            vec![0; 4],
        ]);
    }
    fields.extend([vec![7], vec![3, 0], vec![0; 4], vec![1, 0, 0, 0], vec![2, 0, 0, 0]]);
    if is_big_endian {
        fields.iter_mut().for_each(|field| field.reverse());
    }
    [header.replace('\n', line_end).into_bytes(), fields.concat()].concat()
}

#[test]
fn every_saving_of_text_gives_the_same_triangle() {
    for bytes in savings(&text(FACE, "3 0 1 2\n")) {
        let model = loaded("a.PLY", bytes);
        assert_eq!((names(&model), corners(&model, 0)), (vec!["a.PLY"], TRIANGLE.to_vec()));
    }
}

#[test]
fn every_binary_layout_gives_the_same_triangle_to_the_millimetre() {
    let x = 6_000_000.001;
    for is_big_endian in [false, true] {
        for line_end in ["\n", "\r\n", "\r"] {
            let model =
                loaded("a.ply", [binary(is_big_endian, line_end, x), b"\n".into()].concat());
            assert_near(&corners(&model, 0), &TRIANGLE.map(|[dx, y, z]| [x + dx, y, z]), 1e-7);
        }
    }
}

#[test]
fn floats_stay_bit_for_bit() {
    let points: [f32; 12] = std::array::from_fn(|n| 5_403_708.5 + n as f32);
    let header =
        format!("ply\nformat binary_little_endian 1.0\n{VERTICES}element face 0\nend_header\n");
    let model =
        loaded("a.ply", [header.as_bytes(), points.map(f32::to_le_bytes).as_flattened()].concat());
    let geometry = object(&model, 0).geometry();
    assert_eq!(
        (geometry.kind(), geometry.position(3)),
        (Kind::Point, points.last_chunk().copied())
    );
}

#[test]
fn a_failed_reading_does_not_cost_a_survey_its_precision() {
    let mut points: Vec<_> =
        (0..100).map(|n| [500_000.001 + f64::from(n), 6_000_000.002, 7.0]).collect();
    points.push([0.0; 3]);
    let records: String = points.iter().map(|[x, y, z]| format!("{x} {y} {z}\n")).collect();
    let model = loaded(
        "a.ply",
        format!("ply\nformat ascii 1.0\n{}end_header\n{records}", VERTICES.replace('4', "101")),
    );
    assert_near(&corners(&model, 0)[..100], &points[..100], 1e-5);
}

#[test]
fn polygons_strips_and_edges() {
    let edge = "element edge 1\nproperty int vertex1\nproperty int vertex2\nproperty uchar red\n";
    let model =
        loaded("a.ply", text(&(FACE.replace('1', "3") + edge), "3 0 1 2\n0\n4 0 1 3 2\n3 1 255\n"));
    assert_eq!(
        (indices(&model, 0), indices(&model, 1)),
        (vec![0, 1, 2, 0, 1, 3, 0, 3, 2], vec![3, 1])
    );
    assert_eq!(
        [0, 1, 2].map(|triangle| model.face(id(&model, 0), triangle)),
        [Some(0), Some(2), Some(2)]
    );
    let strips = loaded("a.ply", text(&FACE.replace("face", "tristrips"), "8 0 1 2 3 -1 2 1 0"));
    assert_eq!(indices(&strips, 0), [0, 1, 2, 1, 3, 2, 2, 1, 0]);
}

#[test]
fn vertices_carry_uvs() {
    let file = text(&format!("property float s\nproperty float t\n{FACE}"), "3 0 1 2")
        .replace(" 0\n", " 0 0.5 0.25\n");
    assert_eq!(from_above(&loaded("a.ply", file), 0.25, 0.25).unwrap().uv, Some([0.5, 0.25]));
}

#[test]
fn damage_is_refused() {
    let good = text(FACE, "3 0 1 2");
    let cases = [
        ("3 0 1 2", "3 0 1 4", "names vertex 4"),
        ("3 0 1 2", "3 0 1 -2", "not a valid vertex number"),
        ("3 0 1 2", "4000000000 0 1 2", "ends too early"),
        ("1 0 0\n", "1 0\n", "do not match"),
        ("vertex 4", "vertex 2000000000", "more than the file holds"),
        ("float z", "float w", "no z property"),
        ("float z", "quad z", "line 7: unknown property type"),
        ("int vertex_indices", "float corners", "no vertex_indices"),
    ];
    for (from, to, cause) in cases {
        assert_refused("a.ply", good.replace(from, to), cause);
    }
    for file in [good.into_bytes(), binary(true, "\n", 0.0)] {
        assert_survives_damage("a.ply", &file, file.len());
    }
}
