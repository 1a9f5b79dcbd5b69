//! Sections, where a plane meets vertices, faces or other planes.

use pick3d::{Clip, Filter, Object, Scene};

use crate::support::*;

fn outlines(scene: &Scene, plane: [f64; 4], filter: Filter) -> Vec<(bool, f64)> {
    let all = scene.section(plane, &filter).unwrap();
    all.iter().map(|it| (it.closed, (it.length * 1e4).round() / 1e4)).collect()
}

fn corners_of(object: &Object, shift: [f32; 3]) -> Vec<[f32; 3]> {
    let geometry = object.geometry();
    let vertices = (0..geometry.primitive_count() as u32).flat_map(|it| geometry.vertices_of(it));
    vertices
        .map(|it| std::array::from_fn(|axis| geometry.position(it).unwrap()[axis] + shift[axis]))
        .collect()
}

#[test]
fn a_vertex_on_the_plane_is_kept() {
    let scene = scene([cube()]);
    assert_eq!(outlines(&scene, [0.0, 0.0, 1.0, -1.0], Filter::new()), [(true, 8.0)]);
    assert_eq!(outlines(&scene, [0.0, 0.0, -1.0, 1.0], Filter::new()), []);
    assert_eq!(outlines(&scene, [1.0, 1.0, 1.0, -3.0], Filter::new()), []);
    assert_eq!(outlines(&scene, [1.0, 1.0, 1.0, -1.0], Filter::new()), [(true, 8.4853)]);
    assert_eq!(outlines(&scene, [0.0, 0.0, 1e300, 0.0], Filter::new()), [(true, 8.0)]);
}

#[test]
fn a_face_lies_on_a_plane_to_within_its_own_rounding() {
    let scene = scene([triangles(corners_of(&cube(), [0.0, 0.0, -0.3]))]);
    assert_eq!(outlines(&scene, [0.0, 0.0, 1.0, -0.7], Filter::new()), [(true, 8.0)]);
    assert_eq!(outlines(&scene, [0.0, 0.0, -1.0, 0.7], Filter::new()), []);
}

#[test]
fn solids_that_touch_in_one_mesh_keep_their_own_outlines() {
    for shift in [[2.0, 0.0, 0.0], [2.0, 2.0, 0.0]] {
        let both = [corners_of(&cube(), [0.0; 3]), corners_of(&cube(), shift)].concat();
        assert_eq!(
            outlines(&scene([triangles(both)]), [0.0, 0.0, 1.0, 0.3], Filter::new()),
            [(true, 8.0); 2]
        );
    }
}

#[test]
fn a_section_box_gives_the_outlines_on_each_of_its_planes() {
    let scene = scene([cube().with_transform(moved([4e6, 0.0, 1e6]))]);
    let planes = [[0.0, 0.0, -3.0, 3e6 + 0.3], [-1.0, 0.0, 0.0, 4e6]];
    let (one, both) =
        (Clip::intersection([planes[0]]).unwrap(), Clip::intersection(planes).unwrap());
    assert_eq!(outlines(&scene, planes[0], Filter::new().with_clip(&one)), [(true, 8.0)]);
    assert_eq!(outlines(&scene, planes[0], Filter::new().with_clip(&both)), [(false, 4.0)]);
    assert_eq!(outlines(&scene, planes[1], Filter::new().with_clip(&both)), [(false, 4.2)]);
}

#[test]
fn a_union_leaves_no_cut_in_an_object_that_another_of_its_planes_keeps() {
    let (right, up) = ([1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0]);
    let clip = Clip::union([right, up]).unwrap();
    for (x, wanted) in [(2.5, vec![]), (-2.5, vec![(true, 8.0)])] {
        let scene = scene([cube().with_transform(moved([x, 0.0, 0.0]))]);
        assert_eq!(outlines(&scene, up, Filter::new().with_clip(&clip)), wanted);
    }
}
