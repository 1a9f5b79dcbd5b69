//! Gathering the primitives near a pointer, within a reach that can shrink.

use std::cell::RefCell;

use super::context::Context;
use crate::accel::Class;
use crate::instance::Instance;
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

impl<'a> Context<'a> {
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
            self.each_primitive(instance, also, volume, |primitive, volume| {
                // Outcodes let through any slanted sliver whose box on screen holds the pointer.
                let points = primitive.corners.map(|corner| instance.transform.point(corner));
                let misses = |radius| class.kind != Kind::Sphere && beam.misses(points, radius);
                let is_near = !radius(class).is_none_or(misses);
                if is_near && visitor.borrow_mut().primitive(instance, primitive) {
                    volume.narrow(region(class), &instance.transform, &instance.object.mesh().aabb);
                    has_shrunk = true;
                }
            });
            visitor.borrow_mut().finish(instance) | has_shrunk
        });
    }
}
