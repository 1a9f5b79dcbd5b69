//! Occlusion culling by shadow frusta (Hudson et al. 1997).
//!
//! A triangle that has hidden two spots is likely a wall, with much more behind it. The space that it
//! hides is kept as a few planes, which then settle whole boxes without a ray.

use std::ops::ControlFlow;

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use crate::instance::{Instance, Intersection};
use crate::intersect::triangle;
use crate::math::{DAabb, NOISE, Plane};
use crate::view::Camera;
use crate::{Kind, ObjectId};

/// Only the latest are kept, since each costs a test for every box.
const MAX_SHADOWS: usize = 8;

#[derive(Default)]
pub(crate) struct Shadows {
    /// The latest occluders, and whether each has been given a shadow.
    seen: Vec<((ObjectId, u32), bool)>,
    /// Each has a priority and planes, for points measured from the camera's origin.
    frusta: Vec<(i32, SmallVec<[Plane; 5]>)>,
}

impl Shadows {
    /// Whether all that is in a box, and in the window that the shadows were made for, is hidden.
    ///
    /// The box must have room for the uncertainty of what is in it.
    #[inline]
    pub fn hide(&self, origin: DVec3, priority: i32, aabb: &dyn Fn() -> DAabb) -> bool {
        !self.frusta.is_empty() && {
            let (aabb, each) = (aabb(), self.frusta.iter().filter(|it| it.0 >= priority));
            each.into_iter().any(|(_, planes)| planes.iter().all(|it| aabb.least(it, origin) > 0.0))
        }
    }

    /// Notes that a surface has hidden a spot within a window on the screen.
    pub fn add<'a>(
        &mut self,
        camera: &Camera,
        window: [DVec2; 2],
        occluder: &Intersection,
        instance: &dyn Fn() -> Instance<'a>,
    ) {
        let key = (occluder.id, occluder.primitive.id);
        match self.seen.iter_mut().find(|(other, _)| *other == key) {
            Some((_, is_cast @ false)) => {
                *is_cast = true;
                let planes = shadow_frustum(camera, window, occluder, &instance());
                self.frusta.splice(..0, planes.map(|planes| (occluder.object.priority(), planes)));
                self.frusta.truncate(MAX_SHADOWS);
            }
            Some(_) => {}
            None => {
                self.seen.insert(0, (key, false));
                self.seen.truncate(2 * MAX_SHADOWS);
            }
        }
    }
}

/// The planes of what is hidden in the window by the first drawn piece of a triangle.
pub(crate) fn shadow_frustum(
    camera: &Camera,
    [min, max]: [DVec2; 2],
    occluder: &Intersection,
    instance: &Instance,
) -> Option<SmallVec<[Plane; 5]>> {
    if occluder.kind != Kind::Triangle {
        return None;
    }
    let (margin, mut polygon) = (max - min, SmallVec::<[DVec2; 8]>::new());
    let bounds = camera.frustum(min - margin, max + margin);
    _ = instance.pieces(camera, &bounds, &occluder.primitive, &mut |piece| {
        polygon.extend(piece.iter().map(|corner| camera.screen(corner.at)));
        ControlFlow::Break(())
    });
    // The sides are drawn in by a share of the window that is far above the rounding of the corners.
    let inset =
        margin.max_element() / 1024.0 + 1024.0 * NOISE * max.abs().max(min.abs()).max_element();
    let middle = polygon.iter().sum::<DVec2>() / polygon.len() as f64;

    let corner = instance.transform.point(occluder.primitive.corners[0]);
    let normal = triangle::normal(&instance.transform, &occluder.primitive).try_normalize()?;
    let away = if instance.shows_back(camera, &occluder.primitive)? { normal } else { -normal };
    let mut planes = SmallVec::new();
    planes.push(Plane::new(away, -away.dot(corner) - 2.0 * occluder.uncertainty()));
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let across = (to - from).try_normalize()?.perp();
        let inward = across * across.dot(middle - from).signum();
        let offset = -inward.dot(from) - inset;
        // A sliver is no use, and its sides may face the wrong way.
        if inward.dot(middle) + offset <= 0.0 {
            return None;
        }
        // A side that misses the window does not limit the shadow there.
        if (inward * min).min(inward * max).element_sum() + offset <= 0.0 {
            planes
                .push(camera.x.scaled(inward.x).plus(inward.y, &camera.y).plus(offset, &camera.w));
        }
    }
    (polygon.len() > 2).then_some(planes)
}
