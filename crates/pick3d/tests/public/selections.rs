//! The set operations.

use std::collections::BTreeSet;

use fastrand::Rng;
use pick3d::{Combine, ObjectId, Selection};

use crate::support::*;

type Parts = BTreeSet<(ObjectId, u32)>;

fn ids() -> Vec<ObjectId> {
    scene(vec![triangle(0.0); 4]).iter().map(|(id, _)| id).collect()
}

fn combined<T: Ord + Copy>(how: Combine, ours: &BTreeSet<T>, theirs: &BTreeSet<T>) -> BTreeSet<T> {
    match how {
        Combine::Add => ours | theirs,
        Combine::Subtract => ours - theirs,
        Combine::Toggle => ours ^ theirs,
        _ => theirs.clone(),
    }
}

fn of_parts(parts: &Parts) -> Selection {
    let mut selection = Selection::new();
    parts.iter().for_each(|&(id, part)| selection.insert_part(id, part));
    selection
}

#[test]
fn objects_and_parts_combine_as_sets_do() {
    let (ids, mut rng) = (ids(), Rng::with_seed(0));
    let (mut by_part, mut by_object) = (Selection::new(), Selection::new());
    let (mut parts, mut objects) = (Parts::new(), BTreeSet::new());
    for _ in 0..2000 {
        let how =
            [Combine::Replace, Combine::Add, Combine::Subtract, Combine::Toggle][rng.usize(..4)];
        let new: Parts =
            (0..rng.u8(..6)).map(|_| (ids[rng.usize(..4)], rng.u32(..4) * 63)).collect();
        by_part.combine(how, &of_parts(&new));
        parts = combined(how, &parts, &new);
        assert_eq!(by_part, of_parts(&parts));
        let listed = by_part.objects().flat_map(|id| by_part.parts(id).map(move |part| (id, part)));
        assert!(listed.eq(parts.iter().copied()));
        assert!(
            new.iter().all(|part| by_part.contains_part(part.0, part.1) == parts.contains(part))
        );

        let new: BTreeSet<_> = new.iter().map(|&(id, _)| id).collect();
        by_object.combine(how, &new.iter().copied().collect());
        objects = combined(how, &objects, &new);
        assert!(by_object.objects().eq(objects.iter().copied()));
        assert_eq!((by_object.len(), by_object.is_empty()), (objects.len(), objects.is_empty()));
    }
}

#[test]
fn taking_away_a_whole_object_takes_its_parts() {
    let id = ids()[0];
    let mut selection = of_parts(&[(id, 3), (id, 9_999_999)].into());
    assert_eq!(selection.part_count(id), 2);
    selection.combine(Combine::Subtract, &[id].into_iter().collect());
    assert!(!selection.contains(id) && selection == Selection::new());
}

#[test]
fn a_whole_object_has_all_of_its_parts() {
    let id = ids()[0];
    let (whole, part): (Selection, _) = ([id].into_iter().collect(), of_parts(&[(id, 3)].into()));
    let after = |start: &Selection, how, other: &Selection| {
        let mut selection = start.clone();
        selection.combine(how, other);
        selection
    };
    assert_eq!(after(&whole, Combine::Add, &part), whole);
    assert_eq!(after(&part, Combine::Add, &whole), whole);
    assert!(whole.is_whole(id) && whole.covers(id, 9) && whole.part_count(id) == 0);

    let rest = after(&whole, Combine::Subtract, &part);
    assert!(rest.contains(id) && !rest.is_whole(id) && rest.covers(id, 9) && !rest.covers(id, 3));
    assert!(rest.excluded_parts(id).eq([3]));
    assert_eq!(after(&whole, Combine::Toggle, &part), rest);
    assert_eq!(after(&rest, Combine::Add, &part), whole);
    assert_eq!(after(&whole, Combine::Subtract, &rest), part);
    assert_eq!(after(&rest, Combine::Toggle, &whole), Selection::new());
}

#[test]
fn a_sparse_part_takes_little_room() {
    let id = ids()[0];
    let mut selection = Selection::new();
    [4_000_000_000, 7, 40_000].into_iter().for_each(|part| selection.insert_part(id, part));
    assert!(selection.parts(id).eq([7, 40_000, 4_000_000_000]));
}

#[test]
fn parts_are_appended_as_they_are_listed() {
    let (id, mut random) = (ids()[0], Rng::with_seed(1));
    for (count, range) in [(0, 1), (900, 200), (300, 5000), (9000, 5000), (20, u32::MAX)] {
        let mut parts: Parts = (0..count).map(|_| (id, random.u32(..range))).collect();
        parts.insert((id, 4_000_000_000));
        let mut list = vec![7];
        of_parts(&parts).append_parts(id, &mut list);
        assert!(list.into_iter().eq([7].into_iter().chain(parts.iter().map(|it| it.1))));
    }
}

#[test]
fn toggling_a_part_twice_undoes_it() {
    let id = ids()[0];
    for before in [Selection::new(), Selection::from_iter([id])] {
        let mut selection = before.clone();
        selection.toggle_part(id, 3);
        assert_ne!(selection.covers(id, 3), before.covers(id, 3));
        selection.toggle_part(id, 3);
        assert_eq!(selection, before);
    }
}
