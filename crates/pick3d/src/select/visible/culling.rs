//! Whether an object can be seen at all, at a cost that does not grow with its triangles.
//!
//! A large mesh's tree is descended, and each box that another surface covers is dropped. The few
//! leaves that are left get rays. If they are too many or too large, the tiles must decide after all.
//! Any other object is tried by its own box alone.

use std::cell::Cell;

use fixedbitset::FixedBitSet;
use glam::DVec2;

use super::pixels::centres;
use super::probe::Probe;
use crate::accel::Classify;
use crate::bvh::Leaf;
use crate::math::{Aabb, Flow, Plane, Rect, stop_if};
use crate::select::area_test::{AreaTest, Containment, Covered};
use crate::traverse::Occludee;
use crate::{Kind, Role};

/// A smaller mesh is quicker to rasterise than to descend.
const MIN_TRIANGLES: usize = 512;
/// A ray costs about as much as rasterising this many triangles, and trying a box as much as this.
const TRIANGLES_A_RAY: usize = 8;
const TRIANGLES_A_BOX: isize = 64;

/// Whether any of the object is seen in the area; `None` if the tiles must say.
pub(super) fn cull(test: &AreaTest) -> Option<bool> {
    cull_with(test, test.instance.object.mesh().count / TRIANGLES_A_RAY)
}

/// Whether other surfaces surely cover all of the object in the area. If so, it hides nothing more.
pub(in crate::select) fn is_covered(test: &AreaTest) -> bool {
    let (Covered { tried, found, .. }, slot) =
        (&test.context.covered, test.instance.id.slot as usize);
    if !tried.borrow().contains(slot) {
        cull_with(
            &AreaTest {
                also: Role::Blocker,
                ..test.context.test(test.instance.id, test.instance.object)
            },
            0,
        );
    }
    found.borrow().contains(slot)
}

/// The primitives that touch the area. If it takes only what is visible, some that are hidden are left out.
pub(in crate::select) fn touched_and_uncovered(test: &AreaTest) -> FixedBitSet {
    let covers = |aabb: &Aabb| window(test, aabb).is_some_and(|it| is_box_covered(test, aabb, it));
    let is_tried = test.context.area.visible && test.instance.kind == Kind::Triangle;
    test.primitives_but(false, is_tried.then_some(&covers))
}

#[inline(never)]
fn cull_with(test: &AreaTest, rays: usize) -> Option<bool> {
    let (instance, Covered { tried, found, credit }) = (&test.instance, &test.context.covered);
    let (mesh, slot) = (instance.object.mesh(), instance.id.slot as usize);
    tried.borrow_mut().grow_and_insert(slot);
    let (rays, is_seen, has_leaves) = (Cell::new(rays as f64), Cell::new(false), Cell::new(false));
    let culling = Culling { test, rays, is_seen };
    let classify: Classify = &|aabb, parent| culling.classify(aabb, parent);
    let gave_up = if instance.object.depth_tolerance() > 0.0 {
        true
    } else if mesh.count >= MIN_TRIANGLES && instance.kind == Kind::Triangle && !instance.has_caps()
    {
        test.visit(test.volume, classify, &mut |leaf, _| {
            has_leaves.set(true);
            culling.leaf(leaf)
        })
    } else {
        // Where little is covered, few boxes are tried.
        let is_tried = credit.get() >= 0 || mesh.count >= MIN_TRIANGLES;
        let is_covered =
            is_tried && classify(&|| mesh.aabb, Containment::UNKNOWN.flags()).is_none();
        let count = mesh.count.min(MIN_TRIANGLES) as isize + TRIANGLES_A_RAY as isize;
        credit.update(|credit| match (is_tried, is_covered && !culling.is_seen.get()) {
            (true, true) => credit + count,
            (true, false) => credit - TRIANGLES_A_BOX,
            (false, _) => credit + count / 8,
        });
        !is_covered
    };
    let is_seen = culling.is_seen.get();
    // A search for targets passes over the parts that only block.
    let is_complete = test.also == Role::Blocker || !instance.has_part_roles();
    if is_complete && !(is_seen || gave_up || has_leaves.get()) {
        found.borrow_mut().grow_and_insert(slot);
    }
    (is_seen || !gave_up).then_some(is_seen)
}

/// The part of the area's bounds that a box lies over.
#[inline(never)]
fn window(test: &AreaTest, aabb: &Aabb) -> Option<Rect> {
    let bounds = test.outline.bounds;
    test.cover(&test.obb(aabb)).unwrap_or(bounds).intersection(&bounds)
}

#[inline(never)]
fn is_box_covered(test: &AreaTest, aabb: &Aabb, window: Rect) -> bool {
    let AreaTest { context, instance, view, camera, .. } = test;
    let least = &|plane: &Plane| instance.transform.least(plane, aabb);
    let occludee = Occludee { camera, window, priority: instance.object.priority(), least };
    view.ray_at(window.centre()).is_some_and(|ray| context.scene.is_covered(&occludee, &ray))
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

    #[inline(never)]
    fn classify(&self, aabb: &dyn Fn() -> Aabb, parent: u8) -> Option<u8> {
        let (flags, aabb) = (self.test.touched(aabb, parent)?, &aabb());
        let window = window(self.test, aabb).filter(|_| !self.is_seen.get())?;
        // Most objects that can be seen are settled by the first of these rays.
        let offset = self.test.view.viewport().centre() - 0.5;
        self.look_at((window.centre() + offset).round() - offset).continue_value()?;
        (!is_box_covered(self.test, aabb, window)).then_some(flags)
    }

    fn leaf(&self, leaf: &Leaf) -> Flow {
        let view = self.test.view;
        stop_if(self.rays.get() == 0.0)?;
        let sees = |primitive| Probe::new(self.test, primitive).sees();
        self.is_seen.set(self.is_seen.get() || leaf.primitives().any(sees));
        let aabb = Aabb::union_of(leaf.primitives().map(|it| it.aabb()));
        let window = window(self.test, &aabb).unwrap_or_default();
        self.rays.update(|rays| rays - leaf.count as f64 - window.size().element_product());
        stop_if(self.is_seen.get() || self.rays.get() < 0.0)?;
        centres(view, &window, 1).try_for_each(|y| {
            centres(view, &window, 0).try_for_each(|x| self.look_at(DVec2::new(x, y)))
        })
    }
}
