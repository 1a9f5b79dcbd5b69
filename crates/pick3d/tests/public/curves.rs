//! Curves, and the kinds of snap that only they have.

use std::collections::BTreeSet;

use glam::{DMat4, DQuat, DVec3};
use pick3d::{Clip, Curve, Curves, Edges, Filter, Object, PartRoles, Role, Scene, Snap, SnapKind};

use crate::support::*;

fn curves(object: Object, filter: Filter) -> Vec<Curve> {
    let scene = scene([object]);
    scene.curves(first(&scene), Curves::DEFAULT_ANGLE, &filter).unwrap().iter().collect()
}

/// At a place in the orthographic view, within 3 pixels.
fn snap(scene: &Scene, [x, y]: [f64; 2], kinds: &[SnapKind], filter: Filter) -> Option<Snap> {
    let view = orthographic();
    let query = view.snap_at([51.0 + 10.0 * x, 49.0 - 10.0 * y]).with_radius(3.0).with_curves(true);
    scene.snap(&query.with_kinds(kinds).with_filter(filter))
}

fn arc(centre: [f32; 3], radius: f32, degrees: impl Iterator<Item = i32>) -> Object {
    let point = |degrees| {
        let (y, x) = (degrees as f32).to_radians().sin_cos();
        [centre[0] + radius * x, centre[1] + radius * y, centre[2]]
    };
    polyline(degrees.map(point).collect())
}

#[test]
fn a_box_has_twelve_curves_and_a_cylinder_two() {
    assert_eq!(
        curves(cube(), Filter::new()).iter().map(|it| it.length).collect::<Vec<_>>(),
        [2.0; 12]
    );
    for sides in [12, 13, 32] {
        let found = curves(cylinder(sides), Filter::new());
        assert_eq!(found.len(), if sides == 12 { 24 } else { 2 }, "{sides} sides");
    }
    let turned = DQuat::from_scaled_axis(DVec3::new(0.3, 1.0, -2.0));
    let far = DVec3::new(6e6, -1e6, 300.0);
    let placed = DMat4::from_scale_rotation_translation(DVec3::new(2.0, 2.0, -5.0), turned, far);
    for curve in curves(cylinder(32).with_transform(placed.to_cols_array()), Filter::new()) {
        let circle = curve.circle.unwrap();
        let local = turned.inverse() * (DVec3::from(circle.centre) - far);
        assert!(curve.closed && curve.ends[0] == curve.ends[1]);
        assert_about([circle.radius, local.x, local.y, local.z.abs()], [2.0, 0.0, 0.0, 5.0]);
        assert_about([(turned * DVec3::Z).dot(circle.axis.into()).abs()], [1.0]);
    }
}

#[test]
fn only_what_is_round_in_the_world_has_a_centre() {
    let has_circle = |object| curves(object, Filter::new()).iter().all(|it| it.circle.is_some());
    assert!(has_circle(arc([0.0; 3], 2.0, (0..=20).step_by(5))));
    assert!(!has_circle(arc([0.0; 3], 2.0, (0..=15).step_by(5))));
    assert!(!has_circle(cylinder(32).with_transform(scaled([1.0, 1.01, 1.0]))));
    let wobbly = (0..9).map(|at| [at as f32, [0.0, 1e-4, 0.0][at % 3], 0.1 * at as f32]);
    assert!(!has_circle(polyline(wobbly.collect())));
}

#[test]
fn a_centre_is_found_far_from_its_arc_and_follows_it() {
    let mut scene = scene([arc([-3.0, 1.0, 0.0], 6.0, (-10..=10).step_by(4))]);
    let centre = |scene: &Scene, at| snap(scene, at, &[SnapKind::Centre], Filter::new());
    let found = centre(&scene, [-3.0, 1.0]).unwrap();
    assert!(DVec3::from(found.position).distance(DVec3::new(-3.0, 1.0, 0.0)) < 1e-3);

    let before = scene.clone();
    scene.set_transform(first(&scene), moved([0.0, -2.0, 0.0])).unwrap();
    assert!(centre(&scene, [-3.0, 1.0]).is_none() && centre(&scene, [-3.0, -1.0]).is_some());
    assert!(centre(&before, [-3.0, 1.0]).is_some());

    let away = Clip::intersection([[-1.0, 0.0, 0.0, 0.0]]).unwrap();
    assert!(
        snap(&before, [-3.0, 1.0], &[SnapKind::Centre], Filter::new().with_clip(&away)).is_none()
    );
    scene.insert(square(1.0).with_transform(moved([-3.0, 0.0, 0.0]))).unwrap();
    assert!(centre(&scene, [-3.0, -1.0]).is_none());
}

#[test]
fn far_centres_follow_any_run_of_edits_in_a_scene_and_in_its_clones() {
    let (shape, mut rng) =
        (arc([0.0; 3], 30.0, (-2..=2).map(|it| 4 * it)), fastrand::Rng::with_seed(1));
    let places = [-4.0, -2.0, 0.0, 2.0, 4.0];
    let mut scenes = vec![Scene::new()];
    let mut found = 0;
    for _ in 0..1500 {
        if rng.usize(..40) == 0 {
            scenes = vec![rng.choice(&scenes).unwrap().clone(); 2];
        }
        let scene = rng.choice(&mut scenes).unwrap();
        // Some runs are longer than the list of edits that a scene keeps.
        for _ in 0..rng.choice([0, 1, 1, 2, 30]).unwrap() {
            let to = moved([rng.choice(places).unwrap(), 0.0, 0.0]);
            let ids: Vec<_> = scene.iter().map(|it| it.0).collect();
            match (rng.choice(&ids), rng.u8(..5)) {
                (Some(&id), 0) => _ = scene.remove(id).unwrap(),
                (Some(&id), 1) => scene.set_visible(id, rng.bool()).unwrap(),
                (Some(&id), kind) if kind < 4 || ids.len() > 5 => {
                    scene.set_transform(id, to).unwrap()
                }
                _ => _ = scene.insert(shape.clone().with_transform(to)).unwrap(),
            }
        }
        for x in places {
            let is_there = |it: &(_, &Object)| it.1.is_visible() && it.1.transform()[3][0] == x;
            let snapped = snap(scene, [x, 0.0], &[SnapKind::Centre], Filter::new());
            assert_eq!(snapped.is_some(), scene.iter().any(|it| is_there(&it)));
            found += usize::from(snapped.is_some());
        }
    }
    assert!(found > 1000, "{found}");
}

#[test]
fn a_cut_has_curves_of_its_own() {
    let clip = Clip::intersection([[0.0, 0.0, -1.0, 0.25]]).unwrap();
    let (scene, filter) = (scene([cylinder(32).with_cap(true)]), Filter::new().with_clip(&clip));
    let centre = snap(&scene, [0.0, 0.0], &[SnapKind::Vertex, SnapKind::Centre], filter).unwrap();
    let curve = centre.curve.unwrap();
    assert_about(centre.position, [0.0, 0.0, 0.25]);
    assert_about([curve.circle.unwrap().radius, curve.number.into()], [1.0, 2.0]);
    let rim = snap(&scene, [1.0, 0.0], &[SnapKind::Vertex, SnapKind::Edge], filter).unwrap();
    assert_eq!((rim.kind, rim.edge, rim.curve), (SnapKind::Edge, None, Some(curve)));

    let corner = Clip::union([[0.0, 0.0, -1.0, 0.0], [-1.0, 0.0, 0.0, 0.0]]).unwrap();
    let mut lengths: Vec<_> = curves(cube(), Filter::new().with_clip(&corner))[12..]
        .iter()
        .map(|it| it.length.round())
        .collect();
    lengths.sort_by(f64::total_cmp);
    assert_eq!(lengths, [1.0, 1.0, 1.0, 1.0, 2.0, 2.0]);
}

#[test]
fn curves_cross_in_space_and_not_where_they_run_together() {
    let crossing = |scene: &Scene, at| snap(scene, at, &[SnapKind::Intersection], Filter::new());
    let bar = |z| segment([-3.0, 0.5, z], [3.0, 0.5, z]);
    assert_about(
        crossing(&scene([cube(), bar(1.0)]), [1.0, 0.5]).unwrap().position,
        [1.0, 0.5, 1.0],
    );
    assert!(crossing(&scene([cube(), bar(1.001)]), [1.0, 0.5]).is_none());
    let stacked =
        scene([cylinder(32), cylinder(32).with_transform(moved([0.0, 0.0, -2.0])), cylinder(32)]);
    assert!(crossing(&stacked, [1.0, 0.0]).is_none());
}

#[test]
fn a_perpendicular_meets_a_round_curve_between_its_edges_too() {
    let (scene, view) = (scene([cylinder(32)]), orthographic());
    let query = view.snap_at([61, 51]).with_curves(true).with_radius(2.0);
    let found = scene.snap(&query.with_from([4.0, 0.0, 1.0])).unwrap();
    assert_eq!(found.kind, SnapKind::Perpendicular);
    assert_about(found.position, [1.0, 0.0, 1.0]);
    assert_eq!(scene.snap(&query).unwrap().kind, SnapKind::Edge);
}

#[test]
fn a_snap_names_its_vertex_or_its_edge() {
    let (scene, view) = (scene([cube()]), orthographic());
    let geometry = scene.get(first(&scene)).unwrap().geometry();
    for to_curves in [false, true] {
        let at = |pixel: [u8; 2]| {
            scene.snap(&view.snap_at(pixel).with_radius(3.0).with_curves(to_curves)).unwrap()
        };
        assert_eq!((at([61, 41]).vertex, at([61, 41]).edge), (Some(7), None));
        for pixel in [[61, 50], [61, 45]] {
            assert_eq!(geometry.edge_vertices(at(pixel).edge.unwrap()), Some([5, 7]));
            assert_eq!(at(pixel).curve.is_some(), to_curves);
        }
    }
    let diagonal = view.snap_at([53, 47]).with_radius(1.0);
    assert_eq!(scene.snap(&diagonal).unwrap().kind, SnapKind::Face);
    assert_eq!(scene.snap(&diagonal.with_edges(Edges::All)).unwrap().edge, Some(2));
}

#[test]
fn curves_follow_roles_and_edits() {
    let mut scene = scene([cube()]);
    let (id, faces) = (first(&scene), cube().geometry().with_face_angle(0.5).unwrap());
    assert_eq!(faces.features().unwrap(), [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]);
    scene.update(id, |object| object.with_geometry(faces)).unwrap();
    let count = |scene: &Scene, roles: PartRoles| {
        scene.curves(id, 0.5, &Filter::new().with_part_roles(&roles)).unwrap().len()
    };
    assert_eq!(count(&scene, PartRoles::new().with_features([0, 2], Role::Absent)), 11);
    assert_eq!(count(&scene, PartRoles::new().with_primitives([0], Role::Absent)), 13);
    assert_eq!(count(&scene, PartRoles::new().with_primitives([0], Role::Blocker)), 12);
    assert_eq!(count(&scene, PartRoles::new()), 12);
    scene.set_vertices(id, [7], &[[3.0; 3]]).unwrap();
    assert!(count(&scene, PartRoles::new()) > 12);
}

#[test]
fn a_depth_tolerance_shows_a_curve_through_a_coarser_mesh() {
    let (sunk, view) = (segment([-1.0, 0.0, -0.05], [1.0, 0.0, -0.05]), orthographic());
    for (tolerance, wanted) in [(0.0, 0), (0.04, 0), (0.06, 1)] {
        let scene = scene([square(0.0), sunk.clone().with_depth_tolerance(tolerance)]);
        assert_eq!(tag(&scene, view.at([50, 50])), Some(wanted));
        let visible = scene.select(&view.circle([50, 50], 4.0).unwrap().visible());
        assert_eq!(visible.len() as u64, 1 + wanted);
    }
}

#[test]
fn only_the_edges_that_are_seen_are_visible() {
    let turned = DMat4::from_rotation_x(0.5) * DMat4::from_rotation_y(0.6);
    let (scene, view) = (scene([cube().with_transform(turned.to_cols_array())]), orthographic());
    let (id, all) = (first(&scene), view.rectangle([0, 0], [100, 100]).unwrap());
    let counts = |area| {
        [Edges::All, Edges::Creases(0.1)].map(|it| scene.select_edges(area, it).part_count(id))
    };
    let seen = all.clone().visible();
    assert_eq!((counts(&all), counts(&seen)), ([18, 12], [12, 9]));
    assert_eq!(scene.select_curves(&seen, 0.1).part_count(id), 9);
}

#[test]
fn a_flattened_box_keeps_its_outline() {
    let flat = cube().with_transform(scaled([1.0, 1.0, 0.0]));
    assert!(curves(flat.clone(), Filter::new()).iter().all(|it| it.length == 2.0));
    let corner = snap(&scene([flat]), [1.0, 1.0], &[SnapKind::Vertex], Filter::new());
    assert_near(corner.unwrap().position, [1.0, 1.0, 0.0]);
}

#[test]
fn a_cap_shows_its_outline_though_the_sides_are_culled() {
    let clip = Clip::intersection([[0.0, 0.0, -1.0, -5.0]]).unwrap();
    let solid = cylinder(32).with_cull(pick3d::Cull::Back).with_cap(true).with_clip(clip);
    let (scene, view) = (scene([solid.with_transform(moved([0.0, 0.0, -5.0]))]), perspective());
    for (pixel, kind) in [([50.5, 50.0], SnapKind::Centre), ([60.5, 50.5], SnapKind::Edge)] {
        let snap = scene.snap(&view.snap_at(pixel).with_radius(2.0).with_curves(true)).unwrap();
        assert_eq!(snap.kind, kind);
        assert_about([snap.position[2], snap.curve.unwrap().circle.unwrap().radius], [-5.0, 1.0]);
    }
}

#[test]
fn a_snap_beside_a_corner_names_no_curve_that_is_hidden() {
    for axis in [[0.6, 0.5, 0.1], [-0.6, 0.5, 0.0], [2.5, -0.9, 0.3]] {
        let turned = DMat4::from_quat(DQuat::from_scaled_axis(axis.into())).to_cols_array();
        let (scene, view) = (scene([cube().with_transform(turned)]), orthographic());
        let at = |pixel: i32| view.snap_at([pixel % 100, pixel / 100]).with_curves(true);
        let snaps = (0..10_000).filter_map(|it| scene.snap(&at(it).with_kinds(&[SnapKind::Edge])));
        let named: BTreeSet<_> = snaps.map(|snap| snap.curve.unwrap().number).collect();
        let area = view.rectangle([0, 0], [100, 100]).unwrap().visible();
        let seen = scene.select_curves(&area, Curves::DEFAULT_ANGLE);
        assert_eq!((named.len(), named), (9, seen.parts(first(&scene)).collect()), "{axis:?}");
    }
}

#[test]
fn an_edge_is_selected_where_either_of_its_triangles_is_drawn() {
    let turn = DMat4::from_quat(DQuat::from_scaled_axis(DVec3::new(0.5, 0.6, 0.1)));
    let (scene, view) = (
        scene([cube().with_cull(pick3d::Cull::Back).with_transform(turn.to_cols_array())]),
        orthographic(),
    );
    let (area, id) = (view.rectangle([0, 0], [100, 100]).unwrap(), first(&scene));
    for area in [area.clone(), area.enclosed()] {
        // Three faces show.
        assert_eq!(scene.select_edges(&area, Edges::Creases(0.5)).part_count(id), 9);
        assert_eq!(scene.select_edges(&area, Edges::All).part_count(id), 12);
        assert_eq!(scene.select_curves(&area, 0.5).part_count(id), 9);
        assert_eq!(scene.select_vertices(&area).part_count(id), 7);
    }
}

#[test]
fn edges_are_the_same_whether_or_not_the_geometry_has_kept_its_own() {
    let (view, faces) = (orthographic(), ball(5));
    let bands = (0..faces.len() as u32).map(|face| face / 100).collect();
    let geometry = triangles(faces.concat()).geometry().with_features(bands).unwrap();
    let scene = scene([Object::new(geometry).with_transform(scaled([4.0, 2.0, 1.0]))]);
    scene.build_index();
    let small = view.circle([60, 45], 9.0).unwrap();
    for edges in [Edges::All, Edges::Creases(0.1)] {
        let ask =
            || [small.clone(), small.clone().enclosed()].map(|it| scene.select_edges(&it, edges));
        let before = ask();
        let all = scene.select_edges(&view.rectangle([0, 0], [100, 100]).unwrap(), edges);
        assert_eq!(ask(), before);
        let [touching, enclosed, all] =
            [&before[0], &before[1], &all].map(|it| it.part_count(first(&scene)));
        assert!(0 < enclosed && enclosed < touching && touching < all / 4, "{edges:?}");
    }
}

#[test]
fn a_culled_sheet_has_no_edges_though_a_clip_plane_grazes_it() {
    let clip = Clip::intersection([[1.0, 0.0, 0.0, 2.0 + 1e-6]]).unwrap();
    let (scene, view) =
        (scene([square(0.0).with_cull(pick3d::Cull::Front).with_clip(clip)]), orthographic());
    assert!(
        scene.select_edges(&view.rectangle([0, 0], [100, 100]).unwrap(), Edges::All).is_empty()
    );
}

#[test]
fn a_small_area_takes_its_share_of_very_many_curves() {
    // Each cell of a grid of 100 by 100 has a dash.
    let end = |at: u16| [f32::from(at % 200) * 0.05 - 4.975, f32::from(at / 200) * 0.1 - 4.95, 0.0];
    let ends: Vec<_> = (0..20_000).map(end).collect();
    let dashes = pick3d::Geometry::segments(ends, pick3d::Indices::SEQUENTIAL).unwrap();
    let (scene, view) = (scene([Object::new(dashes)]), orthographic());
    for side in [3, 40] {
        let taken = scene.select_curves(&view.rectangle([50, 50], [50 + side; 2]).unwrap(), 0.5);
        assert_eq!(taken.part_count(first(&scene)), (side * side) as usize);
    }
}
