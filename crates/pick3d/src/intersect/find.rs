//! A spot on a primitive, and the one way from there to a [`Hit`].

use glam::DVec3;

use super::{Corner, triangle};
use crate::geometry::Primitive;
use crate::math::{Placement, ROUNDING};
use crate::{Hit, Kind, Object, ObjectId, Side};

/// How a query meets a primitive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub spot: Corner,
    pub distance: f64,
    /// From the pointer on the query's screen.
    pub gap: f64,
    pub back: bool,
    pub touch: Touch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touch {
    /// The ray passes through the inside of the primitive.
    Through,
    /// The ray passes through an edge or a vertex, and so through its neighbours there.
    Rim,
    /// The ray passes by.
    Beside,
}

impl Contact {
    #[inline]
    pub fn crossing(spot: Corner, direction: DVec3, back: bool, touch: Touch) -> Self {
        Self { spot, distance: spot.at.dot(direction), gap: 0.0, back, touch }
    }

    #[inline]
    pub fn is_crossing(&self) -> bool {
        self.touch != Touch::Beside
    }

    pub fn is_on_rim(&self) -> bool {
        self.touch == Touch::Rim
    }
}

/// A candidate for the answer. For a cap, the spot is in world space and its coordinates are the normal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Find<'a> {
    pub id: ObjectId,
    pub object: &'a Object,
    pub kind: Kind,
    pub primitive: Primitive,
    pub contact: Contact,
}

impl Find<'_> {
    /// In world space. A vertex comes out as exactly its transformed position.
    #[inline(always)]
    pub fn position(&self) -> DVec3 {
        let [a, b, c] = self.primitive.corners.map(|corner| corner.as_dvec3());
        let coords = self.contact.spot.coords;
        let local = match self.kind {
            Kind::Cap => return self.contact.spot.at,
            Kind::Sphere => a + coords * self.radius(),
            _ => a + (b - a) * coords.y + (c - a) * coords.z,
        };
        self.object.world_from_object.transform_point3(local)
    }

    #[inline(always)]
    pub fn normal(&self) -> Option<DVec3> {
        let (placement, coords) = (self.placement(), self.contact.spot.coords);
        let normal = match self.kind {
            Kind::Triangle => triangle::normal(&placement, &self.primitive),
            Kind::Sphere => placement.cofactors() * coords * placement.winding(),
            Kind::Cap => coords,
            Kind::Segment | Kind::Point => return None,
        };
        // Adding zero turns -0 into 0.
        Some(normal.try_normalize()? + 0.0)
    }

    /// How far the rounding of its f32 vertices may have moved the primitive, in world units.
    #[inline]
    pub fn uncertainty(&self) -> f64 {
        match self.kind {
            Kind::Cap => ROUNDING * self.contact.spot.at.abs().max_element(),
            _ => self.placement().uncertainty(self.primitive.magnitude() + self.radius()),
        }
    }

    #[inline(never)]
    pub fn hit(&self) -> Hit {
        self.hit_inlined()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn hit_inlined(&self) -> Hit {
        let Contact { spot, distance, gap, back, .. } = self.contact;
        let primitive = (self.kind != Kind::Cap).then_some(self.primitive.id);
        Hit {
            object: self.id,
            tag: self.object.tag(),
            kind: self.kind,
            position: self.position().into(),
            distance,
            pixel_distance: gap,
            primitive,
            normal: self.normal().map(Into::into),
            side: self.kind.is_surface().then_some(if back { Side::Back } else { Side::Front }),
            barycentric: matches!(self.kind, Kind::Triangle | Kind::Segment)
                .then(|| spot.coords.into()),
            uv: primitive
                .and_then(|id| self.object.geometry().uv_at(id, spot.coords))
                .map(Into::into),
        }
    }

    #[inline]
    fn placement(&self) -> Placement {
        Placement::new(&self.object.world_from_object, DVec3::ZERO)
    }

    fn radius(&self) -> f64 {
        self.object.geometry().radius(self.primitive.id).map_or(0.0, f64::from)
    }
}
