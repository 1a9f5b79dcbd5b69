//! The nearest point, and what a sphere or a box takes, equal the brute force.

use std::collections::BTreeSet;

use fastrand::Rng;
use glam::{DAffine3, DMat4, DVec3};

use super::oracle::{CLOSE, Oracle};
use super::random::{Dice, Sift, World};
use super::states::{neutral, same_in_every_state};
use super::tally::Tally;
use crate::{Hit, Kind, NearestQuery, OverlapQuery, Selection};

/// Sampling a sphere is slow.
fn world(rng: &mut Rng) -> World {
    let spheres = |world: &World| world.things.iter().map(|it| it.mesh.radii.len()).sum::<usize>();
    std::iter::repeat_with(|| World::random(rng)).find(|world| spheres(world) < 40).unwrap()
}

#[test]
fn the_nearest_point_equals_the_brute_force() {
    let mut tally = Tally::default();
    for seed in super::seeds(200) {
        let rng = &mut Rng::with_seed(seed);
        let (mut world, sift) = (world(rng), Sift::random(rng));
        let (staged, frame) = (world.stage(|geometry| geometry), world.frame);
        let points: Vec<_> =
            (0..12).map(|at| world.landmark(rng) * if at < 10 { 1.0 } else { 9.0 }).collect();
        let oracle = Oracle::in_space(&mut world, &sift);
        let shapes = oracle.targets().flat_map(|body| body.shapes.iter().map(move |it| (body, it)));
        let drawn: Vec<_> = shapes
            .map(|(body, it)| ((body.number, it.number), oracle.drawn_in_space(body, it)))
            .collect();
        for point in points {
            let within = rng.one_of(&[f64::INFINITY, f64::INFINITY, 0.1]);
            let query = NearestQuery::new(frame.point(point).to_array())
                .unwrap()
                .within(within * frame.scale)
                .unwrap();
            let hit =
                sift.with_filter(&frame, |filter| staged.scene.nearest(&query.with_filter(filter)));
            let to = |polygons: &[Vec<DVec3>], point| {
                polygons.iter().map(|it| Oracle::distance_to(it, point)).fold(f64::MAX, f64::min)
            };
            let least = drawn.iter().map(|it| to(&it.1.0, point)).fold(f64::MAX, f64::min);
            // What is found must be drawn, and nothing that is drawn may be nearer.
            let agrees = hit.map_or(least > within || least == f64::MAX, |hit| {
                let (position, distance) = (frame.undo(hit.position), hit.distance / frame.scale);
                let key = (staged.thing(hit.object), hit.primitive.unwrap());
                let (polygons, blur) = &drawn.iter().find(|it| it.0 == key).unwrap().1;
                tally.saw(hit.kind);
                oracle.doubt_if(hit.kind == Kind::Sphere && polygons.len() < 100);
                (position.distance(point) - distance).abs() < CLOSE
                    && to(polygons, position) < blur + CLOSE
                    && oracle.clip_margin(oracle.body(key.0), position) > -CLOSE
                    && distance < least.min(within) + CLOSE + 1e-3 * blur
            });
            tally.judge(agrees, oracle.take_doubt(), || {
                format!("seed {seed}: {point} {hit:?}, wanted {least}")
            });
        }
    }
    tally.finish(&["Triangle", "Segment", "Point", "Sphere"]);
}

#[test]
fn nearest_points_are_the_same_in_every_state_at_every_level() {
    for seed in super::seeds(20) {
        let rng = &mut Rng::with_seed(seed);
        let world = World::random(rng);
        let points: Vec<_> =
            (0..8).map(|_| world.frame.point(world.landmark(rng)).to_array()).collect();
        same_in_every_state(&world, points.len(), seed, |staged, at| {
            let hit = staged.scene.nearest(&NearestQuery::new(points[at]).unwrap());
            hit.map(|hit| Hit { object: neutral(staged, hit.object), ..hit })
        });
    }
}

#[test]
fn spheres_and_boxes_take_what_the_brute_force_takes() {
    let mut tally = Tally::default();
    for seed in super::seeds(200) {
        let rng = &mut Rng::with_seed(seed);
        let (mut world, sift) = (world(rng), Sift::random(rng));
        let (staged, frame, centre) =
            (world.stage(|geometry| geometry), world.frame, world.landmark(rng));
        let (oracle, radius, is_ball) =
            (Oracle::in_space(&mut world, &sift), rng.within(0.05..1.6), rng.bool());
        let placed =
            DAffine3::from_scale_rotation_translation(rng.point(0.5) + 1.0, rng.rotation(), centre);
        let matrix =
            DMat4::from_mat3_translation(placed.matrix3 * frame.scale, frame.point(centre));
        let query = match is_ball {
            true => OverlapQuery::sphere(frame.point(centre).to_array(), radius * frame.scale),
            false => OverlapQuery::obb([radius; 3], [-radius; 3], matrix.to_cols_array()),
        };
        let local = |point: DVec3| {
            if is_ball { point - centre } else { placed.inverse().transform_point3(point) }
        };
        let holds = |point: DVec3, radius| {
            radius >= if is_ball { local(point).length() } else { local(point).abs().max_element() }
        };
        let touches = |polygon: &Vec<DVec3>, radius: f64| match is_ball {
            true => Oracle::distance_to(polygon, centre) <= radius,
            false => {
                let sides: Vec<_> = DVec3::AXES
                    .iter()
                    .flat_map(|&it| [it.extend(radius), (-it).extend(radius)])
                    .collect();
                Oracle::meets(&polygon.iter().map(|&it| local(it)).collect::<Vec<_>>(), &sides)
            }
        };
        let [touching, enclosed, vertices, objects, whole] = sift.with_filter(&frame, |filter| {
            let (scene, query) = (&staged.scene, query.unwrap().with_filter(filter));
            let [touching, enclosed] =
                [query, query.enclosed()].map(|it| scene.overlap_primitives(&it));
            [
                touching,
                enclosed,
                scene.overlap_vertices(&query),
                scene.overlap(&query),
                scene.overlap(&query.enclosed()),
            ]
        });
        assert!(objects.objects().eq(touching.objects()), "seed {seed}");
        assert!(
            touching.objects().all(|id| oracle.body(staged.thing(id)).is_target),
            "seed {seed}"
        );

        for body in oracle.targets() {
            let (id, mut escapes, mut inside) = (staged.ids[body.number], false, BTreeSet::new());
            for shape in &body.shapes {
                let (polygons, blur) = oracle.drawn_in_space(body, shape);
                let verdicts = |radius| {
                    let is_touched = polygons.iter().any(|it| touches(it, radius));
                    [
                        is_touched,
                        is_touched && polygons.iter().flatten().all(|&it| holds(it, radius)),
                    ]
                };
                let found =
                    [&touching, &enclosed].map(|it: &Selection| it.contains_part(id, shape.number));
                let near =
                    [-1.0, 0.0, 1.0].map(|side| verdicts(radius + side * (CLOSE + 2.0 * blur)));
                let agrees = (0..2).all(|at| near.iter().any(|it| it[at] == found[at]));
                tally.judge(agrees, blur > 0.0 && polygons.len() < 100, || {
                    format!("seed {seed}: {} {}", body.number, shape.number)
                });
                tally.saw((body.kind(), found));
                escapes |= !polygons.is_empty() && !found[1];
                for (&vertex, weights) in
                    body.thing.mesh.primitives[shape.number as usize].iter().zip(DVec3::AXES)
                {
                    let is_drawn = !oracle.parts(body, shape, vec![weights]).is_empty();
                    inside.extend((is_drawn && holds(shape.at(weights), radius)).then_some(vertex));
                }
            }
            let agrees = whole.contains(id) == (objects.contains(id) && !escapes)
                && vertices.parts(id).eq(inside);
            tally.judge(agrees, body.kind() == Kind::Sphere, || {
                format!("seed {seed}: all of {}", body.number)
            });
        }
    }
    tally.finish(&[
        "(Triangle, [true, false])",
        "(Triangle, [true, true])",
        "(Segment, [true, false])",
        "(Sphere, [true, true])",
        "(Sphere, [true, false])",
        "(Point, [true, true])",
    ]);
}
