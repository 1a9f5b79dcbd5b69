//! Looking for a primitive with rays, where the tiles left it open.

use glam::{DMat3, DVec2, DVec3};
use smallvec::SmallVec;

use super::pixels::centres;
use super::visibility::Candidate;
use crate::Kind;
use crate::intersect::{Nearest, SurfacePoint};
use crate::math::{Flow, Plane, Rect, sides, stop_if};
use crate::mesh::Primitive;
use crate::select::area_test::{AreaContext, AreaTest};
use crate::select::outline::Overlap;

pub(super) fn probe<'a>(context: &AreaContext<'a>, candidate: &mut Candidate<'a>, by_object: bool) {
    let Candidate { id, object, primitives, seen, judged, is_seen } = candidate;
    let (test, mesh) = (&context.test(*id, object), object.mesh().view());
    *is_seen = *is_seen || (by_object && test.any_cap_inside(&|cap| test.is_unhidden(cap)));
    judged.toggle_range(..);
    judged.intersect_with(primitives);
    for id in judged.ones() {
        if (by_object && *is_seen) || context.area.filter.is_cancelled() {
            return;
        }
        if Probe::new(test, mesh.get(id as u32)).sees() {
            seen.insert(id);
            *is_seen = true;
        }
    }
}

pub(super) struct Probe<'t, 'a> {
    test: &'t AreaTest<'t, 'a>,
    frustum: [Plane; 6],
    primitive: Primitive,
}

/// A sum of places on a primitive, as barycentric weights, each times an area or a length.
/// So its components sum to the whole area or length.
type Moment = DVec3;

fn moment_of_polygon(corners: impl Iterator<Item = DVec3>) -> Moment {
    let corners: &SmallVec<[_; 8]> = &corners.collect();
    let triangles = sides(corners).map(|[b, c]| (corners[0] + b + c) * corners[0].dot(b.cross(c)));
    let sum: DVec3 = triangles.sum();
    sum * sum.element_sum().signum()
}

impl<'t, 'a> Probe<'t, 'a> {
    pub fn new(test: &'t AreaTest<'t, 'a>, primitive: Primitive) -> Self {
        let frustum = test.camera.frustum(test.outline.bounds.grown(-0.5 * test.outline.slack));
        Self { test, frustum, primitive }
    }

    /// Whether the primitive is seen at the centroid of its part in the area.
    pub fn sees(&self) -> bool {
        let AreaTest { instance, camera, .. } = self.test;
        let at_centroid = match instance.kind {
            Kind::Point => self.sees_at(DVec3::X),
            Kind::Sphere => self.sees_at_point(self.test.screen(self.primitive.corners[0])),
            _ => {
                let (mut total, mut largest) = (Moment::ZERO, Moment::ZERO);
                self.each_part(&mut |part| {
                    total += part;
                    largest =
                        if part.element_sum() > largest.element_sum() { part } else { largest };
                });
                // The centroid of a concave part, or of several, can lie outside them.
                [total, largest].into_iter().find_map(|it| self.sees_at(it / it.element_sum()))
            }
        };
        let at_touch = || self.sees_at_point(self.test.touch(&self.primitive)?);
        let along = &mut |piece: &[_]| self.along_pixels(piece);
        at_centroid.or_else(at_touch) == Some(true)
            || (instance.kind == Kind::Segment
                && instance.pieces(camera, &self.frustum, &self.primitive, along).is_break())
    }

    /// Reports the parts of a triangle or a segment that are drawn in the area.
    fn each_part(&self, report: &mut dyn FnMut(Moment)) {
        let AreaTest { instance, camera, outline, .. } = self.test;
        let rows = [camera.x, camera.y, camera.w];
        let [a, b, c] = instance
            .corners(&self.primitive)
            .map(|corner| DVec3::from(rows.map(|row| row.at(corner.at))));
        // The adjugate of the projection takes a point on screen to its weights.
        let weights_from_screen = DMat3::from_cols(b.cross(c), c.cross(a), a.cross(b)).transpose();
        _ = instance.pieces(camera, &self.frustum, &self.primitive, &mut |piece| {
            let polygon = self.test.on_screen(piece);
            if instance.kind == Kind::Segment {
                sides(piece).take(1).for_each(|ends| self.each_stretch(ends, report));
            } else if outline.overlap(&Rect::around(&polygon)) == Overlap::Full
                || outline.is_rectangle()
                || instance.shows_back(camera, &self.primitive).is_none()
                || outline.holds(&polygon)
            {
                report(moment_of_polygon(piece.iter().map(|corner| corner.coords)));
            } else {
                let lift = |point: &DVec2| {
                    let weights = weights_from_screen * point.extend(1.0);
                    weights / weights.element_sum()
                };
                report(moment_of_polygon(outline.part_within(&polygon).iter().map(lift)));
            }
            Flow::Continue(())
        });
    }

    fn each_stretch(&self, [from, to]: [SurfacePoint; 2], report: &mut dyn FnMut(Moment)) {
        let AreaTest { camera, outline, .. } = self.test;
        let stretches = outline.stretches([from, to].map(|end| camera.screen(end.at)));
        for (ends, _) in stretches.filter(|&(_, is_inside)| is_inside) {
            let [start, end] = ends.map(|along| from.lerp_on_screen(&to, along, camera).coords);
            report((start + end) * (end.y - start.y).abs());
        }
    }

    /// Whether a spot is unhidden; `None` if it is not drawn in the area.
    fn sees_at(&self, coords: DVec3) -> Option<bool> {
        let AreaTest { instance, camera, .. } = self.test;
        let [a, b, c] = instance.corners(&self.primitive).map(|corner| corner.at);
        let spot = SurfacePoint { at: a + (b - a) * coords.y + (c - a) * coords.z, coords };
        // Where a lasso's loops wind opposite ways, their centroid can lie far off the primitive.
        let is_drawn = coords.cmpge(DVec3::ZERO).all()
            && camera.is_in_range(spot.at)
            && instance.keeps(&self.primitive, &spot);
        (is_drawn && self.is_inside(&spot))
            .then(|| self.test.is_unhidden(&instance.intersection_at(&self.primitive, spot)))
    }

    /// The same for the spot that is drawn at a point of the screen, or nearest to it.
    fn sees_at_point(&self, point: DVec2) -> Option<bool> {
        let AreaTest { instance, camera, outline, .. } = self.test;
        let beside = || {
            let mut nearest = Nearest::new(camera, point);
            let (bounds, primitive) = (self.test.surroundings(), &self.primitive);
            _ = instance.pieces(camera, &bounds, primitive, &mut |piece| nearest.offer(piece));
            Some(instance.intersection_beside(camera, primitive, nearest.within(outline.slack)?))
        };
        let crossing = || self.test.crossing(&self.primitive, point).or_else(beside);
        let found = outline.contains(point).then(crossing)??;
        Some(self.test.is_unhidden(&found))
    }

    /// Breaks if a piece of a segment is seen from the centre of a pixel that it is drawn in.
    fn along_pixels(&self, piece: &[SurfacePoint]) -> Flow {
        let AreaTest { instance, camera, view, .. } = self.test;
        let half_width = 0.5 * instance.object.width();
        let [from, to] = [piece[0], piece[piece.len().min(2) - 1]].map(|end| camera.screen(end.at));
        let bounds = Rect::around(&[from, to]).grown(half_width).intersection(&view.screen_rect());
        let Some(bounds) = bounds else { return Flow::Continue(()) };
        centres(view, &bounds, 1).try_for_each(|y| {
            let row = Rect { min: bounds.min.with_y(y), max: bounds.max.with_y(y) };
            let near = row.grown(half_width).span([from, to]).and_then(|span| {
                Rect::around(&span.map(|along| from.lerp(to, along)))
                    .grown(half_width)
                    .intersection(&row)
            });
            near.into_iter().flat_map(|near| centres(view, &near, 0)).try_for_each(|x| {
                let mut nearest = Nearest::new(camera, DVec2::new(x, y));
                _ = nearest.offer(piece);
                let near = nearest.within(half_width).filter(|(_, spot)| self.is_inside(spot));
                let found =
                    near.map(|it| instance.intersection_beside(camera, &self.primitive, it));
                stop_if(found.is_some_and(|found| self.test.is_unhidden(&found)))
            })
        })
    }

    fn is_inside(&self, spot: &SurfacePoint) -> bool {
        self.test.outline.contains(self.test.camera.screen(spot.at))
    }
}
