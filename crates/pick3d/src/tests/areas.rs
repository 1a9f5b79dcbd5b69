//! Selection through what is in front equals the brute force.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::DVec2;

use super::oracle::{Body, Eye, Oracle, Presence, Region};
use super::random::{Marquee, Staged, Taken, World};
use super::tally::Tally;
use crate::Kind;

const SIZES: [f64; 4] = [2.0, 10.0, 30.0, 60.0];

#[test]
fn through_selections_equal_the_brute_force() {
    let mut tally = Tally::default();
    for seed in super::seeds(120) {
        let rng = &mut Rng::with_seed(seed);
        let world = World::random(rng);
        let staged = world.stage(|geometry| geometry);
        for _ in 0..5 {
            check(&world, &staged, &Marquee::random(rng, &world, &SIZES), seed, &mut tally);
        }
    }
    let kinds = ["Triangle", "Segment", "Point", "Sphere"].map(|kind| format!("({kind}, true)"));
    tally.finish(&[&kinds[0], &kinds[1], &kinds[2], &kinds[3], "enclosed", "cut", "vertices"]);
}

#[test]
fn selections_of_capped_solids_equal_the_brute_force() {
    let mut tally = Tally::default();
    for seed in super::seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let world = World::of_capped_solids(rng);
        let staged = world.stage(|geometry| geometry);
        for _ in 0..5 {
            check(&world, &staged, &Marquee::random(rng, &world, &SIZES), seed, &mut tally);
        }
    }
    tally.finish(&["decided by a cap", "enclosed", "cut"]);
}

#[test]
fn selections_are_the_same_in_every_state_at_every_level() {
    for seed in super::seeds(16) {
        let rng = &mut Rng::with_seed(seed);
        let world = World::random(rng);
        let marquees: Vec<_> = (0..4).map(|_| Marquee::random(rng, &world, &SIZES[..3])).collect();
        super::states::same_in_every_state(&world, marquees.len(), seed, |staged, at| {
            marquees[at].ask(staged, at & 1 != 0, at & 2 != 0)
        });
    }
}

pub fn check(world: &World, staged: &Staged, marquee: &Marquee, seed: u64, tally: &mut Tally) {
    let oracle = Oracle::new(world, Eye::of(&marquee.camera), &marquee.sift);
    let taken = [false, true].map(|enclosed| marquee.ask(staged, enclosed, false));
    let [touching, enclosed] = &taken;
    let case = format!("seed {seed}\n{marquee:?}\n{:?}", world.frame);
    assert!(is_subset(&enclosed.objects, &touching.objects), "{case}");
    assert!(is_subset(&enclosed.by_tag, &touching.by_tag), "{case}");
    assert!(is_subset(&enclosed.primitives, &touching.primitives), "{case}");
    assert_eq!(enclosed.vertices, touching.vertices, "{case}");
    assert!(touching.by_tag.iter().all(|&thing| oracle.body(thing).is_target), "{case}");
    assert!(
        touching.primitives.iter().all(|(thing, _)| touching.objects.contains(thing)),
        "{case}"
    );

    let region = Region::of(&marquee.outline);
    let mut tags = BTreeMap::<u64, Presence>::new();
    let mut is_close = false;
    for body in oracle.targets() {
        let judge =
            Judge { oracle: &oracle, body, marquee, region: &region, taken: &taken, case: &case };
        let (presence, is_sure) = judge.object(tally);
        judge.vertices(tally);
        is_close |= !is_sure;
        let all = tags.entry(body.thing.tag).or_default();
        *all = all.or(presence);
    }
    for (taken, enclosed) in taken.iter().zip([false, true]) {
        let is_taken = |body: &&Body| tags[&body.thing.tag].is_taken(enclosed);
        let wanted: Vec<_> = oracle.targets().filter(is_taken).map(|body| body.number).collect();
        // An untouched member's cap may stick out between the samples.
        let has_caps = oracle.targets().any(|body| body.thing.is_capped && !body.cuts.is_empty());
        tally.judge(taken.by_tag == wanted, is_close || (enclosed && has_caps), || {
            format!("{case}\nby tag {:?}, wanted {wanted:?}", taken.by_tag)
        });
    }
}

pub fn is_subset<T: Ord>(some: &[T], all: &[T]) -> bool {
    some.iter().all(|item| all.binary_search(item).is_ok())
}

struct Judge<'a> {
    oracle: &'a Oracle<'a>,
    body: &'a Body<'a>,
    marquee: &'a Marquee,
    region: &'a Region,
    /// Touching, then enclosed.
    taken: &'a [Taken; 2],
    case: &'a str,
}

impl Judge<'_> {
    /// Whether something holds of the outline once it is moved by a hair.
    fn nearly(&self, holds: impl Fn(&Region) -> bool) -> bool {
        let hair = if self.body.kind() == Kind::Sphere { 0.05 } else { 1e-4 };
        let shifts = (0..8).map(|eighth| DVec2::from_angle(f64::from(eighth) * 0.8) * hair);
        shifts.map(|by| Region::of(&self.marquee.outline.shifted(by))).any(|region| holds(&region))
    }

    /// Judges the body and its primitives. Returns its presence, and whether all agreed.
    fn object(&self, tally: &mut Tally) -> (Presence, bool) {
        let Self { oracle, body, region, taken, case, .. } = self;
        let verdicts =
            |presence: Presence| [false, true].map(|enclosed| presence.is_taken(enclosed));
        let (mut whole, mut all_agree, mut drawn) = (Presence::default(), true, [0; 2]);
        for shape in &body.shapes {
            let found = taken
                .each_ref()
                .map(|taken| is_subset(&[(body.number, shape.number)], &taken.primitives));
            let presence = oracle.presence(body, shape, region);
            let agrees = found == verdicts(presence);
            let is_close = !agrees
                && self.nearly(|region| found == verdicts(oracle.presence(body, shape, region)));
            if found[0] || presence.inside {
                tally.judge(agrees, is_close, || {
                    format!(
                        "{case}\n{:?} {} of {}: {found:?}, but {presence:?}",
                        body.kind(),
                        shape.number,
                        body.number
                    )
                });
                tally.saw((body.kind(), found[1]));
            }
            (whole, all_agree) = (whole.or(presence), all_agree && agrees);
            drawn = [0, 1].map(|mode| drawn[mode] + usize::from(found[mode]));
        }
        let count =
            |taken: &Taken| taken.primitives.iter().filter(|(of, _)| *of == body.number).count();
        assert_eq!(taken.each_ref().map(count), drawn, "{case}\na degenerate primitive is taken");

        let found = taken.each_ref().map(|taken| taken.objects.contains(&body.number));
        // The oracle only samples caps, so it looks closer for a sliver that it may have missed.
        let mut with_caps = whole.or(oracle.cap_presence(body, region, 10));
        for steps in [200, 1200] {
            if found != verdicts(with_caps) {
                with_caps = with_caps.or(oracle.cap_presence(body, region, steps));
            }
        }
        let agrees = found == verdicts(with_caps);
        tally.judge(agrees, !all_agree, || {
            format!(
                "{case}\nobject {}: {found:?}, but {whole:?}, with caps {with_caps:?}",
                body.number
            )
        });
        if verdicts(whole) != verdicts(with_caps) {
            tally.saw("decided by a cap");
        }
        match found {
            [true, true] => tally.saw("enclosed"),
            [true, false] if !body.cuts.is_empty() => tally.saw("cut"),
            _ => {}
        }
        (with_caps, agrees)
    }

    fn vertices(&self, tally: &mut Tally) {
        let Self { oracle, body, region, taken, case, .. } = self;
        let ours = taken[0].vertices.iter().filter(|(thing, _)| *thing == body.number);
        let found: Vec<u32> = ours.map(|&(_, vertex)| vertex).collect();
        let wanted = |region: &Region| oracle.vertices_in(body, region, |_| true);
        let agrees = found == wanted(region);
        if !(agrees && found.is_empty()) {
            tally.saw("vertices");
            tally.judge(agrees, !agrees && self.nearly(|region| found == wanted(region)), || {
                format!(
                    "{case}\nvertices of {}: {found:?}, wanted {:?}",
                    body.number,
                    wanted(region)
                )
            });
        }
    }
}
