//! `pick` and `pick_all` equal the brute force, in every field.

use fastrand::Rng;
use glam::{DVec2, DVec3};

use super::oracle::{CLOSE, Eye, Oracle, Reach, Spot};
use super::random::{Aim, Question, Staged, World};
use super::tally::Tally;
use crate::{Hit, Kind, Side};

#[test]
fn picks_equal_the_brute_force() {
    let mut tally = Tally::default();
    for seed in super::seeds(300) {
        let rng = &mut Rng::with_seed(seed);
        let world = if seed % 5 == 4 { World::of_capped_solids(rng) } else { World::random(rng) };
        let staged = world.stage(|geometry| geometry);
        for _ in 0..25 {
            check(&world, &staged, &Question::random(rng, &world), seed, &mut tally);
        }
    }
    let kinds = ["Triangle", "Segment", "Point", "Sphere", "Cap"];
    tally.finish(&[&kinds[..], &["beside", "miss", "all hidden", "tie", "masked"]].concat());
}

pub fn check(world: &World, staged: &Staged, question: &Question, seed: u64, tally: &mut Tally) {
    let (hit, hits) = question.ask(staged);
    let Some(reach) = Reach::of(question) else { return assert_eq!((hit, hits), (None, vec![])) };
    let oracle = Oracle::new(world, Eye::aimed(&question.aim), &question.sift);
    let judge = Judge { oracle: &oracle, staged, question, reach: &reach };
    let case = |found: &[Hit], wanted: &[Spot]| {
        let things: Vec<_> = found.iter().map(|hit| staged.thing(hit.object)).collect();
        format!(
            "seed {seed}\n{question:?}\n{:?}\nfound {things:?} {found:?}\nwanted {wanted:?}",
            world.frame
        )
    };

    let all = oracle.all(&reach);
    let is_close = oracle.take_doubt();
    let (mut extra, mut missing) = (hits.clone(), all.clone());
    extra.retain(|hit| {
        let at = missing.iter().position(|spot| judge.matches(hit, spot));
        at.map(|at| missing.remove(at)).is_none()
    });
    tally.judge(extra.is_empty() && missing.is_empty(), is_close, || case(&extra, &missing));
    assert!(hits.is_sorted_by(|a, b| a.distance <= b.distance + 1e-11 * b.distance.abs()));

    let best = oracle.best(&reach, &all);
    let is_among =
        |spots: &[Spot]| hit.is_some_and(|hit| spots.iter().any(|at| judge.matches(&hit, at)));
    let agrees = if best.is_empty() { hit.is_none() } else { is_among(&best[..1]) };
    // Where the chords of a sphere put its spot, the verdict on hiding may be another.
    let has_chords = all.iter().any(|spot| judge.is_hidden_only_here(spot));
    let is_close = is_close | oracle.take_doubt() || is_among(&best) || has_chords;
    tally.judge(agrees, is_close, || case(hit.as_slice(), &best));

    match best.first() {
        None => tally.saw(if all.is_empty() { "miss" } else { "all hidden" }),
        Some(spot) => {
            let is_masked = oracle.body(spot.thing).thing.mask.is_some();
            let traits =
                [("beside", spot.gap > 0.0), ("tie", best.len() > 1), ("masked", is_masked)];
            traits.iter().filter(|(_, holds)| *holds).for_each(|(name, _)| tally.saw(name));
            tally.saw(spot.kind);
        }
    }
}

struct Judge<'a> {
    oracle: &'a Oracle<'a>,
    staged: &'a Staged,
    question: &'a Question,
    reach: &'a Reach,
}

impl Judge<'_> {
    fn matches(&self, hit: &Hit, spot: &Spot) -> bool {
        let Self { oracle, staged, question, reach } = self;
        let (frame, body) = (staged.frame, oracle.body(spot.thing));
        let gap = match question.aim {
            Aim::Pointer(..) => hit.pixel_distance,
            Aim::Free { is_cone: true, .. } => hit.pixel_distance.tan(),
            Aim::Free { .. } => hit.pixel_distance / frame.scale,
        };
        // Near its least, a gap changes too slowly to pin the spot on a sphere.
        let slack = if spot.kind == Kind::Sphere && spot.gap > 0.0 { 0.05 } else { 100.0 * CLOSE };
        let near = |found: Option<DVec3>, wanted: Option<DVec3>| match found.zip(wanted) {
            Some((found, wanted)) => found.distance(wanted) < slack,
            None => found == wanted,
        };
        let position = frame.undo(hit.position);
        let side = body.is_surface().then_some(if spot.is_back { Side::Back } else { Side::Front });
        let is_on_silhouette = spot.kind == Kind::Sphere
            && spot.normal.unwrap().dot(oracle.eye.towards(position)).abs() < slack;
        let weights = matches!(spot.kind, Kind::Triangle | Kind::Segment).then_some(spot.weights);
        let uv = spot.primitive.and_then(|primitive| body.uv(primitive, spot.weights));
        (staged.thing(hit.object), hit.primitive) == (spot.thing, spot.primitive)
            && (hit.tag, hit.kind) == (body.thing.tag, spot.kind)
            && (hit.side == side || is_on_silhouette)
            && (gap - oracle.pixel_distance(reach, spot)).abs() < reach.tolerance(spot)
            && (hit.distance / frame.scale - oracle.eye.distance(position)).abs() < CLOSE
            && near(Some(position), Some(spot.position))
            && near(hit.normal.map(DVec3::from), spot.normal)
            && near(hit.barycentric.map(DVec3::from), weights)
            && near(hit.uv.map(|uv| DVec2::from(uv).extend(0.0)), uv.map(|uv| uv.extend(0.0)))
    }

    fn is_hidden_only_here(&self, spot: &Spot) -> bool {
        let nudges = DVec3::AXES.into_iter().flat_map(|axis| [axis * 0.005, axis * -0.005]);
        let mut nudged = nudges.map(|nudge| Spot { position: spot.position + nudge, ..*spot });
        spot.kind == Kind::Sphere
            && spot.gap > 0.0
            && nudged.any(|other| self.oracle.is_hidden(&other) != self.oracle.is_hidden(spot))
    }
}
