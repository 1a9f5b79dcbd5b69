//! Whether an opaque point hides a spot.

use std::cell::Cell;

use super::context::Context;
use crate::accel::Class;
use crate::instance::{Instance, Spot};
use crate::math::{NOISE, Plane, Rect};
use crate::view::Camera;
use crate::volume::{Region, Volume};
use crate::{Kind, Role};

impl Context<'_> {
    /// A point hides what is in its disc on screen, and is deeper by more than the disc's width.
    pub(super) fn is_behind_points(&self, camera: &Camera, spot: &Spot) -> bool {
        let at = spot.position - camera.origin;
        let (centre, depth, pixel) = (camera.screen(at), camera.depth(), camera.pixel_size());
        // It is positive for the points of a width that are far enough in front.
        let in_front = |width: f64, priority: i32| match priority > spot.priority {
            true => Plane::ONE,
            false => {
                Plane::new(-depth.normal, depth.at(at) - spot.uncertainty).plus(-width, &pixel)
            }
        };
        let square = |width: f64| Rect::point(centre).grown(0.5 * width * (1.0 + NOISE));
        let is_hidden = Cell::new(false);
        let region = |class: &Class| {
            let may_hide = class.kind == Kind::Point && class.priority >= spot.priority;
            (may_hide && !is_hidden.get()).then(|| Region::Window(camera, square(class.width)))
        };
        self.traverse(&region, &mut |instance: &Instance, _, _: &mut Volume| {
            let Instance { object, transform, .. } = instance;
            let Class { width, priority, .. } = object.class();
            let mut planes = camera.frustum(square(width));
            planes[1] = in_front(if object.mesh().sizes.is_some() { 0.0 } else { width }, priority);
            let volume =
                object.has_opaque_points().then_some(Region::Planes(camera.origin, &planes));
            let Some(volume) = &mut volume.and_then(|it| instance.volume(it)) else { return false };
            self.each_primitive(instance, Role::Blocker, volume, |point, volume| {
                let (at, width) = (transform.point(point.corners[0]), object.width_of(point.id));
                let hides = in_front(width, priority).at(at) > 0.0
                    && camera.screen(at).distance_squared(centre) <= 0.25 * width * width
                    && camera.is_in_range(at)
                    && instance.keeps(point, &instance.corners(point)[0]);
                if hides {
                    is_hidden.set(true);
                    volume.stop();
                }
            });
            is_hidden.get()
        });
        is_hidden.get()
    }
}
