//! Cameras of every kind, as the numbers that `glFrustum` and `glOrtho` take.

use fastrand::Rng;
use glam::{DMat4, DQuat, DVec2, DVec3, DVec4};

use super::{Dice, Frame};
use crate::{ClipSpace, View, Viewport};

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub eye: DVec3,
    /// It looks along its own -z.
    pub rotation: DQuat,
    pub is_perspective: bool,
    /// The middle of the picture and half its size; in perspective, at a depth of 1.
    pub shift: DVec2,
    pub half_size: DVec2,
    pub near: f64,
    pub far: f64,
    pub corner: DVec2,
    pub pixels: DVec2,
    pub is_combined: bool,
    clip_space: ClipSpace,
}

impl Camera {
    pub fn random(rng: &mut Rng) -> Self {
        let (rotation, is_perspective) = (rng.rotation(), !rng.one_in(3));
        let distance = rng.one_of(&[5.0, 5.0, 5.0, 1.0]);
        let (near, far) = match (rng.u8(..4), is_perspective) {
            (0, _) => (distance - 0.6, distance + 0.9),
            (1, true) => (0.1, f64::INFINITY),
            (1, false) => (-20.0, 20.0),
            _ => (0.1, 100.0),
        };
        let half_size = DVec2::new(1.2, 1.0) * if is_perspective { 2.2 / distance } else { 2.4 };
        let clip_spaces = [
            ClipSpace::OPENGL,
            ClipSpace::OPENGL_REVERSED,
            ClipSpace::WGPU,
            ClipSpace::WGPU_REVERSED,
        ];
        Self {
            eye: rotation * DVec3::Z * distance + rng.point(0.3),
            rotation,
            is_perspective,
            shift: half_size * rng.point(0.3).truncate() * rng.one_of(&[0.0, 1.0]),
            half_size,
            near,
            far,
            corner: rng.one_of(&[DVec2::ZERO, DVec2::new(37.0, 211.0)]),
            pixels: DVec2::new(120.0, rng.one_of(&[100.0, 77.0])),
            is_combined: rng.one_in(4),
            clip_space: rng.one_of(&clip_spaces),
        }
    }

    pub fn view(&self, frame: &Frame) -> View {
        let view_from_world = DMat4::from_quat(self.rotation.inverse())
            * DMat4::from_translation(-frame.point(self.eye));
        let projection = self.projection(frame.scale);
        let viewport =
            Viewport::new(self.pixels.x, self.pixels.y).with_origin(self.corner.to_array());
        if self.is_combined {
            let combined = projection * view_from_world;
            View::from_combined(combined.to_cols_array(), self.clip_space, viewport).unwrap()
        } else {
            let [camera, lens] = [view_from_world, projection].map(|matrix| matrix.to_cols_array());
            View::new(camera, lens, self.clip_space, viewport).unwrap()
        }
    }

    fn projection(&self, scale: f64) -> DMat4 {
        let (near, far) = (self.near * scale, self.far * scale);
        let (first, last) = (self.clip_space.near(), self.clip_space.far());
        let (w, z, unit) = if self.is_perspective {
            // Normalised depth is a + b / depth.
            let b = (first - last) / (near.recip() - far.recip());
            (DVec4::NEG_Z, DVec4::new(0.0, 0.0, b / far - last, b), 1.0)
        } else {
            let slope = (last - first) / (far - near);
            (DVec4::W, DVec4::new(0.0, 0.0, -slope, first - slope * near), scale)
        };
        let x = (DVec4::X / unit - w * self.shift.x) / self.half_size.x;
        let y = (DVec4::Y / unit - w * self.shift.y) / self.half_size.y;
        DMat4::from_cols(x, y, z, w).transpose()
    }
}
