//! The cut faces of a capped solid, against an area.
//!
//! A cut face ends at a triangle, drawn or culled, or at another plane. So beyond the triangles
//! that a plane cuts, only a few points of each plane need a test of whether they are in the solid.

use std::ops::ControlFlow;

use glam::DVec3;

use super::exact::stop_if;
use super::outline::Share;
use super::outline::flat::sides;
use super::subject::{Standing, Subject};
use crate::geometry::Primitive;
use crate::index::{Budget, Sweep};
use crate::intersect::{Corner, Emit, Placed};
use crate::math::{Bounds, NOISE, Plane};
use crate::{Clip, Cull};

impl Subject<'_> {
    pub fn caps_touch(&self, budget: &Budget) -> bool {
        let is_capped_at = |point| {
            let (Some(ray), mut is_capped) = (self.view.ray_at(point), false) else { return false };
            self.placed.seen_from(ray.origin).cross_caps(&ray, budget, &mut |_| is_capped = true);
            is_capped
        };
        let mut within = |piece: &[Corner]| {
            let centre = piece.iter().map(|corner| corner.at).sum::<DVec3>() / piece.len() as f64;
            let points = [self.lens.screen(centre)].into_iter().chain(self.touch_piece(piece));
            stop_if(points.filter(|&point| self.outline.contains(point)).any(is_capped_at))
        };
        self.placed.has_caps()
            && (self.sections(&self.surroundings(), &mut within).is_break()
                || self.any_culled_rim(budget, &|rim| self.touch_piece(rim).is_some()))
    }

    pub fn caps_stick_out(&self, budget: &Budget) -> bool {
        let escapes = |corner: &Corner| {
            let (point, distance) = (self.lens.screen(corner.at), self.lens.distance(corner.at));
            let in_solid = |ray: crate::Ray| {
                self.placed.seen_from(ray.origin).is_inside(&ray, distance, budget)
            };
            !self.outline.contains(point) && self.view.ray_at(point).is_some_and(in_solid)
        };
        self.placed.has_caps()
            && (self
                .sections(&self.lens.ends, &mut |piece| stop_if(piece.iter().any(escapes)))
                .is_break()
                || self
                    .any_culled_rim(budget, &|rim| !self.outline.holds_sides(&self.on_screen(rim))))
    }

    /// Emits what is kept of each clip plane across the object's bounds. The cut faces lie in those.
    pub fn sections(&self, bounds: &[Plane], emit: Emit) -> ControlFlow<()> {
        let placement = &self.placed.placement;
        let (centre, half_size) = self.placed.object.geometry().bounds().centre_and_half_size();
        let centre = placement.linear * centre + placement.offset;
        let radius = (placement.linear.abs() * half_size).length();
        self.placed.clips().flat_map(Clip::half_spaces).try_for_each(|plane| {
            let plane = plane.seen_from(self.lens.origin);
            let plane = plane.scaled(plane.normal.length().recip());
            let height = plane.at(centre);
            if height.abs() > radius {
                return ControlFlow::Continue(());
            }
            // Lifted a little, so that rounding does not let the plane clip itself.
            let middle = centre + plane.normal * (NOISE * (radius + centre.length()) - height);
            let (x, y) = plane.normal.any_orthonormal_pair();
            let square = [x + y, y - x, -x - y, x - y]
                .map(|offset| Corner { at: middle + offset * radius, coords: DVec3::ZERO });
            self.placed.trim_solid(&square, bounds, emit)
        })
    }

    /// Tests the edges that the clip planes cut in the surface, which its own pieces lack where culled.
    fn any_culled_rim(&self, budget: &Budget, test: &dyn Fn(&[Corner]) -> bool) -> bool {
        let object = self.placed.object;
        object.cull() != Cull::None && {
            let two_sided = object.clone().with_cull(Cull::None);
            let placed = self.placed.with_object(&two_sided);
            self.sweep(budget, &mut Rims { subject: self, placed, test }).is_break()
        }
    }
}

struct Rims<'s, 'a> {
    subject: &'s Subject<'a>,
    placed: Placed<'s>,
    test: &'s dyn Fn(&[Corner]) -> bool,
}

impl Sweep for Rims<'_, '_> {
    type Verdict = Standing;

    fn judge(&self, bounds: impl Fn() -> Bounds, outer: Standing) -> Option<Standing> {
        let standing = self.subject.standing(&self.subject.block(&bounds()), outer);
        standing.filter(|standing| standing.kept == Share::Some)
    }

    fn primitive(&mut self, primitive: &Primitive, _: Standing) -> ControlFlow<()> {
        let lens = self.subject.lens;
        self.placed.pieces(lens, &lens.ends, primitive, &mut |piece| {
            let rounding = self.placed.find_beside(lens, primitive, (0.0, piece[0])).uncertainty();
            let is_cut = |side: &[Corner; 2]| {
                self.placed.clips().flat_map(Clip::half_spaces).any(|plane| {
                    let plane = plane.seen_from(lens.origin);
                    side.iter()
                        .all(|end| plane.at(end.at).abs() <= rounding * plane.normal.length())
                })
            };
            stop_if(sides(piece).filter(is_cut).any(|side| (self.test)(&side)))
        })
    }
}
