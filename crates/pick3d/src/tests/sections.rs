//! Sections equal the brute force, and a solid's are closed.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::DVec3;

use super::oracle::Oracle;
use super::random::{Cut, Sift, World};
use super::states::{neutral, same_in_every_state};
use super::tally::Tally;
use crate::{Filter, Kind, SectionOutline};

#[test]
fn sections_equal_the_brute_force() {
    let mut tally = Tally::default();
    for seed in super::seeds(400) {
        let rng = &mut Rng::with_seed(seed);
        let (mut world, sift) = (World::random(rng), Sift::random(rng));
        let (staged, frame, centre) =
            (world.stage(|geometry| geometry), world.frame, world.landmark(rng));
        let (oracle, plane) =
            (Oracle::in_space(&mut world, &sift), Cut::random(rng, centre, 0.1).planes[0]);
        let outlines =
            sift.with_filter(&frame, |it| staged.scene.section(frame.plane(plane), &it).unwrap());
        assert!(outlines.is_sorted_by(|a, b| a.object < b.object
            || (a.object == b.object && a.length > b.length * (1.0 - 1e-9))));

        let mut lengths = BTreeMap::<_, f64>::new();
        for SectionOutline { object, closed, length, points, primitives, .. } in &outlines {
            let (body, points) = (
                oracle.body(staged.thing(*object)),
                points.iter().map(|&it| frame.undo(it)).collect::<Vec<_>>(),
            );
            assert_eq!(points.len(), primitives.len() + usize::from(!closed), "seed {seed}");
            let side = |at: usize| [points[at], points[(at + 1) % points.len()]];
            let sides = (0..primitives.len()).map(side);
            assert!(
                (sides.clone().map(|[a, b]| a.distance(b)).sum::<f64>() - length / frame.scale)
                    .abs()
                    < 1e-5
            );
            for ([a, b], &primitive) in sides.clone().zip(primitives) {
                *lengths.entry((body.number, primitive)).or_default() += a.distance(b);
            }
            if body.thing.mesh.is_solid && body.cuts.is_empty() && body.thing.mask.is_none() {
                let area: DVec3 = sides.map(|[a, b]| (a - points[0]).cross(b - points[0])).sum();
                let is_longest =
                    outlines.iter().find(|it| it.object == *object).unwrap().length == *length;
                assert!(
                    *closed && !(is_longest && area.dot(plane.truncate()) > 0.0),
                    "seed {seed}"
                );
                tally.saw(if body.thing.is_mirrored { "mirrored solid" } else { "solid" });
            }
            tally.saw(if body.cuts.is_empty() { "whole" } else { "clipped" });
            tally.saw(if body.thing.mask.is_some() { "masked" } else { "plain" });
        }
        for body in oracle.targets().filter(|body| body.kind() == Kind::Triangle) {
            for shape in &body.shapes {
                let (found, wanted) = (
                    lengths.remove(&(body.number, shape.number)).unwrap_or(0.0),
                    oracle.cut_length(body, shape, plane),
                );
                tally.judge((found - wanted).abs() < 1e-4, oracle.take_doubt(), || {
                    format!("seed {seed}: {} {}: {found} for {wanted}", body.number, shape.number)
                });
            }
        }
        assert!(lengths.is_empty(), "seed {seed}");
    }
    tally.finish(&["solid", "mirrored solid", "clipped", "masked"]);
}

#[test]
fn sections_are_the_same_in_every_state_at_every_level() {
    for seed in super::seeds(20) {
        let rng = &mut Rng::with_seed(seed);
        let world = World::random(rng);
        let planes: Vec<_> = (0..4)
            .map(|_| world.frame.plane(Cut::random(rng, DVec3::ZERO, 1.0).planes[0]))
            .collect();
        same_in_every_state(&world, planes.len(), seed, |staged, at| {
            let outlines = staged.scene.section(planes[at], &Filter::new()).unwrap().into_iter();
            outlines
                .map(|it| SectionOutline { object: neutral(staged, it.object), ..it })
                .collect::<Vec<_>>()
        });
    }
}
