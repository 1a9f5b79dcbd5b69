//! Lassos against a plain loop over their sides, and the work that they take.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::DVec2;

use super::work::sides_read_by;
use super::{Outline, Overlap};
use crate::math::{Rect, sides};

/// Paths within the square from -1 to 1.
fn paths(count: usize, rng: &mut Rng) -> [(&'static str, Vec<DVec2>); 7] {
    let mut path = |point: &dyn Fn(f64, f64, &mut Rng) -> DVec2| {
        (0..count).map(|at| point(at as f64, at as f64 / count as f64, rng)).collect()
    };
    let round = |turns: f64| DVec2::from_angle(TAU * turns);
    let step = (count * 3 / 10 + 1) as f64;
    [
        ("smooth", path(&|_, t, _| round(t) * (0.8 + 0.2 * round(5.0 * t).x))),
        ("random", path(&|_, _, rng| round(rng.f64()) * rng.f64().sqrt())),
        ("star", path(&|_, t, _| round(t * step))),
        ("scribble", path(&|at, t, _| DVec2::new(at % 2.0 * 2.0 - 1.0, 2.0 * t - 1.0))),
        ("loops", path(&|at, _, rng| round(at / 20.3) * (0.9 + 0.1 * rng.f64()))),
        ("retraced", path(&|at, _, _| round(at / 20.0))),
        // These sides repeat, overlap and lie along the borders of cells.
        ("lattice", path(&|_, _, rng| (anywhere(rng) * 4.0).round() / 4.0)),
    ]
}

fn anywhere(rng: &mut Rng) -> DVec2 {
    DVec2::new(rng.f64(), rng.f64()) * 2.0 - 1.0
}

fn winding(path: &[DVec2], point: DVec2) -> i32 {
    let mut winding = 0;
    for (&from, &to) in path.iter().zip(path.iter().cycle().skip(1)) {
        let side = (to - from).perp_dot(point - from);
        winding += i32::from(from.y <= point.y && point.y < to.y && side > 0.0);
        winding -= i32::from(to.y <= point.y && point.y < from.y && side < 0.0);
    }
    winding
}

fn is_on_rim(path: &[DVec2], point: DVec2, slack: f64) -> bool {
    let rect = Rect::around(&[point]).grown(slack);
    let mut sides = path.iter().zip(path.iter().cycle().skip(1));
    sides.any(|(&from, &to)| rect.span([from, to]).is_some())
}

#[test]
fn a_lasso_agrees_with_a_plain_loop_over_its_sides() {
    let rng = &mut Rng::with_seed(1);
    for (scale, offset) in [(400.0, 0.0), (1e9, 0.0), (1e-5, 30.0), (1e3, 9e8)] {
        for (name, path) in [1, 2, 3, 40, 400].map(|count| paths(count, rng)).concat() {
            let path: Vec<_> = path.iter().map(|point| point * scale + offset).collect();
            let outline = Outline::lasso(path.clone(), 1000.0);
            let on_rim = |point| is_on_rim(&path, point, outline.slack);
            let is_inside = |point| on_rim(point) || winding(&path, point) != 0;
            for _ in 0..60 {
                let case = format!("{name} of {} at scale {scale}", path.len());
                let centre = match rng.u8(..3) {
                    0 => path[rng.usize(..path.len())],
                    1 => (anywhere(rng) * 8.0).round() / 8.0 * scale + offset,
                    _ => anywhere(rng) * 1.1 * scale + offset,
                };
                assert_eq!(outline.contains(centre), is_inside(centre), "{case}");

                let radius = scale * 0.5_f64.powi(rng.i32(0..8));
                let rect = Rect::around(&[centre]).grown(radius);
                let (share, near) = (outline.overlap(&rect), outline.part_within(&rect.corners()));
                let has_hole = outline.has_hole_under(&rect, &|_| true);
                assert!(share == Overlap::Partial || !has_hole, "{case}");
                let side = [0; 2].map(|_| centre + anywhere(rng) * radius);
                let stretches: Vec<_> = outline.stretches(side).collect();
                for _ in 0..8 {
                    let point = centre + anywhere(rng) * radius;
                    let wrong = if is_inside(point) { Overlap::None } else { Overlap::Full };
                    assert_ne!(share, wrong, "{case}");
                    if !on_rim(point) {
                        assert_eq!(winding(&near, point), winding(&path, point), "{case}");
                    }
                    let along = rng.f64();
                    let point = side[0].lerp(side[1], along);
                    let &(ends, said) = stretches.iter().find(|(at, _)| along <= at[1]).unwrap();
                    let middle = side[0].lerp(side[1], ends[0].midpoint(ends[1]));
                    assert!(said == is_inside(point) || on_rim(point) || on_rim(middle), "{case}");
                }
            }
        }
    }
}

#[test]
fn every_hole_under_a_window_is_found() {
    let rng = &mut Rng::with_seed(2);
    for (name, path) in [10, 100, 1000].map(|count| paths(count, rng)).concat() {
        let outline = Outline::lasso(path.clone(), 1.0);
        for _ in 0..200 {
            let (centre, radius) = (anywhere(rng), 0.5_f64.powi(rng.i32(1..7)));
            let rect = Rect::around(&[centre]).grown(radius);
            let [any_outside, any_inside] = [false, true].map(|inside| {
                (0..20).any(|_| (winding(&path, centre + anywhere(rng) * radius) != 0) == inside)
            });
            let has_hole = outline.has_hole_under(&rect, &|point| {
                assert_eq!(winding(&path, point), 0, "{name}");
                true
            });
            assert!(has_hole || !(any_outside && any_inside), "{name}");
        }
    }
}

#[test]
fn a_query_reads_few_of_the_sides_of_a_lasso_that_crosses_itself() {
    const QUERIES: usize = 20_000;
    let rng = &mut Rng::with_seed(3);
    for (name, path) in paths(10_000, rng) {
        let outline = Outline::lasso(path, 1.0);
        let read = sides_read_by(|| {
            for _ in 0..QUERIES {
                let corners = Rect::around(&[anywhere(rng)]).grown(0.001).corners();
                if outline.overlap(&Rect::around(&corners)) == Overlap::Partial {
                    outline.meets_sides(&corners);
                }
            }
        });
        // This includes building the tree. A loop over the path reads 10,000 for each test.
        assert!(read / QUERIES < 1500, "{name}: {} sides a query", read / QUERIES);
    }
}

#[test]
fn a_box_that_sides_cross_is_inside_if_the_path_winds_often_enough() {
    let [_, _, (_, star), ..] = paths(1000, &mut Rng::with_seed(4));
    let rect = Rect::around(&[DVec2::new(0.7, 0.0)]).grown(0.01);
    assert!(sides(&star).any(|side| rect.span(side).is_some()));
    assert_eq!(Outline::lasso(star, 1.0).overlap(&rect), Overlap::Full);
}

#[test]
fn making_a_lasso_builds_no_tree() {
    let [(_, smooth), ..] = paths(10_000, &mut Rng::with_seed(5));
    assert_eq!(sides_read_by(|| drop(Outline::lasso(smooth, 1.0))), 0);
}
