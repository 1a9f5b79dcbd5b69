//! Clip planes.

use std::sync::Arc;

use glam::DVec4;

use crate::Error;
use crate::math::{Aabb, Plane, Transform};

/// World-space planes that cut geometry away. Each `[a, b, c, d]` keeps `ax + by + cz + d >= 0`.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    planes: Arc<[[f64; 4]]>,
    is_union: bool,
}

impl Clip {
    /// The most planes in one clip.
    pub const MAX_PLANES: usize = 64;

    /// Keeps what every plane keeps, as OpenGL's clip planes and a section box do.
    ///
    /// # Errors
    /// If a plane is not finite or has no normal, or there are more than [`Self::MAX_PLANES`].
    pub fn intersection(planes: impl IntoIterator<Item = [f64; 4]>) -> Result<Self, Error> {
        let planes: Arc<[_]> = planes.into_iter().take(Self::MAX_PLANES + 1).collect();
        Error::check_limit("clip planes", planes.len(), Self::MAX_PLANES)?;
        planes.iter().try_for_each(Self::check_plane)?;
        Ok(Self { planes, is_union: false })
    }

    /// Keeps what any plane keeps, as when a corner is cut out. With no planes it keeps everything.
    ///
    /// # Errors
    /// As [`Self::intersection`].
    pub fn union(planes: impl IntoIterator<Item = [f64; 4]>) -> Result<Self, Error> {
        Self::intersection(planes).map(|clip| Self { is_union: !clip.planes.is_empty(), ..clip })
    }

    /// The planes, as they were given.
    pub fn planes(&self) -> &[[f64; 4]] {
        &self.planes
    }

    /// Whether one plane is enough to keep a point.
    pub fn is_union(&self) -> bool {
        self.is_union
    }

    pub(crate) fn check_plane(plane: &[f64; 4]) -> Result<(), Error> {
        if !plane.iter().all(|value| value.is_finite()) {
            Err(Error::NotFinite("a clip plane"))
        } else if plane[..3] == [0.0; 3] {
            Err(Error::Invalid("a clip plane's normal is zero"))
        } else {
            Ok(())
        }
    }

    pub(crate) fn half_spaces(&self) -> impl Iterator<Item = Plane> {
        self.planes.iter().map(|&plane| Plane::from_row(DVec4::from(plane)))
    }

    /// Whether it surely keeps all of a placed box, or surely none; `None` if it may cut the box.
    #[inline(never)]
    pub(crate) fn keeps_box(&self, aabb: &Aabb, transform: &Transform) -> Option<bool> {
        // A vertex that is nearly in a plane counts as cut by it.
        let clears = |plane: Plane, sign: f64| transform.least(&plane.scaled(sign), aabb) > 0.0;
        match self.holds(|plane| clears(plane, 1.0)) {
            true => Some(true),
            false => (!self.holds(|plane| !clears(plane, -1.0))).then_some(false),
        }
    }

    /// Combines a verdict on each plane.
    pub(crate) fn holds(&self, keeps: impl FnMut(Plane) -> bool) -> bool {
        if self.is_union { self.half_spaces().any(keeps) } else { self.half_spaces().all(keeps) }
    }
}
