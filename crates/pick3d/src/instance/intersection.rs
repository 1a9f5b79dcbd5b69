//! A spot on a primitive, and the one way from there to a [`Hit`].

use glam::DVec3;

use crate::intersect::{Contact, triangle};
use crate::math::ROUNDING;
use crate::mesh::Primitive;
use crate::{Hit, Kind, Object, ObjectId, Side};

/// A candidate for the answer. For a cap, the spot is in world space and its coordinates are the normal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intersection<'a> {
    pub id: ObjectId,
    pub object: &'a Object,
    pub kind: Kind,
    pub primitive: Primitive,
    pub contact: Contact,
}

/// A place that something may hide.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub position: DVec3,
    pub priority: i32,
    /// How far behind a surface it may be, and still count as on it.
    pub uncertainty: f64,
    /// The primitive that it lies on, which cannot hide it.
    pub owner: (ObjectId, u32),
}

impl Intersection<'_> {
    /// In world space. A vertex comes out as exactly its transformed position.
    #[inline(always)]
    pub fn position(&self) -> DVec3 {
        let [a, b, c] = self.primitive.wide_corners();
        let coords = self.contact.spot.coords;
        let local = match self.kind {
            Kind::Cap => return self.contact.spot.at,
            Kind::Sphere => a + coords * self.object.mesh().radius(self.primitive.id),
            _ => a + (b - a) * coords.y + (c - a) * coords.z,
        };
        self.object.transform.vector(local) + self.object.transform.offset
    }

    #[inline(always)]
    pub fn normal(&self) -> Option<DVec3> {
        let (transform, coords) = (&self.object.transform, self.contact.spot.coords);
        let normal = match self.kind {
            Kind::Triangle => triangle::normal(transform, &self.primitive),
            Kind::Sphere => transform.cofactors() * coords * transform.winding(),
            Kind::Cap => coords,
            Kind::Segment | Kind::Point => return None,
        };
        // Adding zero turns -0 into 0.
        Some(normal.try_normalize()? + 0.0)
    }

    /// How far the rounding of its f32 vertices may have moved the primitive, in world units.
    pub fn uncertainty(&self) -> f64 {
        let radius = self.object.mesh().radius(self.primitive.id);
        match self.kind {
            Kind::Cap => ROUNDING * self.contact.spot.at.abs().max_element(),
            _ => self.object.transform.uncertainty(self.primitive.magnitude() + radius),
        }
    }

    pub fn spot(&self) -> Spot {
        let (position, priority) = (self.position(), self.object.priority());
        let uncertainty = self.uncertainty() + self.object.depth_tolerance();
        Spot { position, priority, uncertainty, owner: (self.id, self.primitive.id) }
    }

    #[inline(always)]
    pub fn hit(&self, pixel_distance: f64) -> Hit {
        let Contact { spot, distance, back, .. } = self.contact;
        let primitive = (self.kind != Kind::Cap).then_some(self.primitive.id);
        Hit {
            object: self.id,
            tag: self.object.tag(),
            kind: self.kind,
            position: self.position().into(),
            distance,
            pixel_distance,
            primitive,
            feature: self.object.mesh().feature(self.primitive.id),
            normal: self.normal().map(Into::into),
            side: self.kind.is_surface().then_some(if back { Side::Back } else { Side::Front }),
            barycentric: matches!(self.kind, Kind::Triangle | Kind::Segment)
                .then(|| spot.coords.into()),
            uv: primitive
                .filter(|_| self.object.mesh().uvs.is_some())
                .and_then(|id| self.object.mesh().uvs_of(id))
                .map(|[a, b, c]| (a + (b - a) * spot.coords.y + (c - a) * spot.coords.z).into()),
        }
    }
}
