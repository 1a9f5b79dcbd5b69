//! Visible selection has all that a ray cast sees, and nothing that is wholly hidden.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::areas::is_subset;
use super::oracle::{Eye, Oracle, Region};
use super::random::{Marquee, Staged, World};
use super::tally::Tally;

#[test]
fn visible_selections_lie_between_what_rays_see_and_what_is_not_wholly_hidden() {
    let mut tally = Tally::default();
    for seed in super::seeds(150) {
        let rng = &mut Rng::with_seed(seed);
        let world = if seed % 5 == 4 { World::of_capped_solids(rng) } else { World::random(rng) };
        let staged = world.stage(|geometry| geometry);
        for _ in 0..3 {
            check(
                &world,
                &staged,
                &Marquee::random(rng, &world, &[1.0, 8.0, 20.0]),
                seed,
                &mut tally,
            );
        }
    }
    tally.finish(&["at a pixel", "at a centroid only", "cap", "hidden", "hidden vertex"]);
}

fn check(world: &World, staged: &Staged, marquee: &Marquee, seed: u64, tally: &mut Tally) {
    let oracle = Oracle::new(world, Eye::of(&marquee.camera), &marquee.sift);
    let region = Region::of(&marquee.outline);
    let [through, visible] = [false, true].map(|visible| marquee.ask(staged, false, visible));
    let case = |what: String| format!("seed {seed}\n{marquee:?}\n{:?}\n{what}", world.frame);
    let both = |some: &[(usize, u32)], others: &[(usize, u32)]| -> Vec<_> {
        some.iter().copied().filter(|part| is_subset(&[*part], others)).collect()
    };
    assert!(
        is_subset(&visible.primitives, &through.primitives),
        "{}",
        case("more than through".into())
    );
    assert!(is_subset(&visible.objects, &through.objects), "{}", case("more than through".into()));
    let [enclosed, narrowed] = [false, true].map(|visible| marquee.ask(staged, true, visible));
    assert_eq!(
        narrowed.primitives,
        both(&enclosed.primitives, &visible.primitives),
        "{}",
        case("".into())
    );
    assert!(
        enclosed
            .objects
            .iter()
            .filter(|thing| visible.objects.contains(thing))
            .eq(&narrowed.objects)
    );

    let at_pixels = oracle.seen_at_pixels(&marquee.camera, &region);
    let at_pixels: BTreeSet<_> =
        at_pixels.iter().map(|spot| (spot.thing, spot.primitive)).collect();
    for &(thing, primitive) in &at_pixels {
        let has_part =
            primitive.is_none_or(|part| is_subset(&[(thing, part)], &visible.primitives));
        tally.saw(if primitive.is_some() { "at a pixel" } else { "cap" });
        tally.judge(has_part && visible.objects.contains(&thing), false, || {
            case(format!("{primitive:?} of {thing} is seen at a pixel"))
        });
    }

    for &(thing, part) in
        through.primitives.iter().filter(|&&(of, part)| !at_pixels.contains(&(of, Some(part))))
    {
        let body = oracle.body(thing);
        let shape = body.shapes.iter().find(|shape| shape.number == part).unwrap();
        let is_taken = is_subset(&[(thing, part)], &visible.primitives);
        oracle.take_doubt();
        let centroid = oracle.centroid(body, shape, &marquee.outline, &region);
        let name = format!("{:?} {part} of {thing}", body.kind());
        if centroid.is_some_and(|spot| !oracle.is_hidden(&spot)) {
            tally.saw("at a centroid only");
            let agrees = is_taken && visible.objects.contains(&thing);
            tally.judge(agrees, oracle.take_doubt(), || {
                case(format!("{name} is seen at {centroid:?}"))
            });
        } else if is_taken {
            let shows = oracle.shows(body, shape, &region);
            tally.judge(shows, oracle.take_doubt(), || case(format!("{name} is wholly hidden")));
        } else {
            tally.saw("hidden");
        }
    }

    for body in oracle.targets() {
        let has_parts = visible.primitives.iter().any(|(thing, _)| *thing == body.number);
        let has_caps = body.thing.is_capped && !body.cuts.is_empty();
        if has_parts || !has_caps {
            assert_eq!(
                visible.objects.contains(&body.number),
                has_parts,
                "{}",
                case(body.number.to_string())
            );
        }
        oracle.take_doubt();
        let wanted = oracle.vertices_in(body, &region, |spot| !oracle.is_hidden(spot));
        let [all, found] = [&through, &visible].map(|taken| {
            let ours = taken.vertices.iter().filter(|(thing, _)| *thing == body.number);
            ours.map(|&(_, vertex)| vertex).collect::<Vec<_>>()
        });
        if !all.is_empty() {
            tally.saw(if found == all { "all vertices" } else { "hidden vertex" });
            tally.judge(found == wanted, oracle.take_doubt(), || {
                case(format!("vertices of {}: {found:?}, wanted {wanted:?}", body.number))
            });
        }
    }
}
