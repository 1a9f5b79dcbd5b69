//! Rays, and the classic pick by distance to a centre.

use glam::DVec3;

use crate::Error;
use crate::math::{Plane, vec3};

/// The part of a line between two distances from its origin, in world space.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub(crate) origin: DVec3,
    pub(crate) direction: DVec3,
    pub(crate) near: f64,
    pub(crate) far: f64,
}

impl PartialEq for Ray {
    fn eq(&self, other: &Self) -> bool {
        let parts = |ray: &Self| (ray.origin, ray.direction, ray.near, ray.far);
        parts(self) == parts(other)
    }
}

impl Ray {
    /// An endless ray. The direction may have any length.
    ///
    /// # Errors
    /// If a value is not finite, or the direction is zero.
    #[inline]
    pub fn new(origin: [impl Into<f64>; 3], direction: [impl Into<f64>; 3]) -> Result<Self, Error> {
        let (origin, direction) = (vec3(origin), vec3(direction));
        if !(origin.is_finite() && direction.is_finite()) {
            return Err(Error::NotFinite("the ray"));
        }
        // Dividing first keeps the squared length from overflowing or vanishing.
        let direction = (direction / direction.abs().max_element())
            .try_normalize()
            .ok_or(Error::Invalid("the ray's direction is zero"))?;
        Ok(Self { origin, direction, near: 0.0, far: f64::INFINITY })
    }

    /// Keeps the part between two distances from the origin. `far` may be infinite.
    ///
    /// # Errors
    /// If `near` is not finite, or `far` is less than it.
    pub fn with_range(self, near: f64, far: f64) -> Result<Self, Error> {
        if near.is_finite() && near <= far {
            Ok(Self { near, far, ..self })
        } else {
            Err(Error::Invalid("a ray's near distance must be finite and at most its far distance"))
        }
    }

    /// Where distances count from. For a view's ray that is the eye, or a point on the eye's plane.
    pub fn origin(&self) -> [f64; 3] {
        self.origin.into()
    }

    /// The unit direction.
    pub fn direction(&self) -> [f64; 3] {
        self.direction.into()
    }

    /// The distance at which the ray starts. For a view's ray, that of the near plane.
    pub fn near(&self) -> f64 {
        self.near
    }

    /// The distance at which the ray ends, which may be infinite.
    pub fn far(&self) -> f64 {
        self.far
    }

    /// The point at a distance from the origin.
    pub fn point_at(&self, distance: f64) -> [f64; 3] {
        (self.origin + self.direction * distance).into()
    }

    /// The distance from a point to the ray between near and far, not to the endless line.
    pub fn distance_to(&self, point: [impl Into<f64>; 3]) -> f64 {
        self.distance_squared_to(point).sqrt()
    }

    /// The square of [`Self::distance_to`], which saves a root when it is only compared.
    pub fn distance_squared_to(&self, point: [impl Into<f64>; 3]) -> f64 {
        let offset = vec3(point) - self.origin;
        let along = offset.dot(self.direction).max(self.near).min(self.far);
        offset.distance_squared(self.direction * along)
    }

    /// Picks among objects given as a centre and a radius, both in world space.
    ///
    /// Of those that the ray passes within their radius, returns the position in `objects` of the
    /// one that it enters first, and the distance at which it does.
    pub fn pick_by_centre<T: Into<f64>>(
        &self,
        objects: impl IntoIterator<Item = ([T; 3], T)>,
    ) -> Option<(usize, f64)> {
        objects
            .into_iter()
            .enumerate()
            .filter_map(|(at, (centre, radius))| {
                Some((at, self.entry(vec3(centre), radius.into())?))
            })
            .min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn entry(&self, centre: DVec3, radius: f64) -> Option<f64> {
        let within = (0.0..f64::INFINITY).contains(&radius)
            && centre.is_finite()
            && self.distance_squared_to(centre.to_array()) <= radius * radius;
        within.then(|| {
            let offset = centre - self.origin;
            let along = offset.dot(self.direction);
            let half_chord_squared =
                radius * radius - offset.distance_squared(self.direction * along);
            (along - half_chord_squared.max(0.0).sqrt()).max(self.near)
        })
    }

    /// The ends of the ray as half-spaces, for points measured from its origin.
    pub(crate) fn ends(&self) -> [Plane; 2] {
        let far =
            if self.far.is_finite() { Plane::new(-self.direction, self.far) } else { Plane::ONE };
        [Plane::new(self.direction, -self.near), far]
    }
}
