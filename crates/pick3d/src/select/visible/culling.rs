//! Whether a large mesh can be seen at all, at a cost that does not grow with its triangles.
//!
//! Its tree is descended, and each box that another surface covers is dropped. The few leaves that
//! are left get rays. If they are too many or too large, the tiles must decide after all.

use std::cell::Cell;

use glam::DVec2;

use super::pixels::centres;
use super::probe::Probe;
use crate::Kind;
use crate::accel::Classify;
use crate::bvh::Leaf;
use crate::math::{Aabb, Flow, Plane, Rect, stop_if};
use crate::select::area_test::{AreaTest, Obb};
use crate::traverse::Occludee;

/// A smaller mesh is quicker to rasterise.
const MIN_TRIANGLES: usize = 512;
/// A ray costs about as much as rasterising this many triangles.
const TRIANGLES_A_RAY: usize = 8;

/// Whether any of the object is seen in the area; `None` if the tiles must say.
pub(super) fn cull(test: &AreaTest) -> Option<bool> {
    let count = test.instance.object.mesh().count;
    if count < MIN_TRIANGLES || test.instance.kind != Kind::Triangle || test.instance.has_caps() {
        return None;
    }
    let rays = Cell::new((count / TRIANGLES_A_RAY) as f64);
    let culling = Culling { test, rays, is_seen: Cell::new(false) };
    let classify: Classify = &|aabb, parent| culling.classify(aabb, parent);
    let gave_up = test.visit(test.volume, classify, &mut |leaf, _| culling.leaf(leaf));
    (culling.is_seen.get() || !gave_up).then_some(culling.is_seen.get())
}

struct Culling<'t, 'a> {
    test: &'t AreaTest<'t, 'a>,
    /// How many more may be cast.
    rays: Cell<f64>,
    is_seen: Cell<bool>,
}

impl Culling<'_, '_> {
    /// Breaks if the object is seen at a pixel centre.
    fn look_at(&self, point: DVec2) -> Flow {
        let shown = self.test.context.shown_at(point);
        self.is_seen.set(shown.is_some_and(|it| it.id == self.test.instance.id));
        stop_if(self.is_seen.get())
    }

    /// The part of the area's bounds that a box lies over.
    fn window(&self, obb: &Obb) -> Option<Rect> {
        let bounds = self.test.outline.bounds;
        self.test.cover(obb).unwrap_or(bounds).intersection(&bounds)
    }

    fn classify(&self, aabb: &dyn Fn() -> Aabb, parent: u8) -> Option<u8> {
        let AreaTest { context, instance, view, camera, .. } = self.test;
        let (flags, obb) = (self.test.touched(aabb, parent)?, self.test.obb(&aabb()));
        let window = self.window(&obb).filter(|_| !self.is_seen.get())?;
        // Most objects that can be seen are settled by the first of these rays.
        let offset = view.viewport().centre() - 0.5;
        self.look_at((window.centre() + offset).round() - offset).continue_value()?;
        let noise = 16.0 * instance.transform.uncertainty(aabb().magnitude().into());
        let least = &|plane: &Plane| obb.range(plane)[0] - noise;
        let (ray, priority) = (view.ray_at(window.centre()), instance.object.priority());
        let occludee = Occludee { camera, window, priority, least };
        let is_covered = ray.is_some_and(|ray| context.scene.is_covered(&occludee, &ray));
        (!is_covered).then_some(flags)
    }

    fn leaf(&self, leaf: &Leaf) -> Flow {
        let view = self.test.view;
        let sees = |primitive| Probe::new(self.test, primitive).sees();
        self.is_seen.set(self.is_seen.get() || leaf.primitives().any(sees));
        let obb = self.test.obb(&Aabb::union_of(leaf.primitives().map(|it| it.aabb())));
        let window = self.window(&obb).unwrap_or_default();
        self.rays.update(|rays| rays - leaf.count as f64 - window.size().element_product());
        stop_if(self.is_seen.get() || self.rays.get() < 0.0)?;
        centres(view, &window, 1).try_for_each(|y| {
            centres(view, &window, 0).try_for_each(|x| self.look_at(DVec2::new(x, y)))
        })
    }
}
