//! Following a ray through the surfaces of a scene.

use std::cell::Cell;

use super::context::Context;
use crate::accel::Class;
use crate::instance::{Instance, Intersection};
use crate::simd::{inlined, with_avx};
use crate::volume::{Region, Volume};
use crate::{Ray, Role};

/// What still matters to a ray: any higher priority, and this one up to `t_max`.
#[derive(Clone, Copy)]
pub(crate) struct Cutoff {
    pub priority: i32,
    pub t_max: f64,
}

impl Cutoff {
    pub const NONE: Self = Self { priority: i32::MIN, t_max: f64::INFINITY };
    pub const ALL: Self = Self { priority: i32::MAX, t_max: f64::NEG_INFINITY };

    fn region<'r>(&self, ray: &'r Ray, class: &Class) -> Option<Region<'r>> {
        let t_max = if class.priority > self.priority { f64::INFINITY } else { self.t_max };
        let is_wanted = class.kind.is_surface() && class.priority >= self.priority;
        (is_wanted && t_max > f64::NEG_INFINITY).then_some(Region::Ray(ray, t_max))
    }
}

impl<'a> Context<'a> {
    /// Reports every crossing within the cutoff, and some beyond it. `report` may draw the cutoff in.
    ///
    /// It finds targets, and objects of the role `also`.
    #[inline(never)]
    pub fn cast(
        &self,
        ray: &Ray,
        also: Role,
        cutoff: Cutoff,
        report: &mut dyn FnMut(&Intersection<'a>) -> Option<Cutoff>,
    ) {
        with_avx(inlined!(|| self.cast_inline(ray, also, cutoff, &mut *report)));
    }

    /// The same, for the one caller that is worth a copy of all this code.
    #[inline(always)]
    pub fn cast_inline(
        &self,
        ray: &Ray,
        also: Role,
        cutoff: Cutoff,
        mut report: impl FnMut(&Intersection<'a>) -> Option<Cutoff>,
    ) {
        let cutoff = Cell::new(cutoff);
        let region = |class: &Class| cutoff.get().region(ray, class);
        let visit = inlined!(|instance: &Instance<'a>, role, volume: &mut Volume| {
            let (Instance { object, transform, .. }, mut has_shrunk) = (instance, false);
            let mut take = inlined!(|found: &Intersection<'a>, volume: &mut Volume| {
                if let Some(nearer) = report(found) {
                    cutoff.set(nearer);
                    volume.narrow(region(&object.class()), transform, &object.mesh().aabb);
                    has_shrunk = true;
                }
            });
            if role != Role::Target && role != also {
                return false;
            } else if object.is_capped() {
                self.cross_caps(instance, ray, &mut |cap| take(cap, volume));
            }
            let cross = inlined!(|primitive: &_, volume: &mut Volume| {
                instance.cross(ray, primitive, inlined!(|found: &_| take(found, volume)));
            });
            self.each_primitive(instance, also, volume, cross);
            has_shrunk
        });
        self.traverse_inline(region, visit);
    }
}
