//! A query is right straight after any edit, whatever the index had done before.

use std::sync::Arc;

use fastrand::Rng;

use super::random::{Dice, Marquee, Question, Staged, Thing, World};
use super::snaps::Wish;
use super::tally::Tally;

#[test]
fn queries_equal_the_brute_force_through_any_edits() {
    let mut tally = Tally::default();
    for seed in super::seeds(45) {
        let rng = &mut Rng::with_seed(seed);
        let mut world = World::random(rng);
        let mut staged = world.stage(|geometry| geometry);
        let mut before = None;
        for round in 0..25 {
            if round == 12 {
                let (things, Staged { scene, ids, frame }) = (world.things.clone(), &staged);
                let clone = Staged { scene: scene.clone(), ids: ids.clone(), frame: *frame };
                before = Some((World { things, frame: *frame }, clone));
            }
            // A burst now and then, so that most objects of a crowd have changed.
            for _ in 0..rng.one_of(&[0, 1, 1, 2, 1 + world.things.len().min(160) / 2]) {
                edit(rng, &mut world, &mut staged, &mut tally);
            }
            let mut steps = 0..rng.one_of(&[0, 0, 1, 3, 1000]);
            staged.scene.build_index_while(|| steps.next().is_some());
            super::validate(&staged.scene);
            for _ in 0..2 {
                let question = Question::random(rng, &world);
                super::picks::check(&world, &staged, &question, seed, &mut tally);
            }
            super::snaps::check(&world, &staged, &Wish::random(rng, &world), seed, &mut tally);
        }
        // A clone is as it was, whatever has been done since.
        let (old_world, clone) = before.unwrap();
        for _ in 0..10 {
            super::picks::check(
                &old_world,
                &clone,
                &Question::random(rng, &old_world),
                seed,
                &mut tally,
            );
        }
        let marquee = Marquee::random(rng, &world, &[10.0]);
        super::areas::check(&world, &staged, &marquee, seed, &mut tally);
    }
    tally.finish(&[
        "insert", "remove", "move", "hide", "deform", "replace", "nudge", "undo", "Triangle",
        "Point",
    ]);
}

fn edit(rng: &mut Rng, world: &mut World, staged: &mut Staged, tally: &mut Tally) {
    let Staged { scene, ids, frame } = staged;
    let at = rng.u32(..ids.len() as u32) as usize;
    let size = if ids.len() > 50 { 0.3 } else { 1.0 };
    let (id, thing) = (ids[at], &mut world.things[at]);
    let other = Thing::random(rng, thing.mesh.clone(), size);
    let Some(geometry) = scene.get(id).map(|object| object.geometry().clone()) else {
        ids.push(
            scene.insert(other.object(other.mesh.geometry(frame.in_vertices), frame)).unwrap(),
        );
        return world.things.push(other);
    };
    let name = rng.one_of(&[
        "insert", "remove", "move", "move", "hide", "deform", "replace", "nudge", "nudge", "undo",
    ]);
    tally.saw(name);
    match name {
        "insert" => {
            ids.push(scene.insert(other.object(geometry, frame)).unwrap());
            world.things.push(other);
        }
        "remove" => {
            thing.visible = false;
            scene.remove(id).unwrap();
        }
        "move" => {
            (thing.transform, thing.is_mirrored) = (other.transform, other.is_mirrored);
            scene.set_transform(id, frame.transform(&thing.transform)).unwrap();
        }
        "hide" => {
            thing.visible = !thing.visible;
            scene.set_visible(id, thing.visible).unwrap();
        }
        "deform" => {
            thing.mesh = Arc::new(thing.mesh.deformed(rng));
            scene.set_positions(id, thing.mesh.buffer(frame.in_vertices)).unwrap();
        }
        // Moving one vertex would open a solid.
        "nudge" if !thing.is_capped => {
            let mesh = Arc::make_mut(&mut thing.mesh);
            mesh.is_solid &= mesh.kind != crate::Kind::Triangle;
            let vertices: Vec<_> =
                (0..rng.u8(..4)).map(|_| rng.u32(..mesh.positions.len() as u32)).collect();
            let has_uv = |it: &u32| {
                mesh.uvs
                    .as_ref()
                    .is_none_or(|uvs| uvs[*it as usize].iter().all(|it| it.is_finite()))
            };
            let vertices: Vec<_> = vertices.into_iter().filter(has_uv).collect();
            for &vertex in &vertices {
                let far = if rng.one_in(8) { f64::NAN } else { rng.one_of(&[0.05, 1.0]) };
                mesh.positions[vertex as usize] = (mesh.centre + rng.point(1.0) * far).as_vec3();
            }
            let moved: Vec<_> = vertices
                .iter()
                .map(|&it| (mesh.positions[it as usize] * frame.in_vertices).into())
                .collect();
            // With no other holder, the positions are changed where they are.
            let _holder = rng.bool().then_some(geometry);
            scene.set_vertices(id, vertices, &moved).unwrap();
        }
        "nudge" | "undo" => {
            scene.stash(id).unwrap();
            let passing = scene.insert(other.object(geometry, frame)).unwrap();
            assert!(scene.get(id).is_none() && passing.index() != id.index());
            scene.restore(id).unwrap();
            scene.remove(passing).unwrap();
        }
        _ => {
            *thing = other;
            scene.update(id, |_| thing.object(geometry, frame)).unwrap();
        }
    }
}
