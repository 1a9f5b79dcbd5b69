//! Features in each kind of answer, and the bad input of all that looks inside an object.

use pick3d::{
    Cull, EventKind, Filter, Geometry, NearestQuery, Object, OverlapQuery, PartRoles, Pointers,
    Role,
};

use crate::support::*;

fn halves() -> Object {
    Object::new(square(0.0).geometry().with_features(vec![7, 40_000]).unwrap())
}

#[test]
fn a_pointer_enters_and_leaves_each_feature() {
    let (scene, view, mut pointers) = (scene([halves()]), orthographic(), Pointers::by_feature());
    let mut events = Vec::new();
    for pixel in [[60, 55], [62, 55], [40, 45]] {
        pointers.move_to(0, pixel);
        while let Some(probe) = pointers.next_probe() {
            pointers.answer(probe, scene.pick(&view.at(probe.pixel())));
        }
        events.extend(
            pointers
                .poll(|_| true)
                .into_iter()
                .map(|it| (it.kind, it.hit.unwrap().feature.unwrap())),
        );
    }
    assert_eq!(events, [(EventKind::Enter, 7), (EventKind::Leave, 7), (EventKind::Enter, 40_000)]);
}

#[test]
fn two_placements_hide_their_own_features_and_keep_one_index() {
    let (object, hidden) = (halves(), PartRoles::new().with_features([7], Role::Absent));
    let mut scene = scene([object.clone(), object.with_transform(moved([0.0, 0.0, -1.0]))]);
    scene.build_index();
    let bytes = scene.index_bytes();
    scene.update(first(&scene), |object| object.with_part_roles(hidden)).unwrap();
    assert_eq!(
        [tags(&scene, down(1.0, -1.0)), tags(&scene, down(-1.0, 1.0))],
        [vec![1], vec![0, 1]]
    );
    assert_eq!(scene.index_bytes(), bytes);

    let brush = OverlapQuery::aabb([-3.0, -3.0, -0.5], [3.0, 3.0, 0.5]).unwrap().enclosed();
    assert!(scene.overlap_features(&brush).parts(first(&scene)).eq([40_000]));
    let corner = OverlapQuery::sphere([-2.0, 2.0, 0.0], 1.0).unwrap();
    assert_eq!(
        [corner, corner.enclosed()].map(|it| scene.overlap_features(&it).part_count(first(&scene))),
        [1, 0]
    );
}

#[test]
fn one_query_can_see_back_faces() {
    let scene = scene([cube().with_cull(Cull::Back)]);
    assert_eq!(tags(&scene, down(0.3, 0.1)), [0]);
    assert_eq!(
        tags(&scene, down(0.3, 0.1).with_filter(Filter::new().with_two_sided(true))),
        [0, 0]
    );
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let (mut scene, points) = (scene([halves()]), Geometry::points(vec![[0.0; 3]]).unwrap());
    let (id, geometry) = (first(&scene), halves().geometry().clone());
    let before = scene.pick_all(&down(1.0, -1.0));
    let refusals = [
        (geometry.with_features(vec![1]).err(), "expected 2 features, found 1"),
        (geometry.with_vertex_features(&[1, 2]).err(), "expected 4 features, found 2"),
        (geometry.with_sizes(vec![1.0; 2]).err(), "only points"),
        (geometry.with_face_angle(f64::NAN).err(), "angle"),
        (points.with_sizes(vec![-1.0]).err(), "size"),
        (
            scene.set_vertices(id, 2..5, &[[9.0; 3]; 3]).err(),
            "index 4 is out of range for 4 vertices",
        ),
        (scene.set_vertices(id, 0..2, &[[9.0; 3]]).err(), "expected 2 positions, found 1"),
        (scene.update(id, |it| it.with_depth_tolerance(-1.0)).err(), "depth tolerance"),
        (scene.restore(id).err(), "not stashed"),
        (scene.section([0.0, 0.0, 0.0, 1.0], &Filter::new()).err(), "normal is zero"),
        (scene.section([f64::NAN, 0.0, 1.0, 1.0], &Filter::new()).err(), "NaN"),
        (scene.curves(id, -1.0, &Filter::new()).err(), "angle"),
        (OverlapQuery::sphere([0; 3], -1.0).err(), "radius"),
        (OverlapQuery::obb([0; 3], [1; 3], scaled([1.0, 0.0, 1.0])).err(), "singular"),
        (NearestQuery::new([f64::NAN; 3]).err(), "position"),
        (NearestQuery::new([0; 3]).unwrap().within(-1.0).err(), "distance"),
    ];
    for (error, cause) in refusals {
        assert!(
            error.as_ref().is_some_and(|it| it.to_string().contains(cause)),
            "{cause}: {error:?}"
        );
    }
    assert_eq!(scene.pick_all(&down(1.0, -1.0)), before);
}
