//! The reach of a pointer, as a disc on a camera's screen.

use glam::{DVec2, DVec3};

use super::{Camera, Ray};
use crate::math::{NOISE, Plane, Rect, denoise};

/// This is larger than any scene, yet small enough to square.
const MAX_RADIUS: f64 = 1e60;
/// A disc is widened by this factor for any conservative test, which is far more than it rounds by.
const ROOM: f64 = 1.0 + 1.0 / 1024.0;

pub(crate) struct Beam {
    pub camera: Camera,
    pub centre: DVec2,
    pub radius: f64,
    pub has_pixels: bool,
}

impl Beam {
    /// A snap looks this many pixels past its reach, for the neighbours of what is in it.
    pub const MARGIN: f64 = 0.25;

    pub fn new(camera: Camera, centre: DVec2, radius: f64, has_pixels: bool) -> Self {
        Self { camera, centre, radius: radius.min(MAX_RADIUS), has_pixels }
    }

    /// How far a segment or a point of some width is drawn past its geometry.
    pub fn half_of(&self, width: f64) -> f64 {
        if self.has_pixels { (0.5 * width).min(MAX_RADIUS) } else { 0.0 }
    }

    /// How near to the centre geometry of some width must come, and a frustum that holds all that does.
    pub fn around(&self, width: f64) -> (f64, [Plane; 6]) {
        let reach = denoise(self.radius + self.half_of(width));
        (reach, self.camera.frustum(self.square(reach)))
    }

    /// The line of sight through the centre.
    pub fn axis(&self) -> Option<Ray> {
        let Camera { x, y, w, .. } = &self.camera;
        let (a, b) = (x.plus(-self.centre.x, w), y.plus(-self.centre.y, w));
        let along = a.normal.cross(b.normal);
        let point = along.cross(b.normal * a.offset - a.normal * b.offset) / along.length_squared();
        let ahead = if w.normal == DVec3::ZERO { 0.0 } else { along.dot(w.normal).signum() };
        self.camera.ray_through(point + along * ahead)
    }

    /// A square that holds a disc about the centre.
    pub fn square(&self, radius: f64) -> Rect {
        Rect::point(self.centre).grown(radius * ROOM)
    }

    /// Whether a triangle, a segment or a point is surely further than `radius` from the centre.
    ///
    /// It works in homogeneous coordinates, which hold behind the eye too (Olano and Greer 1997).
    pub fn misses(&self, points: [DVec3; 3], radius: f64) -> bool {
        let Camera { x, y, w, .. } = &self.camera;
        let rows = [x.plus(-self.centre.x, w), y.plus(-self.centre.y, w), *w];
        let [a, b, c] = points.map(|point| DVec3::from(rows.map(|row| row.at(point))));
        // The error of each coordinate is in proportion to the terms that were summed for it.
        let largest = points[0].abs().max(points[1].abs()).max(points[2].abs());
        let size = |row: &Plane| NOISE * (row.normal.abs().dot(largest) + row.offset.abs());
        let error = (DVec2::new(size(x), size(y)) + self.centre.abs() * size(w)).extend(size(w));
        let radius = radius * ROOM;
        let side = |sign: f64| [a, b, c].map(|it| it.truncate() * sign - radius * (it.z + error.z));
        let is_aside = |[a, b, c]: [DVec2; 3]| a.min(b).min(c).cmpgt(error.truncate()).any();
        // The cross product of two corners is the line through them, and its z is its value at the centre.
        let outward = if a.cross(b).dot(c) < 0.0 { 1.0 } else { -1.0 };
        let most = a.abs().max(b.abs()).max(c.abs());
        let doubt = 4.0 * (most.x * error.y + most.y * error.x)
            + 4.0 * radius * (most.z * (error.x + error.y) + (most.x + most.y) * error.z);
        let is_beyond = |line: DVec3| line.z * outward > radius * line.truncate().length() + doubt;
        is_aside(side(1.0))
            || is_aside(side(-1.0))
            || [a.cross(b), b.cross(c), c.cross(a)].into_iter().any(is_beyond)
    }
}
