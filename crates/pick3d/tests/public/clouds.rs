//! Opaque points, and points with sizes of their own.

use fastrand::Rng;
use glam::{DVec3, Vec3};
use pick3d::{Geometry, Object, SnapKind};

use crate::support::*;

#[test]
fn opaque_points_hide_what_the_brute_force_says() {
    let (mut hidden, mut seen) = (0, 0);
    for seed in crate::seeds::seeds(30) {
        let mut rng = Rng::with_seed(seed);
        let point = |_| [4.0 * rng.f32() - 2.0, 4.0 * rng.f32() - 2.0, -3.0 - 4.0 * rng.f32()];
        let points: Vec<_> = (0..600).map(point).collect();
        let sizes: Vec<_> =
            points.iter().map(|_| if seed % 3 == 0 { 1.0 } else { 0.5 + rng.f32() }).collect();
        let geometry = Geometry::points(points.clone()).unwrap();
        let geometry =
            if seed % 3 == 0 { geometry } else { geometry.with_sizes(sizes.clone()).unwrap() };
        let mut scene = scene([Object::new(geometry).with_width(6.0).with_opaque_points(true)]);
        // A surface makes the selection take another path.
        scene.insert(triangle(-9.0).with_visible(seed % 4 == 0)).unwrap();
        let (is_flat, id) = (seed % 2 == 0, first(&scene));
        let view = if is_flat { orthographic() } else { perspective() };

        let on_screen: Vec<_> =
            points.iter().map(|&it| DVec3::from(view.project(it).unwrap()).truncate()).collect();
        let is_seen = |at: usize| {
            !(0..points.len()).any(|other| {
                let (width, [z, own]) =
                    (6.0 * f64::from(sizes[other]), [other, at].map(|it| f64::from(points[it][2])));
                let pixel = if is_flat { 0.1 } else { -z / 50.0 };
                on_screen[other].distance(on_screen[at]) <= width / 2.0 && z - own > width * pixel
            })
        };
        let wanted: Vec<u32> = (0..600).filter(|&at| is_seen(at as usize)).collect();
        let area = view.rectangle([0, 0], [100, 100]).unwrap().visible();
        assert_eq!(
            scene.select_primitives(&area).parts(id).collect::<Vec<_>>(),
            wanted,
            "seed {seed}"
        );
        assert!(scene.select_vertices(&area).parts(id).eq(wanted.clone()));
        (hidden, seen) = (hidden + 600 - wanted.len(), seen + wanted.len());

        for pointer in on_screen.iter().take(40).map(|it| *it + 0.7) {
            let gap = |at: &u32| on_screen[*at as usize].distance(pointer);
            let in_reach =
                wanted.iter().filter(|it| gap(it) <= 2.0 + 3.0 * f64::from(sizes[**it as usize]));
            let nearest = in_reach.clone().min_by(|a, b| gap(a).total_cmp(&gap(b)));
            let snap = scene.snap(
                &view.snap_at(pointer.to_array()).with_radius(2.0).with_kinds(&[SnapKind::Vertex]),
            );
            assert_eq!(
                snap.filter(|it| it.object == id).and_then(|it| it.vertex),
                nearest.copied(),
                "seed {seed}"
            );
            let hit = scene
                .pick(&view.at(pointer.to_array()).with_radius(2.0))
                .filter(|it| it.object == id);
            assert_eq!(hit.is_some(), nearest.is_some());
            assert!(hit.is_none_or(|hit| in_reach.clone().any(|&it| hit.primitive == Some(it))));
        }
    }
    assert!(hidden > 3000 && seen > 3000, "{hidden} hidden and {seen} seen");
}

#[test]
fn a_scanned_wall_hides_a_surface_but_not_its_own_points() {
    let wall = (0..900).map(|at| {
        Vec3::new(
            (at % 30) as f32 * 0.2 - 3.0,
            (at / 30) as f32 * 0.2 - 3.0,
            (at % 7) as f32 * 0.03,
        )
        .into()
    });
    let wall =
        Object::new(Geometry::points(wall.collect::<Vec<[f32; 3]>>()).unwrap()).with_width(4.0);
    let view = orthographic();
    let area = view.rectangle([0, 0], [100, 100]).unwrap().visible();
    for (is_opaque, objects) in [(false, 2), (true, 1)] {
        let scene = scene([wall.clone().with_opaque_points(is_opaque), square(-1.0)]);
        assert_eq!(
            (scene.select(&area).len(), scene.select_primitives(&area).len()),
            (objects, objects)
        );
        assert_eq!(scene.select_primitives(&area).part_count(first(&scene)), 900);
    }
}
