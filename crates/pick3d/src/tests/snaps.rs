//! Snapping equals the brute force.

use fastrand::Rng;

use super::oracle::{CLOSE, Eye, Oracle, Reach, Spot};
use super::random::{Aim, Dice, Question, Sift, Staged, World};
use super::states::{neutral, same_in_every_state};
use super::tally::Tally;
use crate::{Kind, Snap, SnapKind};

const KINDS: [SnapKind; 4] = [SnapKind::Vertex, SnapKind::Midpoint, SnapKind::Edge, SnapKind::Face];

#[derive(Debug)]
pub struct Wish {
    question: Question,
    kinds: Vec<SnapKind>,
    crease_angle: f64,
}

impl Wish {
    pub fn random(rng: &mut Rng, world: &World) -> Self {
        let (aim, radius) = (Aim::pointer(rng, world), rng.within(0.0..10.0));
        Self {
            question: Question { aim, radius, sift: Sift::random(rng) },
            kinds: KINDS.into_iter().filter(|_| !rng.one_in(3)).collect(),
            crease_angle: rng.one_of(&[1.0_f64, 25.0, 100.0]).to_radians(),
        }
    }

    fn ask(&self, Staged { scene, frame, .. }: &Staged) -> Option<Snap> {
        let Question { aim: Aim::Pointer(camera, pixel), radius, ref sift } = self.question else {
            unreachable!()
        };
        let view = camera.view(frame);
        let query = view.snap_at(pixel.to_array()).with_radius(radius).with_kinds(&self.kinds);
        let query = query.with_crease_angle(self.crease_angle);
        sift.with_filter(frame, |filter| scene.snap(&query.with_filter(filter)))
    }
}

#[test]
fn snaps_equal_the_brute_force() {
    let mut tally = Tally::default();
    for seed in super::seeds(300) {
        let rng = &mut Rng::with_seed(seed);
        let world = if seed % 5 == 4 { World::of_capped_solids(rng) } else { World::random(rng) };
        let staged = world.stage(|geometry| geometry);
        for _ in 0..20 {
            check(&world, &staged, &Wish::random(rng, &world), seed, &mut tally);
        }
    }
    tally.finish(&["Vertex", "Midpoint", "Edge", "Face", "Cap", "Point", "Segment", "masked"]);
}

#[test]
fn snaps_are_the_same_in_every_state_at_every_level() {
    for seed in super::seeds(20) {
        let rng = &mut Rng::with_seed(seed);
        let world = World::random(rng);
        let wishes: Vec<_> = (0..8).map(|_| Wish::random(rng, &world)).collect();
        same_in_every_state(&world, wishes.len(), seed, |staged, at| {
            wishes[at].ask(staged).map(|snap| Snap { object: neutral(staged, snap.object), ..snap })
        });
    }
}

pub fn check(world: &World, staged: &Staged, wish: &Wish, seed: u64, tally: &mut Tally) {
    let snap = wish.ask(staged);
    let Some(reach) = Reach::of(&wish.question) else { return assert_eq!(snap, None) };
    let oracle = Oracle::new(world, Eye::aimed(&wish.question.aim), &wish.question.sift);
    let mut each =
        wish.kinds.iter().map(|&kind| (kind, oracle.snap(&reach, kind, wish.crease_angle)));
    let (kind, best) =
        each.find(|(_, best)| !best.is_empty()).unwrap_or((SnapKind::Face, Vec::new()));

    let matches = |spot: &Spot| {
        snap.is_some_and(|snap| {
            let position = staged.frame.undo(snap.position);
            let slack = if spot.kind == Kind::Sphere { 0.05 } else { 100.0 * CLOSE };
            (snap.kind, staged.thing(snap.object), snap.primitive)
                == (kind, spot.thing, spot.primitive)
                && position.distance(spot.position) < slack
                && (snap.distance / staged.frame.scale - oracle.eye.distance(position)).abs()
                    < CLOSE
                && (snap.pixel_distance - oracle.pixel_distance(&reach, spot)).abs()
                    < reach.tolerance(spot)
        })
    };
    let agrees = best.first().map_or(snap.is_none(), matches);
    tally.judge(agrees, oracle.take_doubt() || best.iter().any(matches), || {
        let thing = snap.map(|snap| staged.thing(snap.object));
        format!(
            "seed {seed}\n{wish:?}\n{:?}\nfound {thing:?} {snap:?}\nwanted {kind:?} {best:?}",
            world.frame
        )
    });
    if let Some(spot) = best.first() {
        tally.saw(kind);
        tally.saw(spot.kind);
        tally.saw(if oracle.body(spot.thing).thing.mask.is_some() { "masked" } else { "plain" });
    }
}
