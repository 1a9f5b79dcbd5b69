//! Narrowing a selection to what can be seen.
//!
//! A ray to each pixel centre and each centroid would do, but most need none. The area is cut into
//! tiles. In each, the surfaces are drawn over those points with bounds on every error, which
//! settles all but the close calls. Rays decide the rest, so the answer is that of rays alone.

mod centroids;
mod facet;
mod gather;
mod pixels;
mod probe;
mod tile;

use fixedbitset::FixedBitSet;
use tile::Tiler;

use super::Area;
use super::subject::Subject;
use crate::index::Budget;
use crate::math::sort_by_key;
use crate::{Object, ObjectId, Scene};

/// Those of the objects that can be seen in the area.
pub(super) fn objects<'a>(
    scene: &'a Scene,
    area: &'a Area,
    objects: &[(ObjectId, &'a Object)],
) -> Vec<(ObjectId, &'a Object)> {
    let budget = Budget::for_area();
    let touching = objects.iter().map(|&(id, object)| {
        Candidate::new(id, object, Subject::new(area, id, object).primitives(false, &budget))
    });
    let candidates = Ledger::new(touching.collect(), true).settle(scene, area);
    candidates
        .filter(|candidate| candidate.is_seen)
        .map(|candidate| (candidate.id, candidate.object))
        .collect()
}

/// Those of the primitives that can be seen in the area.
pub(super) fn primitives(
    scene: &Scene,
    area: &Area,
    primitives: Vec<(ObjectId, FixedBitSet)>,
) -> Vec<(ObjectId, FixedBitSet)> {
    let taken = primitives
        .into_iter()
        .filter_map(|(id, open)| Some(Candidate::new(id, scene.get(id)?, open)));
    let candidates = Ledger::new(taken.collect(), false).settle(scene, area);
    let seen = |mut candidate: Candidate| {
        candidate.seen.intersect_with(&candidate.primitives);
        (!candidate.seen.is_clear()).then_some((candidate.id, candidate.seen))
    };
    candidates.filter_map(seen).collect()
}

/// An object, with the primitives that the area would take if nothing were hidden.
struct Candidate<'a> {
    id: ObjectId,
    object: &'a Object,
    primitives: FixedBitSet,
    seen: FixedBitSet,
    /// Those that need no ray: they are seen, or hidden at their centroids.
    judged: FixedBitSet,
    is_seen: bool,
}

impl<'a> Candidate<'a> {
    fn new(id: ObjectId, object: &'a Object, primitives: FixedBitSet) -> Self {
        let [seen, judged] = [primitives.len(); 2].map(FixedBitSet::with_capacity);
        Self { id, object, primitives, seen, judged, is_seen: false }
    }
}

/// A primitive, by its object's place in the ledger. Other objects have a place past the end.
#[derive(Clone, Copy)]
struct Owner {
    candidate: u32,
    primitive: u32,
}

/// What is known so far.
struct Ledger<'a> {
    /// Sorted by id.
    candidates: Vec<Candidate<'a>>,
    /// Whether one sighting settles a whole object.
    by_object: bool,
    unseen_objects: usize,
}

impl<'a> Ledger<'a> {
    fn new(mut candidates: Vec<Candidate<'a>>, by_object: bool) -> Self {
        sort_by_key(&mut candidates, |candidate| candidate.id);
        Self { unseen_objects: candidates.len(), candidates, by_object }
    }

    fn settle(mut self, scene: &'a Scene, area: &'a Area) -> impl Iterator<Item = Candidate<'a>> {
        if scene.census.surfaces == 0 {
            for candidate in &mut self.candidates {
                (candidate.seen, candidate.is_seen) = (candidate.primitives.clone(), true);
            }
        } else {
            Tiler::run(scene, area, &mut self);
            self.candidates
                .iter_mut()
                .for_each(|candidate| candidate.probe(scene, area, self.by_object));
        }
        self.candidates.into_iter()
    }

    fn place_of(&self, id: ObjectId) -> u32 {
        self.candidates
            .binary_search_by_key(&id, |candidate| candidate.id)
            .map_or(u32::MAX, |place| place as u32)
    }

    fn is_settled(&self) -> bool {
        self.by_object && self.unseen_objects == 0
    }

    /// Whether anything more needs to be known of an object.
    fn is_open(&self, place: u32) -> bool {
        self.candidates
            .get(place as usize)
            .is_some_and(|candidate| !(self.by_object && candidate.is_seen))
    }

    /// Records what a point of the area shows. It must be the primitive's centroid if it is hidden.
    #[inline]
    fn record(&mut self, owner: Owner, is_seen: bool) {
        let Some(candidate) = self.candidates.get_mut(owner.candidate as usize) else { return };
        self.unseen_objects -= usize::from(is_seen & !candidate.is_seen);
        candidate.is_seen |= is_seen;
        let primitive = owner.primitive as usize;
        // A cap is no primitive.
        if primitive < candidate.judged.len() {
            candidate.judged.insert(primitive);
            // Without a branch: which of two neighbours is seen cannot be predicted.
            const BITS: usize = fixedbitset::Block::BITS as usize;
            candidate.seen.as_mut_slice()[primitive / BITS] |=
                usize::from(is_seen) << (primitive % BITS);
        }
    }
}
