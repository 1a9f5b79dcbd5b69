//! Gathering the primitives near a pointer, within a reach that can shrink.

use super::context::{Context, Visitor};
use crate::accel::{Class, MeshVisitor};
use crate::instance::Instance;
use crate::math::DAabb;
use crate::mesh::Primitive;
use crate::view::Beam;
use crate::volume::{Region, Volume};
use crate::{Kind, Role};

pub(crate) trait BeamVisitor<'a> {
    /// The gap within which targets of a class still matter, if they do.
    fn reach(&self, class: &Class) -> Option<f64>;

    /// Takes a primitive that may be in reach, and returns whether the reach has shrunk.
    fn primitive(&mut self, instance: &Instance<'a>, primitive: &Primitive) -> bool;

    /// The same once all the primitives of an instance have been given.
    fn finish(&mut self, _: &Instance<'a>) -> bool {
        false
    }
}

impl<'a> Context<'a> {
    /// What lies in the shadow of an occluder that this query has found may be left out.
    pub fn gather(&self, beam: &Beam, visitor: &mut dyn BeamVisitor<'a>) {
        self.traverse(&mut Gather { context: self, beam, visitor });
    }
}

struct Gather<'c, 'a> {
    context: &'c Context<'a>,
    beam: &'c Beam,
    visitor: &'c mut dyn BeamVisitor<'a>,
}

impl Gather<'_, '_> {
    fn radius(&self, class: &Class) -> Option<f64> {
        Some(self.visitor.reach(class)? + self.beam.half_of(class.width))
    }
}

impl<'a> Visitor<'a> for Gather<'_, 'a> {
    fn region(&self, class: &Class) -> Option<Region<'_>> {
        Some(Region::Window(&self.beam.camera, self.beam.square(self.radius(class)?)))
    }

    fn culls(&self, class: &Class, aabb: &dyn Fn() -> DAabb) -> bool {
        self.context.is_shadowed(self.beam.camera.origin, class.priority, aabb)
    }

    fn instance(&mut self, instance: &Instance<'a>, role: Role, volume: &mut Volume) -> bool {
        let (context, class, mut has_shrunk) = (self.context, instance.object.class(), false);
        let aabb = &instance.object.mesh().aabb;
        let visitor = MeshVisitor::Primitives(&mut |primitive, volume| {
            // Outcodes let through any slanted sliver whose box on screen holds the pointer.
            let points = primitive.corners.map(|corner| instance.transform.point(corner));
            let misses = |radius| class.kind != Kind::Sphere && self.beam.misses(points, radius);
            if !self.radius(&class).is_none_or(misses)
                && self.visitor.primitive(instance, primitive)
            {
                has_shrunk = true;
                volume.narrow(self.region(&class), &instance.transform, aabb);
            }
        });
        role == Role::Target && {
            context.search(instance, volume, visitor, 0);
            self.visitor.finish(instance) | has_shrunk
        }
    }
}
