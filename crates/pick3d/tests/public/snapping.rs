//! Snapping.

use pick3d::SnapKind::{self, Edge, Face, Midpoint, Vertex};
use pick3d::{Filter, Scene, SnapQuery};

use crate::clipping::section;
use crate::cut_outs::half_clear;
use crate::support::*;

/// The kind, and the position to a thousandth.
fn snapped(scene: &Scene, query: SnapQuery) -> Option<(SnapKind, [f64; 3])> {
    scene.snap(&query).map(|snap| (snap.kind, snap.position.map(|at| (at * 1e3).round() / 1e3)))
}

#[test]
fn the_first_kind_in_reach_wins() {
    let (scene, view) = (scene([square(0.0)]), orthographic());
    assert_eq!(snapped(&scene, view.snap_at([63, 37])), Some((Vertex, [2.0, 2.0, 0.0])));
    assert_eq!(snapped(&scene, view.snap_at([69, 45])), Some((Midpoint, [2.0, 0.0, 0.0])));
    assert_eq!(snapped(&scene, view.snap_at([72, 40])), Some((Edge, [2.0, 1.0, 0.0])));
    assert_eq!(
        snapped(&scene, view.snap_at([51, 50])),
        Some((Face, [0.1, 0.0, 0.0])),
        "no diagonal"
    );
    assert_eq!(snapped(&scene, view.snap_at([81, 50])), None);
    assert_eq!(
        snapped(&scene, view.snap_at([69, 33]).with_kinds(&[Face, Edge])),
        Some((Edge, [2.0, 1.7, 0.0]))
    );
    assert_eq!(snapped(&scene, view.snap_at([69, 33]).with_kinds(&[])), None);
}

#[test]
fn a_crease_is_an_edge_on_an_unwelded_mesh_too() {
    let (top, bottom, view) = ([0.0, 3.0, 0.0], [0.0, -3.0, 0.0], orthographic());
    let roof = |degrees: f32| {
        let eave = [4.0, 0.0, -4.0 * degrees.to_radians().tan()];
        scene([triangles(vec![top, [-4.0, 0.0, 0.0], bottom, [-0.0, -3.0, 0.0], eave, top])])
    };
    let query = view.snap_at([52, 45]).with_radius(3.0);
    let kind = |scene: Scene, query| snapped(&scene, query).unwrap().0;
    assert_eq!([0.0, 0.9, 1.1].map(|degrees| kind(roof(degrees), query)), [Face, Face, Edge]);
    let blunt = query.with_crease_angle(30.0_f64.to_radians());
    assert_eq!([29.0, 31.0].map(|degrees| kind(roof(degrees), blunt)), [Face, Edge]);
}

#[test]
fn segment_ends_and_cloud_points_are_vertices() {
    let (scene, view) =
        (scene([segment([0.0; 3], [4.0, 0.0, 0.0]), point([0.0, 3.0, 1.0])]), orthographic());
    assert_eq!(snapped(&scene, view.snap_at([88, 51])), Some((Vertex, [4.0, 0.0, 0.0])));
    assert_eq!(snapped(&scene, view.snap_at([72, 51])), Some((Midpoint, [2.0, 0.0, 0.0])));
    assert_eq!(snapped(&scene, view.snap_at([52, 22])), Some((Vertex, [0.0, 3.0, 1.0])));
}

#[test]
fn nothing_hidden_clipped_or_unpickable_is_snapped_to() {
    let view = orthographic();
    let query = view.snap_at([51, 50]).with_kinds(&[Vertex]);
    let (near, further) = (point([0.0, 0.0, 1.0]), point([0.5, 0.0, 3.0]));
    let tag = |objects: Vec<_>, query| scene(objects).snap(&query).unwrap().tag;
    assert_eq!(tag(vec![near.clone(), further.clone()], query), 0);
    assert_eq!(tag(vec![near.clone(), further.clone(), square(2.0)], query), 1);
    assert_eq!(tag(vec![near.clone().with_clip(section()), further.clone()], query), 1);
    assert_eq!(
        tag(vec![near.with_layers(2), further], query.with_filter(Filter::new().with_layers(1, 2))),
        1
    );
}

#[test]
fn a_hole_has_no_corners_and_shows_those_behind() {
    let (scene, view) =
        (scene([square(1.0).with_alpha_mask(half_clear()), square(0.0)]), orthographic());
    assert_eq!(snapped(&scene, view.snap_at([32, 32])), Some((Vertex, [-2.0, 2.0, 0.0])));
    assert_eq!(
        snapped(&scene, view.snap_at([55, 32]).with_kinds(&[Edge])),
        Some((Edge, [0.5, 2.0, 1.0]))
    );
}

#[test]
fn the_corners_and_edges_of_a_fully_mapped_cut_out_read_their_own_texels() {
    let (scene, view) = (scene([square(1.0).with_alpha_mask(half_clear())]), orthographic());
    assert_eq!(snapped(&scene, view.snap_at([68, 32])), Some((Vertex, [2.0, 2.0, 1.0])));
    assert_eq!(snapped(&scene, view.snap_at([72, 40])), Some((Edge, [2.0, 1.0, 1.0])));
    let id = scene.iter().next().unwrap().0;
    assert!(scene.select_vertices(&view.circle([50, 50], 40.0).unwrap()).parts(id).eq([1, 2]));
}

#[test]
fn a_cap_is_a_face_and_hides_what_is_inside() {
    let scene = scene([cube().with_clip(section()).with_cap(true), point([0.0; 3])]);
    let snap = scene.snap(&orthographic().snap_at([51, 50]).with_radius(3.0)).unwrap();
    assert_eq!((snap.kind, snap.tag, snap.primitive, snap.position[2]), (Face, 0, None, 0.5));
}
