//! Changing a scene.

use crate::support::*;

#[test]
fn a_moved_object_is_found_where_it_is_now() {
    for (by_vertices, crowd) in [(true, 1), (false, 1), (true, 50), (false, 50)] {
        let others = (1..crowd)
            .map(|at| triangle(0.0).with_transform(moved([0.0, 3.0 * f64::from(at), 0.0])));
        let mut scene = scene([triangle(0.0)].into_iter().chain(others));
        scene.build_index();
        let id = scene.pick(&down(0.0, 0.0)).unwrap().object;
        if by_vertices {
            let shifted: Vec<_> = corners(0.0).iter().map(|&[x, y, z]| [x + 3.0, y, z]).collect();
            scene.set_positions(id, shifted).unwrap();
        } else {
            scene.set_transform(id, moved([3.0, 0.0, 0.0])).unwrap();
        }
        assert_eq!([3.0, 0.0].map(|x| tag(&scene, down(x, 0.0))), [Some(0), None]);
    }
}

#[test]
fn new_vertices_leave_alone_the_objects_that_shared_the_old() {
    let shared = triangle(0.0);
    let mut scene = scene([shared.clone(), shared]);
    let first = scene.iter().next().unwrap().0;
    scene.set_positions(first, corners(-1.0)).unwrap();
    assert_eq!(tags(&scene, down(0.0, 0.0)), [1, 0]);
    assert_eq!(scene.bounds(), Some([[-1.0, -1.0, -1.0], [1.0, 1.0, 0.0]]));
}

#[test]
fn the_earliest_object_wins_a_tie_though_a_later_one_takes_a_freed_place() {
    let mut scene = scene([triangle(0.0), triangle(0.0)]);
    let first = scene.iter().next().unwrap().0;
    let object = scene.remove(first).unwrap();
    let again = scene.insert(object).unwrap();
    assert!(again != first && again.index() == first.index());
    assert_eq!(tags(&scene, down(0.0, 0.0)), [1, 0]);
}
