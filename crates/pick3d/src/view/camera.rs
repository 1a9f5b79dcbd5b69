//! The one model behind perspective views, orthographic views and free rays.

use glam::{DVec2, DVec3};

use super::Ray;
use crate::math::{Plane, Rect};

/// Maps points, measured from `origin`, to the screen position `(x / w, y / w)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    pub origin: DVec3,
    pub x: Plane,
    pub y: Plane,
    pub w: Plane,
    /// The near and the far plane.
    pub ends: [Plane; 2],
    pub projection: Projection,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Projection {
    /// Every ray leaves the origin.
    Perspective,
    /// Every ray has one direction, and a point `p` lies `depth · p` along its own.
    Orthographic { direction: DVec3, depth: DVec3 },
}

impl Camera {
    /// A screen across the ray, in world units.
    pub fn tube(ray: &Ray) -> Self {
        let (x, y) = ray.direction.any_orthonormal_pair();
        Self {
            origin: ray.origin,
            x: Plane::new(x, 0.0),
            y: Plane::new(y, 0.0),
            w: Plane::ONE,
            ends: ray.ends(),
            projection: Projection::Orthographic { direction: ray.direction, depth: ray.direction },
        }
    }

    /// A screen across the ray, in tangents of the angle from it.
    pub fn cone(ray: &Ray) -> Self {
        let w = Plane::new(ray.direction, 0.0);
        Self { w, projection: Projection::Perspective, ..Self::tube(ray) }
    }

    /// `w`, kept positive where rounding takes a point on the near plane behind the eye.
    pub fn divisor(&self, point: DVec3) -> f64 {
        self.w.at(point).max(f64::MIN_POSITIVE)
    }

    #[inline(always)]
    pub fn screen(&self, point: DVec3) -> DVec2 {
        DVec2::new(self.x.at(point), self.y.at(point)) / self.divisor(point)
    }

    /// The direction, not of unit length, in which the point is seen.
    pub fn towards(&self, point: DVec3) -> DVec3 {
        match self.projection {
            Projection::Perspective => point,
            Projection::Orthographic { direction, .. } => direction,
        }
    }

    /// From the eye, or from the eye's plane.
    pub fn distance(&self, point: DVec3) -> f64 {
        match self.projection {
            Projection::Perspective => point.length(),
            Projection::Orthographic { depth, .. } => depth.dot(point),
        }
    }

    /// The distance along the axis of the view.
    pub fn depth(&self) -> Plane {
        match self.projection {
            Projection::Perspective => Plane::new(self.w.normal.normalize(), 0.0),
            Projection::Orthographic { depth, .. } => Plane::new(depth, 0.0),
        }
    }

    /// The width in the world of a unit on the screen.
    pub fn pixel_size(&self) -> Plane {
        self.w.scaled(self.x.normal.reject_from(self.depth().normal).length().recip())
    }

    /// Whether a point lies between the near and the far plane.
    #[inline]
    pub fn is_in_range(&self, point: DVec3) -> bool {
        self.ends.iter().all(|end| end.margin(point) >= 0.0)
    }

    /// The half-spaces of what is seen in a rectangle: near, far, left, right, top and bottom.
    pub fn frustum(&self, Rect { min, max }: Rect) -> [Plane; 6] {
        let Self { x, y, w, ends: [near, far], .. } = self;
        let (right, bottom) = (x.plus(-max.x, w).scaled(-1.0), y.plus(-max.y, w).scaled(-1.0));
        [*near, *far, x.plus(-min.x, w), right, y.plus(-min.y, w), bottom]
    }

    /// The line of sight on which a point lies.
    pub fn ray_through(&self, point: DVec3) -> Option<Ray> {
        match self.projection {
            Projection::Perspective => self.ray_from(DVec3::ZERO, point.try_normalize()?),
            Projection::Orthographic { direction, depth } => {
                self.ray_from(point - direction * depth.dot(point), direction)
            }
        }
    }

    /// Cuts a line to the near and far planes.
    #[inline(always)]
    pub fn ray_from(&self, start: DVec3, heading: DVec3) -> Option<Ray> {
        let length = heading.length();
        let direction = heading / length;
        let mut near =
            if self.projection == Projection::Perspective { 0.0 } else { f64::NEG_INFINITY };
        let mut far = f64::INFINITY;
        for end in &self.ends {
            let (value, slope) = (end.at(start), end.normal.dot(heading));
            if slope > 0.0 {
                near = if -value / slope > near { -value / slope } else { near };
            } else if slope < 0.0 {
                far = if -value / slope < far { -value / slope } else { far };
            } else if value < 0.0 {
                return None;
            }
        }
        let valid = near <= far && (near + length + start.element_sum()).is_finite();
        let (near, far) = (near * length, far * length);
        valid.then_some(Ray { origin: self.origin + start, direction, near, far })
    }
}
