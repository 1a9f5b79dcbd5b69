use crate::support::*;

const FACET: &str = "facet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.0E+00 0 0\nvertex 0 1 0\nendloop\nendfacet\n";

fn binary(comment: &str, declared: u32, triangles: &[[[f32; 3]; 3]]) -> Vec<u8> {
    let mut bytes = format!("{comment:80}").into_bytes();
    bytes.extend(declared.to_le_bytes());
    for triangle in triangles {
        bytes.extend(
            [0.0; 3]
                .iter()
                .chain(triangle.as_flattened())
                .flat_map(|value: &f32| value.to_le_bytes()),
        );
        bytes.extend([0; 2]);
    }
    bytes
}

#[test]
fn every_saving_of_text_gives_the_same_triangle() {
    for bytes in savings(&format!("solid lid\n{FACET}endsolid lid\n")) {
        let model = loaded("a.STL", bytes);
        assert_eq!((names(&model), corners(&model, 0)), (vec!["lid"], TRIANGLE.to_vec()));
        assert_eq!(model.face(id(&model, 0), 0), None);
    }
}

#[test]
fn several_solids_are_one_object_named_after_the_file() {
    let odd = FACET.replace("0 0 1\n", "1.#QNAN x ?\n").to_uppercase();
    let model =
        loaded("parts/both.stl", format!("solid a\n{FACET}endsolid\nSOLID b\n{odd}ENDSOLID b"));
    assert_eq!((names(&model), corners(&model, 0)), (vec!["both.stl"], TRIANGLE.repeat(2)));
}

#[test]
fn text_is_recentred() {
    let facet = FACET.replace(" 0\n", " 6000000.001\n");
    let wanted = TRIANGLE.map(|[x, y, _]| [x, y, 6_000_000.001]);
    assert_near(&corners(&loaded("a.stl", format!("solid\n{facet}endsolid")), 0), &wanted, 1e-7);
}

#[test]
fn binary_stays_bit_for_bit_whatever_its_header_says() {
    let triangle = [[500_000.1, 0.1, 0.0], [500_001.2, 0.2, 0.0], [500_000.3, 1.3, 0.0]];
    for (comment, declared, trailer) in
        [("solid a", 1, ""), ("solid\n", 1, "end"), ("ply\n", 1, ""), ("", 0, "")]
    {
        let model =
            loaded("a.stl", [binary(comment, declared, &[triangle]), trailer.into()].concat());
        assert_eq!(object(&model, 0).geometry().position(1), Some(triangle[1]));
        assert_eq!(corners(&model, 0), triangle.map(|corner| corner.map(f64::from)));
        assert_eq!(model.warnings().len(), usize::from(!trailer.is_empty()));
    }
}

#[test]
fn damage_is_refused() {
    let one = [[[1.0; 3]; 3]];
    assert_refused("a.stl", binary("solid", 2, &one), "declares 2 triangles, but the file holds 1");
    assert_refused("a.stl", binary("", u32::MAX, &one), "declares 4294967295");
    assert_refused(
        "a.stl",
        format!("solid\n{}endsolid", FACET.replace("vertex 0 1 0\n", "")),
        "line 6: expected vertex",
    );
    assert_survives_damage("a.stl", &binary("solid", 1, &one), 134);
    let text = format!("solid\n{FACET}endsolid");
    assert_survives_damage("a.stl", text.as_bytes(), text.len());
}
