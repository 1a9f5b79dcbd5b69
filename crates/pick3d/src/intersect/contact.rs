//! A point on a primitive, and how a query meets it there.

use glam::DVec3;

use crate::view::Camera;

/// A point on a primitive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SurfacePoint {
    /// Measured from the query's origin.
    pub at: DVec3,
    /// Barycentric weights, or a point on the unit sphere.
    pub coords: DVec3,
}

impl SurfacePoint {
    /// Exact at both ends.
    pub fn lerp(&self, other: &Self, along: f64) -> Self {
        if along >= 1.0 {
            return *other;
        }
        let blend = |from: DVec3, to: DVec3| from + (to - from) * along;
        Self { at: blend(self.at, other.at), coords: blend(self.coords, other.coords) }
    }

    /// Even steps on screen are uneven in space.
    pub fn lerp_on_screen(&self, other: &Self, along: f64, camera: &Camera) -> Self {
        let (near, far) =
            ((1.0 - along) * camera.divisor(other.at), along * camera.divisor(self.at));
        self.lerp(other, far / (near + far))
    }

    /// An order for the ends of an edge, so that the two triangles there round alike.
    pub fn precedes(&self, other: &Self) -> bool {
        self.at.to_array() <= other.at.to_array()
    }
}

/// How a query meets a primitive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub spot: SurfacePoint,
    pub distance: f64,
    /// From the pointer on the query's screen.
    pub gap: f64,
    pub back: bool,
    pub touch: Touch,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Touch {
    /// The ray passes through the inside of the primitive.
    Through,
    /// The ray passes through an edge or a vertex, and so through its neighbours there.
    Rim,
    /// The ray passes by.
    Beside,
}

impl Contact {
    pub fn crossing(spot: SurfacePoint, direction: DVec3, back: bool, touch: Touch) -> Self {
        Self { spot, distance: spot.at.dot(direction), gap: 0.0, back, touch }
    }

    pub fn is_crossing(&self) -> bool {
        self.touch != Touch::Beside
    }

    pub fn is_on_rim(&self) -> bool {
        self.touch == Touch::Rim
    }
}
