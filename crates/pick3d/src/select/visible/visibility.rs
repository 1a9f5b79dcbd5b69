//! What is known so far of what can be seen.

use fixedbitset::FixedBitSet;
use glam::DVec2;

use crate::instance::Intersection;
use crate::select::area_test::{AreaContext, AreaTest};
use crate::{Object, ObjectId};

/// An object, with the primitives that the area would take if nothing were hidden.
pub(super) struct Candidate<'a> {
    pub id: ObjectId,
    pub object: &'a Object,
    pub primitives: FixedBitSet,
    pub seen: FixedBitSet,
    /// Those that need no ray: they are seen, or hidden at their centroids.
    pub judged: FixedBitSet,
    pub is_seen: bool,
}

impl<'a> Candidate<'a> {
    pub fn new(test: &AreaTest<'_, 'a>, primitives: FixedBitSet) -> Self {
        let (id, object) = (test.instance.id, test.instance.object);
        let [seen, judged] = [primitives.len(); 2].map(FixedBitSet::with_capacity);
        Self { id, object, primitives, seen, judged, is_seen: false }
    }
}

/// A primitive, by its object's place in the list. Other objects have a place past the end.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    pub candidate: u32,
    pub primitive: u32,
}

/// What is known so far.
pub(super) struct Visibility<'a> {
    pub candidates: Vec<Candidate<'a>>,
    /// By slot, each one's place plus 1. Pages of zeros cost nothing until they are written.
    places: Vec<u32>,
    /// Whether one sighting settles a whole object.
    pub by_object: bool,
    unseen_objects: usize,
}

impl<'a> Visibility<'a> {
    pub fn new(candidates: Vec<Candidate<'a>>, by_object: bool) -> Self {
        let slots = candidates.iter().map(|it| it.id.slot as usize);
        let mut places = vec![0; slots.clone().max().map_or(0, |last| last + 1)];
        slots.zip(1..).for_each(|(slot, place)| places[slot] = place);
        Self { unseen_objects: candidates.len(), candidates, places, by_object }
    }

    pub fn place_of(&self, id: ObjectId) -> u32 {
        self.places.get(id.slot as usize).unwrap_or(&0).wrapping_sub(1)
    }

    pub fn is_settled(&self) -> bool {
        self.by_object && self.unseen_objects == 0
    }

    /// Whether anything more needs to be known of an object.
    pub fn is_open(&self, place: u32) -> bool {
        self.candidates.get(place as usize).is_some_and(|it| !(self.by_object && it.is_seen))
    }

    /// Whether a primitive would be taken if it were seen, and has not been yet.
    pub fn wants(&self, Owner { candidate, primitive }: Owner) -> bool {
        self.is_open(candidate) && {
            let Candidate { primitives, seen, .. } = &self.candidates[candidate as usize];
            (self.by_object || primitives.contains(primitive as usize))
                && !seen.contains(primitive as usize)
        }
    }

    /// Casts a ray at a pixel centre, and records what it shows.
    pub fn look(&mut self, context: &AreaContext<'a>, point: DVec2) -> Option<Intersection<'a>> {
        let found = context.shown_at(point)?;
        let (candidate, primitive) = (self.place_of(found.id), found.primitive.id);
        self.record(Owner { candidate, primitive }, true);
        Some(found)
    }

    /// Records what a point of the area shows. It must be the primitive's centroid if it is hidden.
    #[inline]
    pub fn record(&mut self, owner: Owner, is_seen: bool) {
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
