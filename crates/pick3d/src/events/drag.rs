//! Where a dragged point goes, when it is held to a plane or an axis.

use glam::{DVec3, Vec3Swizzles};

use crate::View;
use crate::math::{ROUNDING, vec2, vec3};

impl View {
    /// The point under a pixel, on the plane through `point`. The pixel may be outside the viewport.
    ///
    /// `None` if the plane is seen edge on, or the pixel is past its horizon.
    pub fn point_on_plane(
        &self,
        pixel: [impl Into<f64>; 2],
        point: [impl Into<f64>; 3],
        normal: [impl Into<f64>; 3],
    ) -> Option<[f64; 3]> {
        let normal = vec3(normal).try_normalize()?;
        let (start, direction) = self.line_at(self.screen(vec2(pixel)));
        let slope = Some(normal.dot(direction)).filter(|slope| slope.abs() > ROUNDING)?;
        let along = normal.dot(vec3(point) - self.camera.origin - start) / slope;
        self.if_in_front(start + direction * along)
    }

    /// The point of the line through `point` that is nearest to a pixel on screen.
    ///
    /// `None` if the line is seen end on, or the pixel is past its vanishing point.
    pub fn point_on_axis(
        &self,
        pixel: [impl Into<f64>; 2],
        point: [impl Into<f64>; 3],
        direction: [impl Into<f64>; 3],
    ) -> Option<[f64; 3]> {
        let (camera, screen) = (&self.camera, self.screen(vec2(pixel)));
        let (point, direction) = (vec3(point) - camera.origin, vec3(direction).try_normalize()?);
        if camera.towards(point).try_normalize()?.cross(direction).length() <= ROUNDING {
            return None;
        }
        // In homogeneous screen coordinates, the line is `start + along * step`.
        let rows = [camera.x, camera.y, camera.w];
        let start = DVec3::from(rows.map(|row| row.at(point)));
        let step = DVec3::from(rows.map(|row| row.normal.dot(direction)));
        let heading = step.xy() * start.z - start.xy() * step.z;
        let past_pointer = |spot: DVec3| (spot.xy() - screen * spot.z).dot(heading);
        self.if_in_front(point - direction * (past_pointer(start) / past_pointer(step)))
    }

    fn if_in_front(&self, from_eye: DVec3) -> Option<[f64; 3]> {
        let point = self.camera.origin + from_eye;
        (self.camera.w.at(from_eye) > 0.0 && point.is_finite()).then(|| point.into())
    }
}
