//! What lies near a pointer, listed once while the index is still being sorted.
//!
//! A pick with a radius, or a snap, is many searches: one for each spot that might be hidden. Each
//! would scan the whole scene and pay for a slice of the index, and together they would stall.

use crate::index::{self, Budget, Index, Indexed, Region, Sieve, Source, TREE_ITEMS};
use crate::math::Placement;
use crate::{Geometry, Object, ObjectId, Query, Role, Scene};

/// The spots that a query looks at lie in its reach, to within far less than this.
const MARGIN: f64 = 1.01;
/// A list of more than this share of a geometry saves too little, and holds up its own index.
const MAX_SHARE: usize = 16;

#[derive(Default)]
pub(crate) struct Shortlist {
    /// Unless the index over objects is ready.
    pub objects: Option<Vec<ObjectId>>,
    primitives: Vec<Listed>,
}

/// Some primitives of an object whose own index is unsorted.
struct Listed {
    id: ObjectId,
    geometry: Geometry,
    index: Index,
}

impl Indexed for Listed {
    fn index(&self) -> &Index {
        &self.index
    }

    fn source(&self) -> Source<'_> {
        self.geometry.source()
    }
}

impl Shortlist {
    /// What to search for an object's primitives.
    #[inline]
    pub fn primitives<'a>(
        list: Option<&'a Self>,
        id: ObjectId,
        object: &'a Object,
    ) -> &'a dyn Indexed {
        match list.and_then(|list| list.primitives.iter().find(|listed| listed.id == id)) {
            Some(listed) => listed,
            None => object.geometry(),
        }
    }
}

impl Scene {
    /// `None` if the index is ready for the query.
    #[inline(never)]
    pub(crate) fn shortlist(&self, query: &Query) -> Option<Shortlist> {
        let lists_objects = self.has_unsorted_objects();
        if !lists_objects && self.census.large == 0 {
            return None;
        }
        let beam = query.beam();
        let (min, max) = beam.square(MARGIN * (beam.radius + beam.half_of(self.census.widest)));
        let (frustum, origin) = (beam.lens.frustum(min, max), beam.lens.origin);
        let (region, budget) = (Region::Frustum(&frustum), Budget::for_query());
        let mut list = Shortlist { objects: lists_objects.then(Vec::new), ..Shortlist::default() };
        self.objects_in(region, origin, &budget, None, |id, object| {
            list.objects.iter_mut().for_each(|objects| objects.push(id));
            let (geometry, count) = (object.geometry(), object.geometry().primitive_count());
            if geometry.index().is_unsorted(count, &|_| true)
                && let placement = Placement::new(&object.world_from_object, origin)
                && let Some(mut sieve) = Sieve::new(region, &placement, geometry.bounds())
                && geometry.index().is_unsorted(count, &|bounds| sieve.admits(bounds))
                && query.filter.role(id, object) != Role::Absent
            {
                let mut ids = Vec::new();
                index::search(geometry, &mut sieve, &budget, &mut |near, _| ids.push(near.id));
                if ids.len() <= TREE_ITEMS.max(count / MAX_SHARE) {
                    let (geometry, index) = (geometry.clone(), Index::among(ids));
                    list.primitives.push(Listed { id, geometry, index });
                }
            }
            f64::INFINITY
        });
        (lists_objects || !list.primitives.is_empty()).then_some(list)
    }
}
