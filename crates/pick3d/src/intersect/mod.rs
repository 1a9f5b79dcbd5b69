//! The exact tests, in f64, on one primitive at a time. They alone decide an answer.

mod cap;
mod find;
mod mask;
mod nearest;
mod piece;
mod sphere;
mod triangle;

pub(crate) use find::{Contact, Find};
use glam::DVec3;
pub(crate) use nearest::Nearest;
pub(crate) use piece::{Corner, Emit, Piece};
use sphere::Ellipsoid;

use crate::geometry::Primitive;
use crate::math::{Placement, ROUNDING};
use crate::view::Lens;
use crate::{Clip, Cull, Filter, Kind, Object, ObjectId, Ray};

/// An object as one query sees it. Its points are measured from the query's origin.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub id: ObjectId,
    pub object: &'a Object,
    pub kind: Kind,
    pub origin: DVec3,
    pub placement: Placement,
    clips: [Option<&'a Clip>; 2],
}

impl<'a> Placed<'a> {
    #[inline(always)]
    pub fn new(id: ObjectId, object: &'a Object, origin: DVec3, filter: &Filter<'a>) -> Self {
        let placement = Placement::new(&object.world_from_object, origin);
        Self {
            id,
            object,
            kind: object.geometry().kind(),
            origin,
            placement,
            clips: filter.clips(object),
        }
    }

    /// The same for a ray from another origin.
    #[inline]
    pub fn seen_from(&self, origin: DVec3) -> Self {
        Self { origin, placement: Placement::new(&self.object.world_from_object, origin), ..*self }
    }

    /// The same for a copy of the object that is drawn differently.
    pub fn with_object(&self, object: &'a Object) -> Self {
        Self { object, ..*self }
    }

    #[inline]
    pub fn clips(&self) -> impl Iterator<Item = &'a Clip> + use<'a> {
        self.clips.into_iter().flatten()
    }

    #[inline]
    pub fn has_caps(&self) -> bool {
        self.object.is_capped() && self.kind.is_surface() && self.clips().next().is_some()
    }

    /// Reports each place where a ray from this origin passes through what is drawn of a surface.
    #[inline(always)]
    pub fn cross(&self, ray: &Ray, primitive: &Primitive, mut report: impl FnMut(Find<'a>)) {
        self.cross_line(
            ray,
            primitive,
            #[inline(always)]
            |contact| {
                let slack = ROUNDING * contact.distance.abs();
                let in_range =
                    ray.near <= contact.distance + slack && contact.distance - slack <= ray.far;
                if in_range && !self.culls(contact.back) && self.keeps(primitive, &contact.spot) {
                    report(self.find(primitive, contact));
                }
            },
        );
    }

    /// The first place that [`Self::cross`] reports.
    #[inline(never)]
    pub fn first_crossing(&self, ray: &Ray, primitive: &Primitive) -> Option<Find<'a>> {
        let mut first = None;
        self.cross(ray, primitive, |find| _ = first.get_or_insert(find));
        first
    }

    /// Like [`Self::cross`], but along the whole line, drawn or not.
    #[inline(always)]
    fn cross_line(&self, ray: &Ray, primitive: &Primitive, mut report: impl FnMut(Contact)) {
        if self.kind == Kind::Sphere {
            for contact in (*self).cross_sphere(ray, *primitive).into_iter().flatten() {
                report(contact);
            }
        } else if self.kind == Kind::Triangle
            && let Some(contact) = triangle::cross(&self.placement, ray.direction, primitive)
        {
            report(contact);
        }
    }

    #[inline(never)]
    fn cross_sphere(self, ray: &Ray, primitive: Primitive) -> Option<[Contact; 2]> {
        self.ellipsoid(&primitive).cross(ray.direction)
    }

    #[inline]
    pub fn find(&self, primitive: &Primitive, contact: Contact) -> Find<'a> {
        Find { id: self.id, object: self.object, kind: self.kind, primitive: *primitive, contact }
    }

    #[inline]
    fn culls(&self, back: bool) -> bool {
        self.object.cull() == if back { Cull::Back } else { Cull::Front }
    }

    /// Whether a spot on a primitive survives the clip planes and the alpha mask.
    #[inline(always)]
    pub fn keeps(&self, primitive: &Primitive, spot: &Corner) -> bool {
        matches!((self.clips, self.object.alpha_mask()), ([None, None], None))
            || (*self).survives(primitive.id, *spot)
    }

    #[inline(never)]
    fn survives(self, primitive: u32, spot: Corner) -> bool {
        self.clips()
            .all(|clip| clip.holds(|plane| plane.seen_from(self.origin).margin(spot.at) >= 0.0))
            && self.object.alpha_mask().is_none_or(|mask| self.is_opaque(mask, primitive, &spot))
    }

    /// Whether a triangle shows its back; `None` if it is seen edge on.
    #[inline]
    pub fn shows_back(&self, lens: &Lens, primitive: &Primitive) -> Option<bool> {
        let normal = triangle::normal(&self.placement, primitive);
        let sight = lens.towards(self.placement.apply(primitive.corners[0]));
        let facing = normal.dot(sight);
        let noise = ROUNDING * normal.abs().element_sum() * sight.abs().element_sum();
        (facing.abs() > noise).then_some(facing > 0.0)
    }

    /// Whether a triangle is turned so that it is not drawn.
    #[inline]
    pub fn is_culled(&self, lens: &Lens, primitive: &Primitive) -> bool {
        self.object.cull() != Cull::None
            && self.kind == Kind::Triangle
            && self.shows_back(lens, primitive).is_some_and(|back| self.culls(back))
    }

    /// Whether a primitive still has the extent of its kind once it is transformed.
    #[inline]
    pub fn is_proper(&self, primitive: &Primitive) -> bool {
        let [a, b, _] = primitive.corners.map(|corner| corner.as_dvec3());
        primitive.is_proper(self.kind)
            && (self.placement.orientation() != 0.0
                || match self.kind {
                    Kind::Triangle => triangle::normal(&self.placement, primitive) != DVec3::ZERO,
                    Kind::Segment => self.placement.linear * (b - a) != DVec3::ZERO,
                    Kind::Sphere => self.placement.cofactors() != glam::DMat3::ZERO,
                    _ => true,
                })
    }

    fn ellipsoid(&self, primitive: &Primitive) -> Ellipsoid {
        let radius = self.object.geometry().radius(primitive.id).unwrap_or_default();
        Ellipsoid::new(&self.placement, primitive.corners[0], radius.into())
    }
}
