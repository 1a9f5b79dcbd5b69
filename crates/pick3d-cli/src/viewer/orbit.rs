//! The viewer's camera, and the moves that the pointer makes with it.

use std::f64::consts::FRAC_PI_2;

use eframe::egui::Key;
use glam::dcamera::rh::proj::directx;
use glam::dcamera::rh::view::look_to_quat;
use glam::{DMat4, DQuat, DVec2, DVec3};
use pick3d::{ClipSpace, View, Viewport};

use crate::camera::{VANTAGE, depth_range};
use crate::model::Bounds;

const FIELD_OF_VIEW: f64 = 35_f64.to_radians();
const RADIANS_PER_POINT: f64 = 0.007;
/// The share of the canvas that a framed box may span.
const FILL: f64 = 0.86;
/// The near plane of an eye among the geometry, as a share of the distance to the target.
const NEAREST: f64 = 1e-3;
/// How near and how far zooming goes, in sizes of the model.
const ZOOM_RANGE: [f64; 2] = [1e-6, 1e3];

/// The standard views: a label, a key, and the side that is looked from.
pub const SIDES: [(&str, Key, DVec3); 7] = [
    ("Front", Key::Num4, DVec3::Z),
    ("Right", Key::Num5, DVec3::X),
    ("Top", Key::Num6, DVec3::Y),
    ("Iso", Key::Num0, DVec3::ONE),
    ("Back", Key::Num7, DVec3::NEG_Z),
    ("Left", Key::Num8, DVec3::NEG_X),
    ("Bottom", Key::Num9, DVec3::NEG_Y),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// In the middle of the canvas. Both projections draw its plane at the same scale.
    pub target: DVec3,
    pub up: DVec3,
    pub is_orthographic: bool,
    world_from_view: DQuat,
    distance: f64,
    /// Half the canvas's height at a depth of 1.
    half_slope: f64,
    /// The canvas, in points.
    pub size: DVec2,
    /// The whole model.
    bounds: Bounds,
}

/// What the orbit shows in one frame.
#[derive(Clone, PartialEq)]
pub struct Shot {
    pub view: View,
    pub view_from_world: DMat4,
    pub clip_from_view: DMat4,
    /// The depth of the target.
    pub focus: f64,
}

impl Orbit {
    /// Frames `bounds` from above and to one side.
    pub fn new(bounds: Bounds, up: DVec3, size: DVec2) -> Self {
        let mut orbit = Self {
            target: bounds.centre(),
            up,
            is_orthographic: false,
            world_from_view: DQuat::IDENTITY,
            distance: bounds.size(),
            half_slope: (FIELD_OF_VIEW / 2.0).tan(),
            size,
            bounds,
        };
        orbit.stand_on(up);
        orbit
    }

    /// Takes the pose and the projection of a camera that the command line describes.
    pub fn adopt(&mut self, view_from_world: DMat4, clip_from_view: DMat4, target: DVec3) {
        let world_from_view = view_from_world.inverse();
        self.world_from_view = DQuat::from_mat4(&world_from_view).normalize();
        self.is_orthographic = clip_from_view.w_axis.w != 0.0;
        let depth = -view_from_world.transform_point3(target).z;
        self.distance = if depth > 0.0 { depth } else { self.bounds.size() };
        self.target = world_from_view.transform_point3(DVec3::NEG_Z * self.distance);
        let half_height = clip_from_view.y_axis.y.recip();
        if self.is_orthographic {
            self.distance = half_height / self.half_slope;
        } else {
            self.half_slope = half_height;
        }
    }

    /// Makes `up` the vertical, and frames the model afresh.
    pub fn stand_on(&mut self, up: DVec3) {
        let back = DQuat::from_rotation_arc(DVec3::Y, up) * VANTAGE.normalize();
        self.up = up;
        self.world_from_view = look_to_quat(-back, up).inverse();
        self.frame(self.bounds);
    }

    /// Looks at the whole model from one side: right, up and front are X, Y and Z when Y is up.
    pub fn look_from(&mut self, side: DVec3) {
        let upright = DQuat::from_rotation_arc(DVec3::Y, self.up);
        let top = if side.x == 0.0 && side.z == 0.0 { DVec3::NEG_Z * side.y } else { DVec3::Y };
        self.world_from_view = look_to_quat(-(upright * side.normalize()), upright * top).inverse();
        self.frame(self.bounds);
    }

    /// Fills the canvas with `bounds`, seen from the same direction.
    pub fn frame(&mut self, bounds: Bounds) {
        self.target = bounds.centre();
        if bounds.diagonal() == 0.0 {
            return;
        }
        let slopes = self.size / self.size.y * self.half_slope * FILL;
        let spread = if self.is_orthographic { DVec2::ZERO } else { slopes };
        // Each side of the view is moved in until it touches a corner.
        let corners =
            bounds.corners().map(|corner| self.world_from_view.inverse() * (corner - self.target));
        let [high, low] = [1.0, -1.0].map(|side| {
            let reaches = corners.map(|corner| side * corner.truncate() + spread * corner.z);
            reaches.into_iter().fold(DVec2::NEG_INFINITY, DVec2::max)
        });
        self.target += self.world_from_view * ((high - low) / 2.0).extend(0.0);
        // The least distance keeps the eye off a line that points at it.
        self.distance = (high.midpoint(low) / slopes).max_element().max(0.6 * bounds.diagonal());
    }

    /// Turns the model about `pivot`, which stays where it is on the canvas.
    pub fn turn(&mut self, pivot: DVec3, drag: DVec2) {
        self.focus_on(pivot);
        let [right, top, back] = DVec3::AXES.map(|axis| self.world_from_view * axis);
        let elevation = back.dot(self.up).atan2(top.dot(self.up));
        let raised = (elevation + drag.y * RADIANS_PER_POINT).clamp(-FRAC_PI_2, FRAC_PI_2);
        let turn = DQuat::from_axis_angle(self.up, -drag.x * RADIANS_PER_POINT)
            * DQuat::from_axis_angle(right, elevation - raised);
        self.target = pivot + turn * (self.target - pivot);
        self.world_from_view = (turn * self.world_from_view).normalize();
    }

    /// Slides the model so that `anchor` follows the pointer.
    pub fn pan(&mut self, anchor: DVec3, drag: DVec2) {
        self.focus_on(anchor);
        self.target -= self.across(drag);
    }

    /// Magnifies about `anchor`, which stays where it is on the canvas.
    pub fn zoom(&mut self, anchor: DVec3, magnification: f64) {
        self.focus_on(anchor);
        let [least, most] = ZOOM_RANGE.map(|sizes| sizes * self.bounds.size());
        let distance = (self.distance / magnification)
            .clamp(least.min(self.distance), most.max(self.distance));
        self.target = anchor.lerp(self.target, distance / self.distance);
        self.distance = distance;
    }

    /// The point under a pixel, as deep as the target.
    pub fn on_target_plane(&self, pixel: DVec2) -> DVec3 {
        self.target + self.across(pixel - self.size / 2.0)
    }

    pub fn eye(&self) -> DVec3 {
        self.target + self.world_from_view * DVec3::Z * self.distance
    }

    /// The world height that the canvas spans at the target.
    pub fn height(&self) -> f64 {
        2.0 * self.half_slope * self.distance
    }

    /// Depth is reversed, which spreads the precision of an f32 evenly.
    pub fn shot(&self) -> Result<Shot, pick3d::Error> {
        let view_from_world =
            DMat4::from_quat(self.world_from_view.inverse()) * DMat4::from_translation(-self.eye());
        let [least, most] = depth_range(view_from_world, self.bounds);
        let aspect = self.size.x / self.size.y;
        let clip_from_view = if self.is_orthographic {
            let (top, margin) = (self.height() / 2.0, self.bounds.size() / 16.0);
            let right = top * aspect;
            directx::orthographic(-right, right, -top, top, most + margin, least - margin)
        } else {
            let near = (least / 2.0).max(self.distance * NEAREST);
            directx::perspective_infinite_reverse(2.0 * self.half_slope.atan(), aspect, near)
        };
        let view = View::new(
            view_from_world.to_cols_array(),
            clip_from_view.to_cols_array(),
            ClipSpace::WGPU_REVERSED,
            Viewport::new(self.size.x, self.size.y),
        )?;
        Ok(Shot { view, view_from_world, clip_from_view, focus: self.distance })
    }

    /// A step on the canvas as a step in the target's plane.
    fn across(&self, step: DVec2) -> DVec3 {
        self.world_from_view * DVec3::new(step.x, -step.y, 0.0) * (self.height() / self.size.y)
    }

    /// Slides the target along the line of sight to the depth of `point`. The picture stays as it is.
    fn focus_on(&mut self, point: DVec3) {
        let back = self.world_from_view * DVec3::Z;
        let nearer = (point - self.target).dot(back);
        if self.is_orthographic {
            self.target += back * nearer;
        } else if nearer < self.distance {
            self.target += back * nearer;
            self.distance -= nearer;
        }
    }
}

impl Shot {
    /// The world length that one point of the canvas covers at `position`.
    pub fn point_size(&self, position: DVec3) -> f64 {
        let w = (self.clip_from_view * (self.view_from_world * position.extend(1.0))).w;
        2.0 * w / (self.clip_from_view.y_axis.y * self.view.viewport().size()[1])
    }
}

#[cfg(test)]
mod tests {
    use glam::{dvec2, dvec3};

    use super::*;

    /// Both projections, of a small model on a map grid, each with a point on the model.
    fn orbits() -> [(Orbit, DVec3); 2] {
        let low = dvec3(512_000.0, 5_403_000.0, 300.0);
        let bounds = Bounds { low, high: low + dvec3(4.0, 2.0, 1.0) };
        let orbit = Orbit::new(bounds, DVec3::Z, dvec2(800.0, 600.0));
        [false, true].map(|is_orthographic| (Orbit { is_orthographic, ..orbit }, low + 0.5))
    }

    fn pixel(orbit: &Orbit, point: DVec3) -> DVec2 {
        DVec3::from(orbit.shot().unwrap().view.project(point.to_array()).unwrap()).truncate()
    }

    #[track_caller]
    fn assert_near(got: DVec2, wanted: DVec2) {
        assert!(got.distance(wanted) < 1e-3, "wanted {wanted}, got {got}");
    }

    #[test]
    fn turning_and_zooming_keep_the_point_under_the_pointer() {
        for (mut orbit, point) in orbits() {
            let (before, eye) = (pixel(&orbit, point), orbit.eye());
            orbit.turn(point, dvec2(90.0, -40.0));
            assert!(orbit.eye().distance(eye) > 1.0);
            assert_near(pixel(&orbit, point), before);
            let height = orbit.height();
            orbit.zoom(point, 4.0);
            assert!((orbit.height() * 4.0 / height - 1.0).abs() < 1e-6);
            assert_near(pixel(&orbit, point), before);
        }
    }

    #[test]
    fn a_panned_point_follows_the_pointer() {
        for (mut orbit, point) in orbits() {
            let wanted = pixel(&orbit, point) + dvec2(30.0, -70.0);
            orbit.pan(point, dvec2(30.0, -70.0));
            assert_near(pixel(&orbit, point), wanted);
        }
    }

    #[test]
    fn turning_stops_straight_above_and_comes_back() {
        for (mut orbit, _) in orbits() {
            let rise = |orbit: &Orbit| (orbit.eye() - orbit.target).normalize().z;
            orbit.turn(orbit.target, dvec2(0.0, 1e4));
            assert!(rise(&orbit) > 1.0 - 1e-9);
            orbit.turn(orbit.target, dvec2(0.0, -FRAC_PI_2 / RADIANS_PER_POINT));
            assert!(rise(&orbit).abs() < 1e-6);
        }
    }

    #[test]
    fn endless_zooming_leaves_a_valid_view() {
        for (mut orbit, point) in orbits() {
            for magnification in [1e3, 1e-3] {
                (0..200).for_each(|_| orbit.zoom(point, magnification));
                assert!(orbit.shot().is_ok());
            }
        }
    }

    #[test]
    fn a_framed_box_lies_on_the_canvas() {
        for (mut orbit, point) in orbits() {
            orbit.zoom(point, 50.0);
            orbit.frame(orbit.bounds);
            let viewport = orbit.shot().unwrap().view.viewport();
            for corner in orbit.bounds.corners() {
                assert!(viewport.contains(pixel(&orbit, corner).to_array()));
            }
        }
    }
}
