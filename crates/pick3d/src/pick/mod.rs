//! The nearest hit, and all hits.
//!
//! A pick has two passes. The ray finds the surfaces under the pointer; then, only if something
//! could still beat those, the beam finds what is beside it.

mod beam;
mod cast;
mod hiding;
mod rank;
mod shortlist;

pub(crate) use beam::Gatherer;
pub(crate) use cast::{Horizon, Wanted};
use rank::Class;
pub(crate) use rank::Rank;
pub(crate) use shortlist::Shortlist;

use crate::geometry::Primitive;
use crate::intersect::{Find, Placed};
use crate::math::{denoise, sort_by};
use crate::query::Beam;
use crate::{Hit, Object, Query, Ray, Scene, simd};

impl Scene {
    /// The best hit in reach that is not hidden.
    ///
    /// A higher priority wins first. Then a point beats a segment, and a segment a surface. Then the
    /// least pixel distance wins, the least distance, the earliest object and the lowest primitive.
    #[inline]
    pub fn pick(&self, query: &Query) -> Option<Hit> {
        if query.radius != 0.0 || self.census.marks > 0 {
            return self.pick_nearby(query);
        }
        // A pointer is often beside everything, which is quicker to see than its ray is to make.
        if self.is_clear_of(query.line()) { None } else { self.pick_within_bounds(query) }
    }

    #[inline(never)]
    fn pick_nearby(&self, query: &Query) -> Option<Hit> {
        query.ray()?;
        let shortlist = self.shortlist(query);
        self.pick_within_bounds(&query.with_filter(query.filter.among(shortlist.as_ref())))
    }

    #[inline(never)]
    fn pick_within_bounds(&self, query: &Query) -> Option<Hit> {
        simd::with_avx(
            #[inline(always)]
            || {
                let ray = &query.ray()?;
                let mut best = Best { scene: self, query, ray, find: None };
                best.search();
                Some(in_radius_unit(query, best.find.as_ref()?.hit_inlined()))
            },
        )
    }

    /// Every target in reach, hidden or not, front to back.
    ///
    /// A ray through an edge or a vertex crosses its object once there, as the lowest primitive.
    /// Triangles that coincide stay separate hits.
    pub fn pick_all(&self, query: &Query) -> Vec<Hit> {
        let Some(ray) = query.ray() else { return Vec::new() };
        let mut all = All { ray, finds: Vec::new() };
        self.cast(&ray, &query.filter, Wanted::Targets, Horizon::OPEN, &mut |find| {
            all.finds.push(*find);
            None
        });
        if self.census.marks > 0 || query.radius > 0.0 {
            self.gather(&query.beam(), &query.filter, &mut all);
        }
        let mut finds = all.finds;
        sort_by(&mut finds, |a, b| {
            let key = |find: &Find| {
                (denoise(find.contact.distance), find.id, find.primitive.id, find.contact.back)
            };
            key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal)
        });
        let hit = |find: &Find| in_radius_unit(query, find.hit());
        if query.lists_neighbours {
            return finds.iter().map(hit).collect();
        }
        once_a_crossing(&finds).map(hit).collect()
    }

    pub(crate) fn best<'a>(&'a self, query: &Query<'a>) -> Option<Find<'a>> {
        let ray = &query.ray()?;
        let mut best = Best { scene: self, query, ray, find: None };
        best.search();
        best.find
    }

    /// The surface that is drawn right under the pointer, if it is a target.
    pub(crate) fn best_crossed<'a>(&'a self, query: &Query<'a>) -> Option<Find<'a>> {
        let ray = &query.ray()?;
        let mut best = Best { scene: self, query, ray, find: None };
        best.cast();
        best.find
    }
}

#[inline(always)]
fn in_radius_unit(query: &Query, hit: Hit) -> Hit {
    Hit { pixel_distance: query.in_radius_unit(hit.pixel_distance), ..hit }
}

/// What the beam adds to the ray: the primitives that the ray did not cross.
fn beside<'a>(
    ray: &Ray,
    beam: &Beam,
    placed: &Placed<'a>,
    primitive: &Primitive,
) -> Option<Find<'a>> {
    let is_crossed = placed.kind.is_surface()
        && placed.seen_from(ray.origin).first_crossing(ray, primitive).is_some();
    if is_crossed { None } else { placed.beside(beam, primitive) }
}

/// With no radius, a surface is hit only where the ray crosses it.
fn full_reach(beam: &Beam, object: &Object) -> Option<f64> {
    (beam.radius > 0.0 || !object.geometry().kind().is_surface()).then_some(beam.radius)
}

struct Best<'q, 'a> {
    scene: &'a Scene,
    query: &'q Query<'a>,
    ray: &'q Ray,
    find: Option<Find<'a>>,
}

impl<'a> Best<'_, 'a> {
    #[inline(always)]
    fn search(&mut self) {
        let Self { scene, query, .. } = *self;
        self.cast();
        let may_be_beaten = |find: &Find| find.object.priority() < scene.census.top_priority;
        if scene.census.marks > 0
            || (query.radius > 0.0 && self.find.as_ref().is_none_or(may_be_beaten))
        {
            scene.gather(&query.beam(), &query.filter, self);
        }
    }

    #[inline(always)]
    fn cast(&mut self) {
        let Self { scene, query, ray, .. } = *self;
        scene.cast_inlined(
            ray,
            &query.filter,
            Wanted::Targets,
            Horizon::OPEN,
            #[inline(always)]
            |find| self.consider(find).then(|| Horizon::at(find)),
        );
    }

    /// Returns whether the find is the new best.
    #[inline(always)]
    fn consider(&mut self, find: &Find<'a>) -> bool {
        let Query { filter, .. } = self.query;
        // A target that hides a surface outranks it anyway, so only blockers call for a test.
        // So do caps, which are found only under the pointer.
        let may_be_hidden = filter.may_block()
            || !find.kind.is_surface()
            || (self.scene.census.capped > 0 && !find.contact.is_crossing());
        let wins = self.find.as_ref().is_none_or(|best| Rank::of(find) < Rank::of(best))
            && !(may_be_hidden && self.is_hidden(*find));
        if wins {
            self.find = Some(*find);
        }
        wins
    }

    /// By value, so that the usual find need never be put in memory.
    #[inline(never)]
    fn is_hidden(&self, find: Find<'a>) -> bool {
        self.scene.hides(&self.query.beam().lens, &self.query.filter, &find)
    }
}

impl<'a> Gatherer<'a> for Best<'_, 'a> {
    fn reach(&self, beam: &Beam, object: &Object) -> Option<f64> {
        let Some(best) = &self.find else { return full_reach(beam, object) };
        let (class, best_class) = (Class::of(object), Class::of(best.object));
        if class < best_class {
            full_reach(beam, object)
        } else {
            (class == best_class && !best.contact.is_crossing()).then_some(best.contact.gap)
        }
    }

    fn offer(&mut self, beam: &Beam, placed: &Placed<'a>, primitive: &Primitive) -> bool {
        beside(self.ray, beam, placed, primitive).is_some_and(|find| self.consider(&find))
    }
}

struct All<'a> {
    ray: Ray,
    finds: Vec<Find<'a>>,
}

impl<'a> Gatherer<'a> for All<'a> {
    fn reach(&self, beam: &Beam, object: &Object) -> Option<f64> {
        full_reach(beam, object)
    }

    fn offer(&mut self, beam: &Beam, placed: &Placed<'a>, primitive: &Primitive) -> bool {
        self.finds.extend(beside(&self.ray, beam, placed, primitive));
        false
    }
}

/// Drops the neighbours that a ray through an edge or a vertex also meets. The finds are sorted.
fn once_a_crossing<'f, 'a>(finds: &'f [Find<'a>]) -> impl Iterator<Item = &'f Find<'a>> {
    let same_place = |a: &Find, b: &Find| {
        a.id == b.id && denoise(a.contact.distance) == denoise(b.contact.distance)
    };
    finds.chunk_by(same_place).flat_map(|group| {
        let lowest = group.iter().find(|find| find.contact.is_on_rim());
        let coincides = move |find: &Find| {
            lowest.is_some_and(|lowest| {
                find.primitive
                    .corners
                    .iter()
                    .all(|corner| lowest.primitive.corners.contains(corner))
            })
        };
        group.iter().filter(move |find| !find.contact.is_on_rim() || coincides(find))
    })
}
