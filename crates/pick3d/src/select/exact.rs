//! The exact tests of one primitive against an area.

use glam::DVec2;

use super::area_test::AreaTest;
use super::outline::flat::{self, Polygon};
use crate::Kind;
use crate::instance::Intersection;
use crate::intersect::SurfacePoint;
use crate::math::{Plane, Rect, stop_if};
use crate::mesh::Primitive;

impl<'a> AreaTest<'_, 'a> {
    /// A point of the area where the primitive is drawn.
    pub fn touch(&self, primitive: &Primitive) -> Option<DVec2> {
        let mut touch = None;
        _ = self.instance.pieces(self.camera, &self.surroundings(), primitive, &mut |piece| {
            touch = self.touch_piece(piece);
            stop_if(touch.is_some())
        });
        // A sphere's pieces are only its rim.
        let anchor = self.outline.anchor();
        touch.or_else(|| self.sphere_covers(primitive, anchor).then_some(anchor))
    }

    pub fn touch_piece(&self, piece: &[SurfacePoint]) -> Option<DVec2> {
        let (polygon, anchor) = (self.on_screen(piece), self.outline.anchor());
        // An area is connected, so if it meets no side it is all within the piece or all outside.
        self.outline.meets_sides(&polygon).or(flat::surrounds(&polygon, anchor).then_some(anchor))
    }

    /// Whether the primitive is drawn anywhere outside the area.
    pub fn escapes(&self, primitive: &Primitive) -> bool {
        let mut extent = Rect::EMPTY;
        let flow = self.instance.pieces(self.camera, &self.camera.ends, primitive, &mut |piece| {
            let polygon = self.on_screen(piece);
            extent = extent.union(&Rect::around(&polygon));
            stop_if(!self.outline.holds(&polygon))
        });
        let covers = |point| self.sphere_covers(primitive, point);
        flow.is_break()
            || if extent == Rect::EMPTY {
                // A sphere round the eye has no rim, and fills the screen.
                covers(self.outline.anchor())
            } else {
                self.instance.kind == Kind::Sphere && self.outline.has_hole_under(&extent, &covers)
            }
    }

    /// Where the primitive is first drawn along the line of sight at a point of the screen.
    pub fn crossing(&self, primitive: &Primitive, point: DVec2) -> Option<Intersection<'a>> {
        let ray = self.view.ray_at(point)?;
        self.instance.seen_from(ray.origin).first_crossing(&ray, primitive)
    }

    fn sphere_covers(&self, primitive: &Primitive, point: DVec2) -> bool {
        self.instance.kind == Kind::Sphere && self.crossing(primitive, point).is_some()
    }

    /// A frustum a little wider than the area. Cutting to it first keeps coordinates on screen small.
    pub fn surroundings(&self) -> [Plane; 6] {
        self.camera.frustum(self.outline.bounds.grown(1.0))
    }

    pub fn on_screen(&self, piece: &[SurfacePoint]) -> Polygon {
        piece.iter().map(|corner| self.camera.screen(corner.at)).collect()
    }
}
