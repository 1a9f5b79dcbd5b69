//! The cut faces of a capped solid, against an area.
//!
//! A cut face ends at a triangle, drawn or not, or at another plane. So beyond the triangles that a
//! plane cuts, only a few points of each plane need a test of whether they are in the solid.

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::area_test::{AreaTest, Obb};
use super::outline::Overlap;
use super::outline::flat;
use crate::accel::Classify;
use crate::instance::{Instance, Intersection};
use crate::intersect::{Emit, SurfacePoint};
use crate::math::{Flow, NOISE, Plane, Rect, sides, stop_if};
use crate::mesh::Primitive;
use crate::volume::Volume;
use crate::{Clip, Cull};

/// A point on the side of a section is tested this share of the way to its middle, clear of rounding.
const INSET: f64 = 1e-6;

impl<'a> AreaTest<'_, 'a> {
    pub fn caps_touch(&self) -> bool {
        self.any_cap_inside(&|_| true)
            || self.any_undrawn_rim(&|rim| self.touch_piece(rim).is_some())
    }

    /// Tries a spot in each part that the area leaves of each section.
    pub fn any_cap_inside(&self, test: &dyn Fn(&Intersection) -> bool) -> bool {
        let mut within = |piece: &[SurfacePoint]| {
            let (polygon, anchor) = (self.on_screen(piece), self.outline.anchor());
            let anchor = flat::surrounds(&polygon, anchor).then_some(anchor);
            let mut points = self.landmarks(&polygon, true).chain(anchor);
            stop_if(points.any(|point| self.any_cap_at(point, test)))
        };
        self.instance.has_caps() && self.sections(&self.surroundings(), &mut within).is_break()
    }

    pub fn caps_stick_out(&self) -> bool {
        let covers = |point| self.any_cap_at(point, &|_| true);
        let mut escapes = |piece: &[SurfacePoint]| {
            let polygon = self.on_screen(piece);
            stop_if(
                self.landmarks(&polygon, false).any(covers)
                    || self.outline.has_hole_under(&Rect::around(&polygon), &covers),
            )
        };
        (self.instance.has_caps() && self.sections(&self.camera.ends, &mut escapes).is_break())
            || self.any_undrawn_rim(&|rim| !self.outline.holds_sides(&self.on_screen(rim)))
    }

    /// A polygon's middle and a point by each stretch of its sides: those inside the area, or outside.
    fn landmarks(&self, polygon: &[DVec2], inside: bool) -> impl Iterator<Item = DVec2> {
        let middle = polygon.iter().sum::<DVec2>() / polygon.len() as f64;
        let by_sides = sides(polygon).flat_map(move |side @ [from, to]| {
            let stretches = self.outline.stretches(side);
            stretches.map(move |([start, end], _)| {
                from.lerp(to, start.midpoint(end)).lerp(middle, INSET)
            })
        });
        let is_wanted = move |&point: &DVec2| self.outline.contains(point) == inside;
        [middle].into_iter().chain(by_sides).filter(is_wanted)
    }

    fn any_cap_at(&self, point: DVec2, test: &dyn Fn(&Intersection) -> bool) -> bool {
        let (Some(ray), mut passes) = (self.view.ray_at(point), false) else { return false };
        let instance = &self.instance.seen_from(ray.origin);
        self.context.scene.cross_caps(instance, &ray, &mut |cap| passes |= test(cap));
        passes
    }

    /// Emits the faces of the clipped space across the object's bounds. The cut faces lie in those.
    pub fn sections(&self, bounds: &[Plane], emit: Emit) -> Flow {
        let Obb { centre, half_edges, .. } = self.obb(&self.instance.object.mesh().aabb);
        let radius = half_edges.into_iter().map(DVec3::abs).sum::<DVec3>().length();
        // Lifted a little, so that rounding does not let the plane clip itself.
        let lift = NOISE * (radius + centre.length());
        self.drawn_planes().try_for_each(|(clip, plane)| {
            let height = plane.at(centre);
            if height.abs() > radius {
                return Flow::Continue(());
            }
            let middle = centre + plane.normal * (lift - height);
            let (x, y) = plane.normal.any_orthonormal_pair();
            let square = [x + y, y - x, -x - y, x - y]
                .map(|offset| SurfacePoint { at: middle + offset * radius, coords: DVec3::ZERO });
            self.instance.trim_solid(&square, &self.within_face(clip, bounds, 2.0 * lift), emit)
        })
    }

    /// Each clip plane whose cut face is not culled, with a unit normal.
    fn drawn_planes(&self) -> impl Iterator<Item = (&'a Clip, Plane)> {
        let planes_of = |clip| self.planes(clip).map(move |plane| (clip, plane));
        self.instance.clips().flat_map(planes_of).filter(|(_, plane)| {
            let facing = self.camera.towards(plane.normal * -plane.offset).dot(plane.normal);
            match self.instance.cull {
                Cull::None => true,
                Cull::Back => facing > 0.0,
                Cull::Front => facing < 0.0,
            }
        })
    }

    fn planes(&self, clip: &Clip) -> impl Iterator<Item = Plane> {
        let planes = clip.half_spaces().map(|plane| plane.seen_from(self.camera.origin));
        planes.map(|plane| plane.scaled(plane.normal.length().recip()))
    }

    /// Adds the bounds of a clip's cut faces. In a union, one plane may leave no cut in another.
    fn within_face(&self, clip: &Clip, bounds: &[Plane], rounding: f64) -> SmallVec<[Plane; 10]> {
        let hollow = self.planes(clip).filter(|_| clip.is_union());
        let hollow = hollow.map(|plane| Plane::new(-plane.normal, rounding - plane.offset));
        bounds.iter().copied().chain(hollow).collect()
    }

    /// Tests the edges of the cut faces on the surface, which its own pieces lack where culled or masked.
    fn any_undrawn_rim(&self, test: &dyn Fn(&[SurfacePoint]) -> bool) -> bool {
        let object = self.instance.object;
        let is_whole = self.instance.cull == Cull::None && object.alpha_mask().is_none();
        if is_whole || !self.instance.has_caps() {
            return false;
        }
        let object = &object.clone().with_alpha_mask(None);
        let whole = &Instance { object, cull: Cull::None, ..self.instance };
        let classify: Classify =
            &|aabb, parent| self.classify(aabb, parent, |it| it.kept == Overlap::Partial);
        self.visit(&Volume::EVERYTHING, classify, &mut |leaf, _| {
            leaf.primitives()
                .try_for_each(|it| self.rims(whole, &it, &mut |rim| stop_if(test(rim))))
        })
    }

    /// Emits the sides of a primitive's pieces that lie in a cut face.
    fn rims(&self, instance: &Instance, primitive: &Primitive, emit: Emit) -> Flow {
        let camera = self.camera;
        instance.pieces(camera, &camera.ends, primitive, &mut |piece| {
            let rounding = instance.intersection_at(primitive, piece[0]).uncertainty();
            self.drawn_planes().try_for_each(|(clip, plane)| {
                let is_cut = |side: &[SurfacePoint; 2]| {
                    side.iter().all(|end| plane.at(end.at).abs() <= rounding)
                };
                sides(piece).filter(is_cut).try_for_each(|side| {
                    let lift = NOISE * (side[0].at.length() + side[1].at.length());
                    let side =
                        side.map(|end| SurfacePoint { at: end.at + plane.normal * lift, ..end });
                    instance.trim_solid(&side, &self.within_face(clip, &[], rounding + lift), emit)
                })
            })
        })
    }
}
