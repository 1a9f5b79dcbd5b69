//! The best hit.

use std::cmp::Ordering;

use super::rank::{Rank, precedence};
use crate::accel::{Class, Group};
use crate::instance::{Instance, Intersection};
use crate::mesh::Primitive;
use crate::scene::Counts;
use crate::simd::{inlined, with_avx};
use crate::traverse::{BeamVisitor, Context, Cutoff, Objects};
use crate::view::Beam;
use crate::{Hit, Query, Ray, Role, Scene};

impl Scene {
    /// The best hit in reach that is not hidden.
    ///
    /// A higher priority wins first. Then a point beats a segment, and a segment a surface. Then the
    /// least pixel distance wins, the least distance, the earliest object and the lowest primitive.
    pub fn pick(&self, query: &Query) -> Option<Hit> {
        with_avx(inlined!(|| {
            // A pointer is often beside everything, and then needs no ray.
            let ray = query.ray_unless(inlined!(|point, direction| {
                let mut is_missed = query.radius == 0.0;
                for Group { class, extent, .. } in self.index().groups() {
                    is_missed &= class.kind.is_surface();
                    is_missed = is_missed && extent.is_missed_by(point, direction);
                }
                is_missed
            }))?;
            let finish = inlined!(|found: &Intersection| to_hit(query, found));
            closest(Objects::Scene(self), query, &ray, finish)
        }))
    }
}

/// Hands the best intersection to `finish`. It borrows from a context that ends here.
#[inline(always)]
pub(crate) fn closest<T>(
    objects: Objects,
    query: &Query,
    ray: &Ray,
    finish: impl Fn(&Intersection) -> T,
) -> Option<T> {
    let has_beam = query.radius > 0.0
        || query.filter.may_block()
        || objects.counts().blocking > 0
        || objects.any(|class| !class.kind.is_surface());
    let beam = if has_beam { Some(&query.beam()) } else { None };
    let context = &Context::new(objects, &query.filter, beam);
    let mut closest = Closest::new(context, ray, beam);
    if let Objects::Scene(_) = objects {
        closest.cast_inline()
    } else {
        closest.cast()
    }
    closest.gather();
    Some(finish(closest.best.as_ref().filter(|_| !query.filter.is_cancelled())?))
}

#[inline(always)]
pub(super) fn to_hit(query: &Query, found: &Intersection) -> Hit {
    found.hit(query.in_radius_unit(found.contact.gap))
}

/// With no radius, a surface is hit only where the ray crosses it.
pub(super) fn full_reach(beam: &Beam, class: &Class) -> Option<f64> {
    (beam.radius > 0.0 || !class.kind.is_surface()).then_some(beam.radius)
}

/// What the beam adds to the ray: a primitive in reach that the ray does not cross.
pub(super) fn beside<'a>(
    (ray, beam): (&Ray, &Beam),
    instance: &Instance<'a>,
    primitive: &Primitive,
) -> Option<Intersection<'a>> {
    let is_crossed = instance.seen_from(ray.origin).first_crossing(ray, primitive).is_some();
    if is_crossed { None } else { instance.beside(beam, primitive) }
}

pub(crate) struct Closest<'c, 'a> {
    context: &'c Context<'a>,
    ray: &'c Ray,
    /// There must be one if anything can be beside the ray, or be hidden by a blocker.
    beam: Option<&'c Beam>,
    pub surfaces_only: bool,
    pub best: Option<Intersection<'a>>,
}

impl<'c, 'a> Closest<'c, 'a> {
    pub fn new(context: &'c Context<'a>, ray: &'c Ray, beam: Option<&'c Beam>) -> Self {
        Self { context, ray, beam, surfaces_only: false, best: None }
    }

    /// Finds the best surface right under the pointer.
    pub fn cast(&mut self) {
        self.context.cast(self.ray, Role::Target, Cutoff::NONE, &mut |found| self.take(found));
    }

    #[inline(always)]
    fn cast_inline(&mut self) {
        let Self { context, ray, .. } = *self;
        let report = inlined!(|found: &Intersection<'a>| self.take(found));
        context.cast_inline(ray, Role::Target, Cutoff::NONE, report);
    }

    #[inline(always)]
    fn take(&mut self, found: &Intersection<'a>) -> Option<Cutoff> {
        let (priority, t_max) = (found.object.priority(), found.contact.distance);
        self.consider(found).then_some(Cutoff { priority, t_max })
    }

    /// Finds anything better beside it.
    pub fn gather(&mut self) {
        if let Some(beam) = self.beam {
            self.context.gather(beam, self);
        }
    }

    /// Returns whether it is the new best.
    #[inline(always)]
    fn consider(&mut self, found: &Intersection<'a>) -> bool {
        let is_better = match &self.best {
            Some(best) => Rank::of(found) < Rank::of(best),
            None => true,
        };
        let wins = is_better && !matches!(self.beam, Some(beam) if self.is_hidden(beam, *found));
        if wins {
            self.best = Some(*found);
        }
        wins
    }

    #[inline(never)]
    fn is_hidden(&self, beam: &Beam, found: Intersection) -> bool {
        // A target that hides a surface outranks it anyway, so only blockers call for a test.
        // So do caps, which are found only under the pointer.
        let Counts { capped, blocking, opaque } = self.context.counts();
        let may_be_hidden = self.context.filter.may_block()
            || blocking + opaque > 0
            || !found.kind.is_surface()
            || (!found.contact.is_crossing() && (self.surfaces_only || capped > 0));
        may_be_hidden && self.context.is_occluded(&beam.camera, &found.spot())
    }
}

impl<'a> BeamVisitor<'a> for Closest<'_, 'a> {
    fn reach(&self, class: &Class) -> Option<f64> {
        let beam = self.beam.filter(|_| class.kind.is_surface() || !self.surfaces_only)?;
        let Some(best) = &self.best else { return full_reach(beam, class) };
        match precedence(class).cmp(&precedence(&best.object.class())) {
            Ordering::Less => full_reach(beam, class),
            Ordering::Equal if !best.contact.is_crossing() => Some(best.contact.gap),
            _ => None,
        }
    }

    fn primitive(&mut self, instance: &Instance<'a>, primitive: &Primitive) -> bool {
        let found = self.beam.and_then(|beam| beside((self.ray, beam), instance, primitive));
        found.is_some_and(|found| self.consider(&found))
    }
}
