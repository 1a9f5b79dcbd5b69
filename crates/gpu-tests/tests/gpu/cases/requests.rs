//! Requests in flight.

use std::time::{Duration, Instant};

use glam::{DMat4, DVec3};
use pick3d::{ClipSpace, Filter, IdRegion, Scene, Viewport};

use super::regions::stripes;
use crate::hosts::Host;
use crate::process::resident_kilobytes;
use crate::scenes::{Item, orthographic, orthographic_at, projection, triangle, view};

fn centre() -> IdRegion {
    IdRegion::around(&orthographic(), [50.0, 50.0], 0.0)
}

pub fn an_answer_belongs_to_its_request(mut host: impl Host) {
    let mut scene = Scene::new();
    let old = scene.insert(Item::new(0, triangle(0.0)).object().with_tag(7)).unwrap();
    let expected = scene.pick(&orthographic().at([50.0, 50.0]));
    let candidates = scene.candidates(&centre(), &Filter::new());
    let ticket = host.request(&centre(), &Item::all_of(&candidates)).unwrap();

    scene.remove(old).unwrap();
    let new = scene.insert(Item::new(0, triangle(2.0)).object()).unwrap();
    assert_eq!(new.index(), old.index());
    let moved = orthographic_at(DVec3::X * 3.0, 7.0);
    host.draw(&IdRegion::whole(&moved), &[Item::wall(9, 0.0)]).unwrap();

    let hit = candidates.resolve(&host.wait(&ticket).unwrap());
    assert_eq!(hit, expected);
    assert_eq!(hit.map(|hit| (hit.object, hit.tag)), Some((old, 7)));
}

pub fn each_request_has_its_own_answer(mut host: impl Host) {
    let at_row = |row: u32| IdRegion::around(&orthographic(), [50.0, f64::from(row) + 0.5], 0.0);
    for _ in 0..3 {
        let mut tickets: Vec<_> =
            (0..5).map(|row| (row, host.request(&at_row(row), &stripes()).unwrap())).collect();
        drop(tickets.remove(1));
        for (row, ticket) in tickets.iter().rev() {
            let deadline = Instant::now() + Duration::from_secs(60);
            let ids = loop {
                match host.poll(ticket).unwrap() {
                    Some(ids) => break ids,
                    None => assert!(Instant::now() < deadline, "no answer came"),
                }
                std::thread::yield_now();
            };
            assert_eq!(ids.distinct(), [1 + row]);
        }
    }
}

pub fn misuse_is_an_error(mut host: impl Host) {
    assert_eq!(host.read(&centre()).err().unwrap(), "NothingDrawn");
    let vast = Viewport::new(100_000, 100_000);
    let vast = IdRegion::whole(&view(DMat4::IDENTITY, projection(100.0), ClipSpace::OPENGL, vast));
    assert!(host.draw(&vast, &[]).unwrap_err().starts_with("TooLarge"));
    assert_eq!(host.read(&centre()).err().unwrap(), "NothingDrawn");

    let [spent, foreign] =
        [1, 2].map(|id| host.request(&centre(), &[Item::wall(id, 0.0)]).unwrap());
    assert_eq!(host.wait(&spent).unwrap().distinct(), [1]);
    assert_eq!(host.poll(&spent).unwrap_err(), "UnknownTicket");
    host.renew().unwrap();
    assert_eq!(host.wait(&foreign).unwrap_err(), "UnknownTicket");
}

pub fn a_loss_is_an_error(mut host: impl Host) {
    let wall = [Item::wall(1, 0.0)];
    let [polled, awaited] = [(); 2].map(|()| host.request(&centre(), &wall).unwrap());
    host.lose();
    assert_eq!(host.poll(&polled).unwrap_err(), "Lost");
    assert_eq!(host.wait(&awaited).unwrap_err(), "Lost");
    assert_eq!(host.request(&centre(), &wall).err().unwrap(), "Lost");
    assert_eq!(host.read(&centre()).err().unwrap(), "Lost");
    assert_eq!(host.renew().unwrap_err(), "Lost");
    assert_eq!(host.reopen().id(&centre(), &wall), Some(1));
}

/// Of 100,000 requests, half are answered and half dropped. A leak of 50 bytes each would show.
pub fn memory_stays_flat(host: &mut impl Host) {
    const BATCH: usize = 50;
    let region = centre();
    let mut run = |requests: usize| {
        for _ in 0..requests / BATCH {
            let last = [Item::wall(1, 0.0)];
            let items = |place| if place == BATCH - 1 { &last[..] } else { &[] };
            let tickets: Vec<_> =
                (0..BATCH).map(|place| host.request(&region, items(place)).unwrap()).collect();
            for (place, ticket) in tickets.iter().enumerate().skip(1).step_by(2) {
                assert_eq!(host.wait(ticket).unwrap().distinct().len(), items(place).len());
            }
        }
        resident_kilobytes()
    };
    let (before, after) = (run(5_000), run(95_000));
    println!("{before} kB, then {after} kB");
    assert!(after < before + 4_000, "{before} kB grew to {after} kB");
}
