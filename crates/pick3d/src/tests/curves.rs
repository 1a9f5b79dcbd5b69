//! Curves, snaps to them, and selections of them and of edges equal the brute force.

use fastrand::Rng;
use glam::DVec3;

use super::oracle::{CLOSE, Eye, Oracle, Reach};
use super::random::{Aim, Dice, Marquee, Question, Sift, Staged, World};
use super::tally::Tally;
use crate::{Cull, Edges, Geometry, Indices, Kind, Object, Scene, Selection, SnapKind};

/// The brute force is quadratic. With `run`, each run of so many primitives is a feature.
fn stage(rng: &mut Rng, prepare: impl Fn(&mut World)) -> (World, Staged, u32) {
    let size = |world: &World| {
        world.things.iter().map(|it| it.mesh.primitives.len().pow(2)).sum::<usize>()
    };
    let mut world =
        std::iter::repeat_with(|| World::random(rng)).find(|it| size(it) < 60_000).unwrap();
    // Random meshes have no closed curves, so some segments are bent into rings.
    for thing in world.things.iter_mut().filter(|it| it.mesh.kind == Kind::Segment).step_by(2) {
        let mesh = std::sync::Arc::make_mut(&mut thing.mesh);
        let count = mesh.positions.len() as u32;
        let on_ring =
            |at| glam::DVec2::from_angle(std::f64::consts::TAU * f64::from(at) / f64::from(count));
        mesh.positions =
            (0..count).map(|at| (mesh.centre + on_ring(at).extend(0.0)).as_vec3()).collect();
        mesh.primitives = (0..count).map(|at| vec![at, (at + 1) % count]).collect();
    }
    prepare(&mut world);
    let (mut staged, run) = (world.stage(|geometry| geometry), rng.one_of(&[u32::MAX, 10]));
    for &id in &staged.ids {
        let geometry = staged.scene.get(id).unwrap().geometry();
        let geometry = geometry
            .with_features((0..geometry.primitive_count() as u32).map(|it| it / run).collect());
        staged.scene.update(id, |object| object.with_geometry(geometry.unwrap())).unwrap();
    }
    (world, staged, run)
}

fn length(points: &[DVec3]) -> f64 {
    points.array_windows().map(|[a, b]| a.distance(*b)).sum()
}

#[test]
fn curves_equal_the_brute_force() {
    let mut tally = Tally::default();
    for seed in super::seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let ((mut world, staged, run), sift) = (stage(rng, |_| {}), Sift::random(rng));
        let (frame, angle) = (world.frame, rng.one_of(&[12.0_f64, 30.0, 70.0]).to_radians());
        let oracle = Oracle::in_space(&mut world, &sift);
        for body in oracle.targets().take(12) {
            let curves = sift.with_filter(&frame, |it| {
                staged.scene.curves(staged.ids[body.number], angle, &it).unwrap()
            });
            let describe =
                |(strip, is_closed): &(Vec<_>, bool)| (strip.len(), *is_closed, length(strip));
            let mut wanted: Vec<_> = oracle.curves(body, angle, run).iter().map(describe).collect();
            let mut found: Vec<_> = curves
                .iter()
                .map(|it| (curves.points(it.number).len(), it.closed, it.length / frame.scale))
                .collect();
            let cuts = found.split_off(wanted.len().min(found.len()));
            for list in [&mut found, &mut wanted] {
                list.sort_by(|a, b| a.partial_cmp(b).unwrap());
            }
            let agrees = found.len() == wanted.len()
                && found
                    .iter()
                    .zip(&wanted)
                    .all(|(a, b)| (a.0, a.1) == (b.0, b.1) && (a.2 - b.2).abs() < 1e-4)
                && (cuts.is_empty() || !body.cuts.is_empty());
            tally.judge(agrees, oracle.take_doubt(), || {
                format!("seed {seed}: {}\n{found:?}\n{wanted:?}", body.number)
            });
            tally.saw(if wanted.iter().any(|it| it.0 > 3) { "chained" } else { "single" });
            tally.saw(if wanted.iter().any(|it| it.1) { "closed" } else { "open" });

            // The outline of a cut lies where the clip planes stop keeping.
            for number in (wanted.len()..curves.len()).filter(|_| agrees) {
                let points = curves.points(number as u32).into_iter().map(|it| frame.undo(it));
                assert!(
                    points.map(|it| oracle.clip_margin(body, it)).all(|it| it.abs() < 1e-4),
                    "seed {seed}"
                );
                tally.saw("cut");
            }
        }
    }
    tally.finish(&["chained", "closed", "cut"]);
}

#[test]
fn snaps_to_curves_equal_the_brute_force() {
    let mut tally = Tally::default();
    for seed in super::seeds(120) {
        let rng = &mut Rng::with_seed(seed);
        // The oracle knows no outlines of cuts.
        let (world, staged, run) = stage(rng, |world| {
            for thing in world.things.iter_mut().filter(|it| it.mesh.kind == Kind::Triangle) {
                (thing.cut, thing.is_exempt) = (None, true);
            }
        });
        let (angle, sift) = (rng.one_of(&[12.0_f64, 30.0]).to_radians(), Sift::random(rng));
        let mut curves = vec![Vec::new(); world.things.len()];
        let mut is_close = None;
        for _ in 0..20 {
            let question = Question {
                aim: Aim::pointer(rng, &world),
                radius: rng.within(0.0..12.0),
                sift: sift.clone(),
            };
            let (Aim::Pointer(camera, pixel), Some(reach)) = (question.aim, Reach::of(&question))
            else {
                continue;
            };
            let (oracle, view) =
                (Oracle::new(&world, Eye::aimed(&question.aim), &sift), camera.view(&world.frame));
            let is_close = *is_close.get_or_insert_with(|| {
                oracle
                    .targets()
                    .for_each(|body| curves[body.number] = oracle.curves(body, angle, run));
                oracle.take_doubt()
            });
            let kinds: Vec<_> = [SnapKind::Vertex, SnapKind::Midpoint, SnapKind::Edge]
                .into_iter()
                .filter(|_| rng.bool())
                .collect();
            let query = view
                .snap_at(pixel.to_array())
                .with_radius(question.radius)
                .with_curves(true)
                .with_crease_angle(angle)
                .with_kinds(&kinds);
            let snap = sift
                .with_filter(&world.frame, |filter| staged.scene.snap(&query.with_filter(filter)));
            let best = kinds
                .iter()
                .map(|&kind| (kind, oracle.snap_to_curves(&reach, kind, &curves)))
                .find(|it| !it.1.is_empty());
            let agrees = match (snap, &best) {
                (Some(snap), Some((kind, spots))) => {
                    tally.saw(kind);
                    snap.kind == *kind
                        && spots.iter().any(|it| {
                            it.position.distance(world.frame.undo(snap.position)) < 100.0 * CLOSE
                        })
                }
                _ => snap.is_none() && best.is_none(),
            };
            tally.judge(agrees, oracle.take_doubt() || is_close, || {
                format!("seed {seed}\n{snap:?}\n{best:?}")
            });
        }
    }
    tally.finish(&["Vertex", "Midpoint", "Edge"]);
}

/// Segments are selected by code that has a brute force of its own.
#[test]
fn edges_and_curves_are_selected_as_segments_are() {
    let mut tally = Tally::default();
    for seed in super::seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let (mut world, staged, run) = stage(rng, |world| {
            world
                .things
                .iter_mut()
                .for_each(|it| (it.cull, it.mask, it.is_capped) = (Cull::None, None, false));
        });
        let (marquee, frame, angle) =
            (Marquee::random(rng, &world, &[8.0, 30.0]), world.frame, 30_f64.to_radians());
        let (view, sift) = (marquee.camera.view(&frame), &marquee.sift);
        let oracle = Oracle::in_space(&mut world, sift);
        let (is_enclosed, crease) = (rng.bool(), rng.bool().then_some(angle));
        sift.with_filter(&frame, |filter| {
            let area = marquee.area(&view).with_filter(filter);
            let area = if is_enclosed { area.enclosed() } else { area };
            let which = crease.map_or(Edges::All, Edges::Creases);
            let (edges, curves) =
                (staged.scene.select_edges(&area, which), staged.scene.select_curves(&area, angle));
            let seen = staged.scene.select_edges(&area.clone().visible(), which);
            for body in oracle.targets().take(8) {
                let (id, object) =
                    (staged.ids[body.number], staged.scene.get(staged.ids[body.number]).unwrap());
                let as_segments = |ends: Vec<DVec3>| {
                    let ends: Vec<_> = ends.iter().map(|it| it.as_vec3().to_array()).collect();
                    let placement = glam::DMat4::from_translation(frame.point(DVec3::ZERO))
                        * glam::DMat4::from_scale(DVec3::splat(frame.scale));
                    Object::with_geometry(
                        object.clone(),
                        Geometry::segments(ends, Indices::SEQUENTIAL).unwrap(),
                    )
                    .with_transform(placement.to_cols_array())
                };
                let select = |ends, how: fn(&Scene, &crate::Area) -> Selection| {
                    let mut scene = Scene::new();
                    (scene.insert(as_segments(ends)).unwrap(), how(&scene, &area))
                };
                let all = oracle.edges(body, crease, u32::MAX);
                let (own, taken) =
                    select(all.iter().flat_map(|it| it.1).collect(), Scene::select_primitives);
                let wanted: Vec<_> = taken.parts(own).map(|it| all[it as usize].0).collect();
                tally.judge(edges.parts(id).eq(wanted.clone()), oracle.take_doubt(), || {
                    format!("seed {seed}: edges of {}", body.number)
                });
                tally.saw(if wanted.is_empty() { "none" } else { "edges" });
                assert!(seen.parts(id).all(|it| edges.contains_part(id, it)), "seed {seed}");
                tally.saw(if (1..wanted.len()).contains(&seen.part_count(id)) {
                    "some hidden"
                } else {
                    "other"
                });

                let (listed, count) = (
                    staged.scene.curves(id, angle, &filter).unwrap(),
                    oracle.curves(body, angle, run).len(),
                );
                for number in 0..count.min(listed.len()).min(20) as u32 {
                    let points = listed.points(number);
                    let (own, taken) = select(
                        points.array_windows::<2>().flatten().map(|&it| frame.undo(it)).collect(),
                        Scene::select,
                    );
                    tally.judge(
                        taken.contains(own) == curves.contains_part(id, number),
                        false,
                        || format!("seed {seed}: curve {number} of {}", body.number),
                    );
                    tally.saw(if taken.contains(own) { "curve" } else { "no curve" });
                }
            }
        });
    }
    tally.finish(&["edges", "some hidden", "curve", "no curve"]);
}
