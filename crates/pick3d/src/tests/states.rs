//! Neither the state of the index nor the SIMD level changes one bit of an answer.

use std::fmt::Debug;

use fastrand::Rng;
use fearless_simd::Level;

use super::random::{Question, Staged, World};
use crate::simd::FORCED;
use crate::{Hit, ObjectId};

/// Every level that this processor can run. The scalar one needs a flag: see `Cargo.toml`.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [
        best.as_sse2().map(Level::Sse2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_avx512().and(best.as_avx2()).map(Level::Avx2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser = [None];
    let levels = lesser.into_iter().flatten().chain([best]);
    #[cfg(simd_fallback)]
    let levels = levels.chain([Level::fallback()]);
    levels.collect()
}

/// Holds `ask`, for each of `count` questions, to what it says with no index over any geometry.
pub fn same_in_every_state<T: PartialEq + Debug + Sync>(
    world: &World,
    count: usize,
    seed: u64,
    ask: impl Fn(&Staged, usize) -> T + Sync,
) {
    let forgone = world.stage(|geometry| geometry.without_index());
    let wanted: Vec<T> = (0..count).map(|at| ask(&forgone, at)).collect();
    assert!(forgone.scene.iter().all(|(_, object)| object.geometry().index_bytes() == 0));

    for level in levels() {
        let check = |staged: &Staged, at: usize, state: &str| {
            FORCED.set(Some(level));
            if at.is_multiple_of(4) {
                super::validate(&staged.scene);
            }
            assert_eq!(
                ask(staged, at),
                wanted[at],
                "seed {seed}, question {at}, {state}, {level:?}"
            );
        };
        FORCED.set(Some(level));
        let [lazy, sliced, shared] = [(); 3].map(|()| world.stage(|geometry| geometry));
        // Left alone, it goes from unindexed through partly sorted to partly built.
        (0..2 * count).for_each(|at| check(&lazy, at % count, "lazy"));
        for at in 0..count {
            let mut steps = 0..1 + at;
            sliced.scene.build_index_while(|| steps.next().is_some());
            check(&sliced, at, "in slices");
        }
        sliced.scene.build_index();
        assert!(sliced.scene.build_index_while(|| false));
        (0..count).for_each(|at| check(&sliced, at, "whole"));
        std::thread::scope(|threads| {
            threads.spawn(|| (0..count).for_each(|at| check(&shared, at, "threaded")));
            threads.spawn(|| (0..count).rev().for_each(|at| check(&shared, at, "threaded")));
            shared.scene.build_index();
        });
    }
    FORCED.set(None);
}

/// With an id that is the same in every staging of a world.
pub fn neutral(staged: &Staged, id: ObjectId) -> ObjectId {
    ObjectId { serial: staged.thing(id) as u64, slot: 0 }
}

#[test]
fn picks_are_the_same_in_every_state_at_every_level() {
    for seed in super::seeds(40) {
        let rng = &mut Rng::with_seed(seed);
        let world = World::random(rng);
        let questions: Vec<_> = (0..12).map(|_| Question::random(rng, &world)).collect();
        same_in_every_state(&world, questions.len(), seed, |staged, at| {
            let (hit, hits) = questions[at].ask(staged);
            let neutral = |hit: Hit| Hit { object: neutral(staged, hit.object), ..hit };
            (hit.map(neutral), hits.into_iter().map(neutral).collect::<Vec<_>>())
        });
    }
}

#[test]
fn the_worlds_are_large_enough_to_be_indexed_by_degrees() {
    let has_many_states = |&seed: &u64| {
        let rng = &mut Rng::with_seed(seed);
        let world = World::random(rng);
        let staged = world.stage(|geometry| geometry);
        let mut sizes = vec![staged.scene.index_bytes()];
        for _ in 0..24 {
            Question::random(rng, &world).ask(&staged);
            sizes.push(staged.scene.index_bytes());
        }
        sizes.dedup();
        sizes.len() > 5
    };
    assert!((0..60).filter(has_many_states).count() >= 20);
}
