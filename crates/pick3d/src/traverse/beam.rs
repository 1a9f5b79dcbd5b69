//! Gathering the primitives near a pointer, within a reach that can shrink.

use std::cell::RefCell;

use glam::DVec3;

use super::context::Context;
use super::solid::Occludee;
use crate::accel::Class;
use crate::instance::Instance;
use crate::math::Plane;
use crate::mesh::Primitive;
use crate::view::Beam;
use crate::volume::Region;
use crate::{Kind, Role};

pub(crate) trait BeamVisitor<'a> {
    /// The gap within which targets of a class still matter, if they do.
    fn reach(&self, class: &Class) -> Option<f64>;

    /// A role besides that of target, whose primitives it takes within a target.
    fn also(&self) -> Role {
        Role::Target
    }

    /// How far past its reach it takes primitives.
    fn margin(&self) -> f64 {
        0.0
    }

    /// Takes a primitive that may be in reach, and returns whether the reach has shrunk.
    fn primitive(&mut self, instance: &Instance<'a>, primitive: &Primitive) -> bool;

    /// The same once all the primitives of an instance have been given.
    fn finish(&mut self, _: &Instance<'a>) -> bool {
        false
    }
}

/// An object is tried by occlusion culling once this many of its primitives have been in reach.
const COVER_AFTER: u32 = 16;

impl<'a> Context<'a> {
    /// Once the query has found an occluder, it may leave out what is hidden.
    pub fn gather(&self, beam: &Beam, visitor: &mut dyn BeamVisitor<'a>) {
        let (also, margin, visitor) = (visitor.also(), visitor.margin(), RefCell::new(visitor));
        let radius = |class: &Class| {
            Some(visitor.borrow().reach(class)? + beam.half_of(class.width) + margin)
        };
        let region =
            |class: &Class| Some(Region::Window(&beam.camera, beam.square(radius(class)?)));
        self.traverse_inline(region, |instance, role, volume| {
            let (class, mut has_shrunk) = (&instance.object.class(), false);
            if role != Role::Target {
                return false;
            }
            let mut count = 0_u32;
            self.each_primitive(instance, also, volume, |primitive, volume| {
                // Outcodes let through any slanted sliver whose box on screen holds the pointer.
                let points = primitive.corners.map(|corner| instance.transform.point(corner));
                let misses = |radius| class.kind != Kind::Sphere && beam.misses(points, radius);
                let is_near =
                    !self.is_in_shadow(instance, &points) && !radius(class).is_none_or(misses);
                count += u32::from(is_near);
                // The reach shrinks, so an object that was not covered may be later.
                let is_due = is_near && count >= COVER_AFTER && count.is_power_of_two();
                if is_due
                    && radius(class)
                        .is_some_and(|radius| self.covers_object(beam, radius, instance))
                {
                    return volume.stop();
                }
                if is_near && visitor.borrow_mut().primitive(instance, primitive) {
                    volume.narrow(region(class), &instance.transform, &instance.object.mesh().aabb);
                    has_shrunk = true;
                }
            });
            visitor.borrow_mut().finish(instance) | has_shrunk
        });
    }

    #[inline(never)]
    fn is_in_shadow(&self, instance: &Instance, corners: &[DVec3; 3]) -> bool {
        let (occluders, Instance { object, transform, kind, .. }) =
            (self.occluders.borrow(), instance);
        kind.arity() > 1 && !occluders.is_empty() && {
            // Neighbours that a snap would join to these corners must be hidden too.
            let noise = 2.0 * transform.uncertainty(object.mesh().aabb.magnitude().into())
                + object.depth_tolerance();
            let mut shadows = occluders.iter().filter_map(|it| it.1.get()?.as_ref());
            shadows.any(|shadow| shadow.hides_corners(corners, noise, object.priority()))
        }
    }

    #[inline(never)]
    fn covers_object(&self, beam: &Beam, radius: f64, instance: &Instance) -> bool {
        let least = &|plane: &Plane| instance.transform.least(plane, &instance.object.mesh().aabb);
        let (window, priority) = (beam.square(radius), instance.object.priority());
        let occludee = &Occludee { camera: &beam.camera, window, priority, least };
        let is_wanted = instance.kind == Kind::Triangle && !self.occluders.borrow().is_empty();
        is_wanted && beam.axis().is_some_and(|ray| self.is_covered(occludee, &ray))
    }
}
