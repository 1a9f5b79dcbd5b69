//! Following a ray through the surfaces of a scene.

use super::context::{Context, Visitor};
use crate::accel::{Class, MeshVisitor};
use crate::instance::{Instance, Intersection};
use crate::volume::{Region, Volume};
use crate::{Ray, Role, simd};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    Targets,
    TargetsAndBlockers,
}

/// What still matters to a ray: any higher priority, and this one up to `t_max`.
#[derive(Clone, Copy)]
pub(crate) struct Cutoff {
    pub priority: i32,
    pub t_max: f64,
}

impl Cutoff {
    pub const NONE: Self = Self { priority: i32::MIN, t_max: f64::INFINITY };
    pub const ALL: Self = Self { priority: i32::MAX, t_max: f64::NEG_INFINITY };

    pub fn at(found: &Intersection) -> Self {
        Self { priority: found.object.priority(), t_max: found.contact.distance }
    }

    fn region<'r>(&self, ray: &'r Ray, priority: i32) -> Option<Region<'r>> {
        let t_max = if priority > self.priority { f64::INFINITY } else { self.t_max };
        (priority >= self.priority && t_max > f64::NEG_INFINITY).then_some(Region::Ray(ray, t_max))
    }
}

impl<'a> Context<'a> {
    /// Reports every crossing within the cutoff, and some beyond it. `report` may draw the cutoff in.
    #[inline(always)]
    pub fn cast(
        &self,
        ray: &Ray,
        wanted: Wanted,
        cutoff: Cutoff,
        report: impl FnMut(&Intersection<'a>) -> Option<Cutoff>,
    ) {
        self.traverse(&mut Cast { context: self, ray, wanted, cutoff, report });
    }
}

struct Cast<'c, 'a, F> {
    context: &'c Context<'a>,
    ray: &'c Ray,
    wanted: Wanted,
    cutoff: Cutoff,
    report: F,
}

impl<'a, F: FnMut(&Intersection<'a>) -> Option<Cutoff>> Visitor<'a> for Cast<'_, 'a, F> {
    fn region(&self, class: &Class) -> Option<Region<'_>> {
        self.cutoff.region(self.ray, class.priority).filter(|_| class.kind.is_surface())
    }

    #[inline(always)]
    fn instance(&mut self, instance: &Instance<'a>, role: Role, volume: &mut Volume) -> bool {
        let Self { context, ray, wanted, .. } = *self;
        if role == Role::Blocker && wanted == Wanted::Targets {
            return false;
        }
        let mut has_shrunk = false;
        let mut report = |found: &Intersection<'a>, volume: &mut Volume| {
            if let Some(cutoff) = (self.report)(found) {
                (self.cutoff, has_shrunk) = (cutoff, true);
                let region = cutoff.region(ray, instance.object.priority());
                volume.narrow(region, &instance.transform, &instance.object.mesh().aabb);
            }
        };
        if instance.object.is_capped() {
            context.cross_caps(instance, ray, &mut |cap| report(cap, volume));
        }
        let visitor = MeshVisitor::Primitives(&mut |primitive, volume| {
            simd::with_avx(
                #[inline(always)]
                || {
                    instance.cross(
                        ray,
                        primitive,
                        #[inline(always)]
                        |found| report(found, volume),
                    )
                },
            );
        });
        context.search(instance, volume, visitor, 0);
        has_shrunk
    }
}
