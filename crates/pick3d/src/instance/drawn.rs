//! Which parts of an object's primitives are drawn, and where a ray crosses those.

use glam::{DMat3, DVec3};

use super::intersection::Intersection;
use crate::intersect::{Contact, Ellipsoid, MaskedTriangle, SurfacePoint, triangle};
use crate::math::{ROUNDING, Transform};
use crate::mesh::Primitive;
use crate::simd::inlined;
use crate::view::Camera;
use crate::volume::{Region, Volume};
use crate::{Clip, Cull, Filter, Kind, Object, ObjectId, PartRoles, Ray, Role};

/// An object as one query sees it. Its points are measured from the query's origin.
#[derive(Clone, Copy)]
pub(crate) struct Instance<'a> {
    pub id: ObjectId,
    pub object: &'a Object,
    pub kind: Kind,
    pub origin: DVec3,
    pub transform: Transform,
    pub clips: [Option<&'a Clip>; 2],
    pub cull: Cull,
    pub part_roles: [Option<&'a PartRoles>; 3],
}

impl<'a> Instance<'a> {
    #[inline(always)]
    pub fn new(id: ObjectId, object: &'a Object, origin: DVec3, filter: &Filter<'a>) -> Self {
        let (kind, transform) = (object.mesh().kind, object.transform.relative_to(origin));
        let cull = if filter.settings.is_two_sided { Cull::None } else { object.cull() };
        let (clips, part_roles) = (filter.clips(object), filter.part_roles(id, object));
        Self { id, object, kind, origin, transform, clips, cull, part_roles }
    }

    /// Drops each clip that keeps all of the object. `None` if one keeps none of it.
    #[inline(always)]
    pub fn without_idle_clips(mut self) -> Option<Self> {
        let (aabb, transform) = (&self.object.mesh().aabb, &self.object.transform);
        for clip in &mut self.clips {
            match clip.and_then(|clip| clip.keeps_box(aabb, transform)) {
                Some(true) => *clip = None,
                Some(false) => return None,
                None => {}
            }
        }
        Some(self)
    }

    /// The same for a ray from another origin.
    pub fn seen_from(&self, origin: DVec3) -> Self {
        Self { origin, transform: self.object.transform.relative_to(origin), ..*self }
    }

    /// A region from this origin in the object's space, unless it misses the object's box.
    #[inline(always)]
    pub fn volume(&self, region: Region) -> Option<Volume> {
        Volume::new(region, &self.transform, &self.object.mesh().aabb)
    }

    pub fn clips(&self) -> impl Iterator<Item = &'a Clip> + use<'a> {
        self.clips.into_iter().flatten()
    }

    #[inline(always)]
    pub fn has_part_roles(&self) -> bool {
        !matches!(self.part_roles, [None, None, None])
    }

    /// Whether any of its primitives may be absent.
    pub fn has_holes(&self) -> bool {
        self.part_roles.into_iter().flatten().any(PartRoles::has_holes)
    }

    /// The role that a primitive has in a target. A cap's number is past the last, and has no say.
    pub fn role_of(&self, primitive: u32) -> Role {
        let mesh = self.object.mesh();
        let roles = self.part_roles.iter().flatten().filter(|_| (primitive as usize) < mesh.count);
        roles.fold(Role::Target, |role, roles| role.lower(roles.role(mesh, primitive)))
    }

    pub fn has_caps(&self) -> bool {
        self.object.is_capped() && self.kind.is_surface() && self.clips().next().is_some()
    }

    /// Gives each place where a ray from this origin passes through what is drawn of a surface.
    #[inline(always)]
    pub fn cross(&self, ray: &Ray, primitive: &Primitive, mut take: impl FnMut(&Intersection<'a>)) {
        let check = inlined!(|contact: Contact| {
            let (t, slack) = (contact.distance, ROUNDING * contact.distance.abs());
            let is_in_range = ray.near <= t + slack && t - slack <= ray.far;
            if is_in_range && !self.culls(contact.back) && self.keeps(primitive, &contact.spot) {
                take(&self.intersection(primitive, contact));
            }
        });
        self.cross_line(ray, primitive, check);
    }

    /// The first place that [`Self::cross`] gives.
    pub fn first_crossing(&self, ray: &Ray, primitive: &Primitive) -> Option<Intersection<'a>> {
        let mut first = None;
        self.cross(ray, primitive, |found| _ = first.get_or_insert(*found));
        first
    }

    /// Like [`Self::cross`], but along the whole line, drawn or not.
    #[inline(always)]
    pub fn cross_line(&self, ray: &Ray, primitive: &Primitive, mut take: impl FnMut(Contact)) {
        if self.kind == Kind::Sphere {
            let take: &mut dyn FnMut(Contact) = &mut take;
            self.ellipsoid(primitive).cross(ray.direction).into_iter().flatten().for_each(take);
        } else if self.kind == Kind::Triangle
            && let Some(contact) = triangle::cross(&self.transform, ray.direction, primitive)
        {
            take(contact);
        }
    }

    pub fn intersection(&self, primitive: &Primitive, contact: Contact) -> Intersection<'a> {
        let Self { id, object, kind, .. } = *self;
        Intersection { id, object, kind, primitive: *primitive, contact }
    }

    pub fn culls(&self, back: bool) -> bool {
        self.cull == if back { Cull::Back } else { Cull::Front }
    }

    /// Whether a spot on a primitive survives the clip planes and the alpha mask.
    #[inline]
    pub fn keeps(&self, primitive: &Primitive, spot: &SurfacePoint) -> bool {
        self.is_uncut() || self.survives(primitive.id, *spot)
    }

    /// Whether it has no clip planes and no alpha mask.
    #[inline]
    pub fn is_uncut(&self) -> bool {
        matches!((self.clips, self.object.alpha_mask()), ([None, None], None))
    }

    #[inline(never)]
    fn survives(&self, primitive: u32, spot: SurfacePoint) -> bool {
        self.clips()
            .all(|clip| clip.holds(|plane| plane.seen_from(self.origin).margin(spot.at) >= 0.0))
            && self.masked(primitive).is_none_or(|masked| masked.is_opaque(&spot))
    }

    pub(super) fn masked(&self, triangle: u32) -> Option<MaskedTriangle<'a>> {
        Some(MaskedTriangle::new(self.object.alpha_mask()?, self.object.mesh().uvs_of(triangle)?))
    }

    /// Whether a triangle shows its back; `None` if it is seen edge on.
    pub fn shows_back(&self, camera: &Camera, primitive: &Primitive) -> Option<bool> {
        let normal = triangle::normal(&self.transform, primitive);
        let sight = camera.towards(self.transform.point(primitive.corners[0]));
        let facing = normal.dot(sight);
        let noise = ROUNDING * normal.abs().element_sum() * sight.abs().element_sum();
        (facing.abs() > noise).then_some(facing > 0.0)
    }

    /// Whether a triangle is turned so that it is not drawn.
    pub fn is_culled(&self, camera: &Camera, primitive: &Primitive) -> bool {
        self.cull != Cull::None
            && self.kind == Kind::Triangle
            && self.shows_back(camera, primitive).is_some_and(|back| self.culls(back))
    }

    /// Whether a primitive still has the extent of its kind once it is transformed.
    pub fn is_proper(&self, primitive: &Primitive) -> bool {
        let [a, b, _] = primitive.wide_corners();
        primitive.is_proper(self.kind)
            && (!self.transform.is_flat
                || match self.kind {
                    Kind::Triangle => triangle::normal(&self.transform, primitive) != DVec3::ZERO,
                    Kind::Segment => self.transform.linear * (b - a) != DVec3::ZERO,
                    Kind::Sphere => self.transform.cofactors() != DMat3::ZERO,
                    _ => true,
                })
    }

    pub(super) fn ellipsoid(&self, primitive: &Primitive) -> Ellipsoid {
        let radius = self.object.mesh().radius(primitive.id);
        Ellipsoid::new(&self.transform, primitive.corners[0], radius)
    }
}
