//! Clip planes and caps.

use pick3d::{Clip, Cull, Filter, Kind, Object, Side};

use crate::support::*;

const LEFT: [f64; 4] = [-1.0, 0.0, 0.0, 0.0];
const BELOW: [f64; 4] = [0.0, -1.0, 0.0, 0.0];

/// Cuts away all that is nearer than z = 0.5.
pub fn section() -> Clip {
    Clip::intersection([[0.0, 0.0, -2.0, 1.0]]).unwrap()
}

#[test]
fn planes_keep_their_intersection_or_their_union() {
    let quadrants = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)];
    let cases = [
        (Clip::intersection([LEFT, BELOW]), [0, 1, 1, 1]),
        (Clip::union([LEFT, BELOW]), [0, 0, 0, 1]),
    ];
    for (clip, wanted) in cases {
        let (clip, floor) = (clip.unwrap(), square(0.0).with_clip_exempt(true));
        let own = scene([square(1.0).with_clip(clip.clone()), floor.clone()]);
        assert_eq!(quadrants.map(|(x, y)| tag(&own, down(x, y)).unwrap()), wanted);
        let (plain, filter) = (scene([square(1.0), floor]), Filter::new().with_clip(&clip));
        assert_eq!(
            quadrants.map(|(x, y)| tag(&plain, down(x, y).with_filter(filter)).unwrap()),
            wanted
        );
    }
}

#[test]
fn what_lies_in_a_clip_plane_is_kept() {
    let scene = scene([square(0.5).with_clip(section())]);
    assert_eq!(tag(&scene, down(0.3, 0.1)), Some(0));
}

#[test]
fn a_radius_reaches_the_cut_edge_and_not_what_was_cut_away() {
    let scene = scene([square(0.0).with_clip(Clip::intersection([LEFT]).unwrap())]);
    let hit = scene.pick(&orthographic().at([54, 45]).with_radius(5.0)).unwrap();
    assert_near(hit.position, [0.0, 0.5, 0.0]);
    assert_near([hit.pixel_distance], [4.0]);
}

#[test]
fn the_cut_face_of_a_solid_is_hit_and_hides() {
    for solid in [cube(), sphere([0.0; 3], 1.0)] {
        let open = solid.with_clip(section());
        let capped = scene([open.clone().with_cap(true), point([0.0; 3])]);
        // The middle of the cube is on the diagonals of its faces.
        let hit = capped.pick(&orthographic().at([50, 50])).unwrap();
        assert_eq!(
            (hit.tag, hit.kind, hit.primitive, hit.side),
            (0, Kind::Cap, None, Some(Side::Front))
        );
        assert_eq!((hit.position, hit.normal), ([0.0, 0.0, 0.5], Some([0.0, 0.0, 1.0])));
        assert_eq!(tag(&capped, down(1.1, 0.0)), None);
        assert_eq!(tag(&scene([open, point([0.0; 3])]), orthographic().at([50, 50])), Some(1));
    }
}

#[test]
fn a_cap_hides_what_a_radius_would_reach_behind_it() {
    // From the eye, the cube's sides are all culled and its cap ends at x = 60.
    let place = |object: Object| object.with_transform(moved([0.0, 0.0, -5.0]));
    let clip = Clip::intersection([[0.0, 0.0, -1.0, -5.0]]).unwrap();
    let solid = place(cube()).with_clip(clip).with_cull(Cull::Back);
    let view = perspective();
    let seen = |is_capped| {
        let scene = scene([solid.clone().with_cap(is_capped), place(square(-7.0))]);
        tag(&scene, view.at([61, 50]).with_radius(5.0))
    };
    assert_eq!([false, true].map(seen), [Some(1), None]);
}

#[test]
fn the_far_rim_of_a_cut_sphere_shows_its_inside() {
    let bowl =
        sphere([0.0; 3], 1.0).with_clip(Clip::intersection([[0.0, 0.0, -1.0, -0.6]]).unwrap());
    let hit = scene([bowl]).pick(&orthographic().at([60, 50]).with_radius(5.0)).unwrap();
    assert_eq!(hit.side, Some(Side::Back));
}

#[test]
fn a_hollow_solid_has_no_cap_over_its_hollow() {
    let geometry = cube().geometry().clone();
    let vertices = (0..12).flat_map(|face| geometry.vertices_of(face));
    let outer: Vec<_> = vertices.map(|vertex| geometry.position(vertex).unwrap()).collect();
    let inner = outer.iter().rev().map(|corner| corner.map(|at| at * 0.75));
    let shell = triangles(outer.iter().copied().chain(inner).collect());
    let scene = scene([shell.with_clip(section()).with_cap(true)]);
    let kinds = [0.0, 0.9].map(|x| scene.pick(&down(x, 0.0)).unwrap().kind);
    assert_eq!(kinds, [Kind::Triangle, Kind::Cap]);
}

#[test]
fn a_plane_that_misses_an_open_surface_gives_it_no_cap() {
    let scene = scene([square(-1.0).with_cap(true).with_clip(section())]);
    assert_eq!(scene.pick(&down(0.5, 0.3)).map(|hit| hit.kind), Some(Kind::Triangle));
}

#[test]
fn a_query_does_not_come_to_objects_that_are_clipped_away() {
    let (scene, clip) = (scene([square(1.0), square(0.5), square(0.0)]), section());
    let asked = std::cell::RefCell::new(Vec::new());
    let roles = |_, object: &Object| {
        asked.borrow_mut().push(object.tag());
        pick3d::Role::Target
    };
    let query = down(0.5, 0.3).with_filter(Filter::new().with_clip(&clip).with_roles(&roles));
    assert_eq!(tags(&scene, query), [1, 2]);
    assert!(!asked.borrow().contains(&0));
}

#[test]
fn the_nearest_point_of_a_stretched_sphere_may_be_on_the_far_side_that_a_clip_leaves() {
    for (side, x) in [(1.0, -0.1), (1.0, 0.0), (-1.0, 0.0), (-1.0, 0.4)] {
        let clip = Clip::intersection([[side, 0.0, 0.0, -0.5]]).unwrap();
        let egg = sphere([0.0; 3], 1.0).with_transform(scaled([1.0, 2.0, 3.0])).with_clip(clip);
        let hit = scene([egg]).nearest(&pick3d::NearestQuery::new([x, 0.0, 0.0]).unwrap());
        assert_near(hit.unwrap().position, [side, 0.0, 0.0]);
    }
}
