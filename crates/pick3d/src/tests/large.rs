//! Scenes that take the index through what small random worlds seldom reach.

use fastrand::Rng;
use glam::{DMat4, DQuat, DVec2, DVec3, Vec3};

use super::random::Dice;
use super::validate;
use crate::math::Rect;
use crate::traverse::{Context, Objects};
use crate::volume::Region;
use crate::{
    ClipSpace, Cull, Filter, Geometry, Indices, Object, PartRoles, Query, Ray, Role, Scene, View,
    Viewport,
};

fn view() -> View {
    let projection = glam::camera::rh::proj::opengl::perspective(1.0, 1.0, 0.1, 100.0);
    let camera = DMat4::from_translation(DVec3::Z * -4.0).to_cols_array();
    View::new(camera, projection.to_cols_array(), ClipSpace::OPENGL, Viewport::new(200, 200))
        .unwrap()
}

fn scene_of(geometry: Geometry) -> Scene {
    let mut scene = Scene::new();
    scene.insert(Object::new(geometry)).unwrap();
    scene
}

/// Holds picks, snaps and areas to those of a scan, and returns the number of hits.
fn assert_like_a_scan(scene: &Scene, rng: &mut Rng) -> usize {
    let (view, (_, object)) = (view(), scene.iter().next().unwrap());
    let scanned = scene_of(object.geometry().without_index());
    let mut count = |_| {
        let pixel = [(); 2].map(|()| rng.within(60.0..140.0));
        let [found, wanted] = [scene, &scanned].map(|scene| {
            let area = view.circle(pixel, 3.0).unwrap();
            let taken = [area.clone(), area.enclosed()].map(|area| scene.select_primitives(&area));
            let taken =
                taken.map(|it| it.objects().flat_map(|id| it.parts(id)).collect::<Vec<_>>());
            let hits =
                scene.pick_all(&view.at(pixel)).iter().map(|it| it.primitive).collect::<Vec<_>>();
            (hits, taken, scene.snap(&view.snap_at(pixel).with_radius(1.0)).map(|it| it.position))
        });
        assert_eq!(found, wanted);
        found.0.len()
    };
    let hits = (0..6).map(&mut count).sum();
    validate(scene);
    hits
}

#[test]
fn slanted_slivers_get_rotated_nodes_that_change_no_answer() {
    let rng = &mut Rng::with_seed(1);
    for count in [300, 3_000, 20_000] {
        let turn = DQuat::from_scaled_axis(DVec3::new(0.9, 0.5, rng.within(0.2..0.9)));
        let rim = |step: u32, end: f64| {
            let (sin, cos) = (f64::from(step) / f64::from(count) * std::f64::consts::TAU).sin_cos();
            (turn * DVec3::new(0.5 * cos, 0.5 * sin, end)).as_vec3().to_array()
        };
        let corners = (0..count).flat_map(|at| {
            let [a, b, c, d] = [rim(at, -1.5), rim(at + 1, -1.5), rim(at + 1, 1.5), rim(at, 1.5)];
            [a, b, c, a, c, d]
        });
        let pipe = Geometry::triangles(corners.collect::<Vec<_>>(), Indices::SEQUENTIAL).unwrap();
        pipe.build_index();
        assert!(pipe.index().rotated_nodes() > 0);
        assert!(assert_like_a_scan(&scene_of(pipe), rng) > 0);
    }
}

#[test]
fn a_window_among_slanted_slivers_is_given_few_that_it_does_not_touch() {
    let rng = &mut Rng::with_seed(4);
    let needles = (0..4_000).flat_map(|_| {
        let [from, to] = [(); 2].map(|()| rng.point(1.5));
        [from, to, to + rng.point(0.002)].map(|corner| corner.as_vec3().to_array())
    });
    let needles = Geometry::triangles(needles.collect::<Vec<_>>(), Indices::SEQUENTIAL).unwrap();
    let (view, filter, scene) = (view(), Filter::new(), scene_of(needles));
    // The first is a scan, and the rest go through the tree.
    for _ in 0..8 {
        let min = DVec2::new(rng.within(70.0..130.0), rng.within(70.0..130.0));
        let window = Rect::around(&[min, min + 4.0].map(|pixel| view.screen(pixel)));
        let (context, mut given) =
            (Context::new(Objects::Scene(&scene), &filter, None), Vec::new());
        context.traverse(
            &|_| Some(Region::Window(&view.camera, window)),
            &mut |instance, _, volume| {
                context.each_primitive(instance, Role::Target, volume, |primitive, _| {
                    given.push(primitive.id)
                });
                false
            },
        );
        let area = view.rectangle(min.to_array(), (min + 4.0).to_array()).unwrap();
        let taken = scene.select_primitives(&area);
        let touched: Vec<_> = taken.objects().flat_map(|id| taken.parts(id)).collect();
        assert!(touched.len() > 20 && touched.iter().all(|id| given.contains(id)));
        assert!(given.len() < touched.len() * 5 / 4, "{} for {}", given.len(), touched.len());
    }
}

#[test]
fn objects_with_no_transform_are_hit_just_as_one_mesh_of_them_is() {
    let (rng, view) = (&mut Rng::with_seed(5), view());
    let triangle = |_| {
        let centre = rng.point(1.0);
        [(); 3].map(|()| (centre + rng.point(0.2)).as_vec3().to_array())
    };
    let triangles: Vec<_> = (0..500).map(triangle).collect();
    let mesh = |corners: &[[f32; 3]]| Geometry::triangles(corners.to_vec(), Indices::SEQUENTIAL);
    let (whole, mut parts) = (scene_of(mesh(triangles.as_flattened()).unwrap()), Scene::new());
    for (corners, tag) in triangles.iter().zip(0..) {
        parts.insert(Object::new(mesh(corners).unwrap()).with_tag(tag)).unwrap();
    }
    let same = |_: &u32| {
        let query = view.at([(); 2].map(|()| rng.within(50.0..150.0)));
        let query = query.with_radius(rng.one_of(&[0.0, 2.0]));
        let wanted = whole.pick(&query).map(|hit| (hit.primitive.unwrap().into(), hit.position));
        assert_eq!(parts.pick(&query).map(|hit| (hit.tag, hit.position)), wanted);
        wanted.is_some()
    };
    assert!((0..400).filter(same).count() > 200);
}

#[test]
fn a_deforming_mesh_keeps_its_buckets_until_they_are_pulled_apart() {
    const SIDE: u32 = 140;
    let rng = &mut Rng::with_seed(2);
    let quads = (0..SIDE * SIDE).filter(|at| at % SIDE > 0 && at / SIDE > 0);
    let indices: Vec<u32> =
        quads.flat_map(|at| [at, at - 1, at - SIDE, at - 1, at - SIDE - 1, at - SIDE]).collect();
    let pose = |frame: u32, rng: &mut Rng| -> Vec<[f32; 3]> {
        let point = |at: u32| {
            let flat = Vec3::new((at % SIDE) as f32, (at / SIDE) as f32, 0.0) / 70.0 - 1.0;
            match frame {
                // Half of it is missing while it is sorted, and must be found once it is back.
                0..4 if at % SIDE > 70 => Vec3::NAN,
                7 if rng.one_in(50) => rng.point(1.0).as_vec3(),
                _ => flat.with_z(0.2 * (5.0 * flat.x + frame as f32).sin()),
            }
        };
        (0..SIDE * SIDE).map(point).map(Into::into).collect()
    };
    let rest = Geometry::triangles(pose(0, rng), indices).unwrap();
    let refits: Vec<bool> = (0..10)
        .map(|frame| {
            let scene = scene_of(rest.with_positions(pose(frame, rng)).unwrap());
            scene.pick(&view().at([90, 90]));
            let is_refitted = scene.iter().all(|(_, it)| it.geometry().index().is_built());
            assert!(assert_like_a_scan(&scene, rng) > 0 || frame < 4);
            is_refitted
        })
        .collect();
    assert_eq!(
        [refits[0], refits[3], refits[6], refits[7], refits[9]],
        [false, true, true, false, true]
    );
}

#[test]
fn many_objects_in_sites_far_apart_are_found_through_any_edits() {
    let rng = &mut Rng::with_seed(3);
    let corners = vec![[-0.01, -0.01, 0.0], [0.01, -0.01, 0.0], [0.0, 0.01, 0.0]];
    let shape = Object::new(Geometry::triangles(corners, Indices::SEQUENTIAL).unwrap());
    let anywhere = |rng: &mut Rng| rng.one_of(&[DVec3::ZERO, DVec3::splat(5e6)]) + rng.point(20.0);
    let at = |place: DVec3| DMat4::from_translation(place).to_cols_array();
    let (mut scene, mut objects) = (Scene::new(), Vec::new());
    for round in 0..60 {
        let size = if round < 45 { 100 * round } else { 20 };
        while objects.len() > size || (!objects.is_empty() && !rng.one_in(30)) {
            let (id, _) = objects.swap_remove(rng.usize(..objects.len()));
            scene.remove(id).unwrap();
        }
        while objects.len() < size {
            // There are more priorities than groups.
            let (place, priority) =
                (anywhere(rng), if rng.one_in(9) { rng.i32(-15..15) } else { 0 });
            let object = shape.clone().with_transform(at(place)).with_priority(priority);
            objects.push((scene.insert(object).unwrap(), place));
        }
        for (id, place) in objects.iter_mut().step_by(7) {
            *place = if rng.one_in(10) { anywhere(rng) } else { *place + rng.point(0.5) };
            scene.set_transform(*id, at(*place)).unwrap();
        }
        let mut steps = 0..rng.one_of(&[0, 1, 1000]);
        scene.build_index_while(|| steps.next().is_some());
        validate(&scene);
        for (id, place) in objects.iter().step_by(101) {
            let ray = Ray::new((*place + DVec3::Z * 50.0).to_array(), [0, 0, -1]).unwrap();
            assert!(scene.pick_all(&Query::along(ray)).iter().any(|hit| hit.object == *id));
        }
    }
}

#[test]
fn only_a_few_objects_that_keep_moving_leave_their_tree() {
    let rng = &mut Rng::with_seed(4);
    let shape = Object::new(
        Geometry::triangles(Vec3::AXES.map(Into::<[f32; 3]>::into).to_vec(), Indices::SEQUENTIAL)
            .unwrap(),
    );
    let places: Vec<_> = (0..1000).map(|_| rng.point(20.0)).collect();
    let at = |place: DVec3| DMat4::from_translation(place).to_cols_array();
    for (movers, moves, groups) in [(10, 1, 1), (10, 3, 2), (1000, 3, 1)] {
        let mut scene = Scene::new();
        let insert =
            |&place: &DVec3| scene.insert(shape.clone().with_transform(at(place))).unwrap();
        let ids: Vec<_> = places.iter().map(insert).collect();
        scene.build_index();
        for step in 1..=moves {
            for (&id, &place) in ids.iter().zip(&places).take(movers) {
                scene.set_transform(id, at(place + 0.01 * f64::from(step))).unwrap();
            }
        }
        validate(&scene);
        assert_eq!(scene.index().groups().count(), groups, "{movers} movers, {moves} moves");
    }
}

/// A rectangle is decided by outcodes and whole subtrees, and a lasso on a scan by neither.
#[test]
fn a_rectangle_on_a_large_mesh_takes_what_a_lasso_of_its_corners_does() {
    const SIDE: u32 = 140;
    let rng = &mut Rng::with_seed(5);
    let vertex = |at: u32| {
        let [x, y] = [at % SIDE, at / SIDE].map(|it| it as f32 / 64.0 - 1.0);
        [x, y, 0.3 * (9.0 * x).sin() * (7.0 * y).cos()]
    };
    let cells = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE < SIDE - 1);
    let indices: Vec<_> =
        cells.flat_map(|at| [at, at + 1, at + SIDE, at + 1, at + SIDE + 1, at + SIDE]).collect();
    let geometry =
        Geometry::triangles((0..SIDE * SIDE).map(vertex).collect::<Vec<_>>(), indices).unwrap();
    // In this view the vertices lie on whole pixels, and so on the rims.
    let flat = glam::camera::rh::proj::opengl::orthographic(-1.0, 1.0, -1.0, 1.0, -5.0, 5.0);
    let flat =
        View::from_combined(flat.to_cols_array(), ClipSpace::OPENGL, Viewport::new(128, 128));
    let views = [flat.unwrap(), view()];
    let turned = DMat4::from_rotation_x(0.9) * DMat4::from_scale(DVec3::new(-1.0, 2.0, 0.5));
    let holes = PartRoles::new().with_primitives((0..38_000).step_by(97), Role::Absent);
    let mut taken = 0;
    for round in 0..16 {
        let (view, transform) =
            (&views[round % 2], if round < 4 { DMat4::IDENTITY } else { turned });
        let scenes = [geometry.clone(), geometry.without_index()].map(|geometry| {
            let mut scene = Scene::new();
            let object = Object::new(geometry)
                .with_transform(transform.to_cols_array())
                .with_cull(if round % 3 == 2 { Cull::Back } else { Cull::None })
                .with_part_roles((round % 5 == 4).then(|| holes.clone()));
            let id = scene.insert(object).unwrap();
            scene.build_index();
            (scene, id)
        });
        let [[left, top], [right, bottom]] =
            [20..70, 80..125].map(|range| [(); 2].map(|()| rng.i32(range.clone())));
        let rectangle = view.rectangle([left, top], [right, bottom]).unwrap();
        let lasso =
            view.lasso(&[[left, top], [right, top], [right, bottom], [left, bottom]]).unwrap();
        for areas in [[rectangle.clone(), lasso.clone()], [rectangle.enclosed(), lasso.enclosed()]]
        {
            let [(indexed, first), (scanned, second)] = &scenes;
            let mut found = Vec::new();
            indexed.select_primitives(&areas[0]).append_parts(*first, &mut found);
            assert!(
                scanned.select_primitives(&areas[1]).parts(*second).eq(found.iter().copied()),
                "round {round}"
            );
            taken += found.len();
        }
    }
    assert!(taken > 100_000, "{taken}");
}

#[test]
fn an_index_out_of_range_is_found_wherever_it_is() {
    for place in (0..6300).step_by(53).chain([6299]) {
        let mut indices = vec![0_u32; 6300];
        indices[place] = 3 + (1 << 31);
        assert!(Geometry::triangles(vec![[0.0; 3]; 3], indices).is_err(), "{place}");
    }
}
