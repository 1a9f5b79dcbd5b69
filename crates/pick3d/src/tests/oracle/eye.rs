//! Projection, from a camera's own numbers and with no matrix.

use glam::{DQuat, DVec2, DVec3};

use crate::tests::random::{Aim, Camera};

#[derive(Clone, Copy)]
pub struct Eye {
    position: DVec3,
    rotation: DQuat,
    is_perspective: bool,
    /// From a sideways offset, at a depth of 1 in perspective, to the screen.
    zoom: DVec2,
    axis_on_screen: DVec2,
    pub near: f64,
    pub far: f64,
    /// The depth from which orthographic distances count.
    zero: f64,
}

impl Eye {
    pub fn of(camera: &Camera) -> Self {
        let zoom = DVec2::new(0.5, -0.5) * camera.pixels / camera.half_size;
        Self {
            position: camera.eye,
            rotation: camera.rotation,
            is_perspective: camera.is_perspective,
            zoom,
            axis_on_screen: camera.corner + camera.pixels / 2.0 - camera.shift * zoom,
            near: camera.near,
            far: camera.far,
            zero: if camera.is_combined { camera.near } else { 0.0 },
        }
    }

    /// A free ray is the axis of a camera whose screen is in world units, or in tangents.
    pub fn aimed(aim: &Aim) -> Self {
        match *aim {
            Aim::Pointer(camera, _) => Self::of(&camera),
            Aim::Free { origin, direction, near, far, is_cone } => Self {
                position: origin,
                rotation: DQuat::from_rotation_arc(DVec3::NEG_Z, direction),
                is_perspective: is_cone,
                zoom: DVec2::ONE,
                axis_on_screen: DVec2::ZERO,
                near: near.max(1e-10),
                far,
                zero: 0.0,
            },
        }
    }

    pub fn forward(&self) -> DVec3 {
        self.rotation * DVec3::NEG_Z
    }

    pub fn depth(&self, point: DVec3) -> f64 {
        (point - self.position).dot(self.forward())
    }

    /// The screen position times w, and w.
    pub fn homogeneous(&self, point: DVec3) -> (DVec2, f64) {
        let local = self.rotation.inverse() * (point - self.position);
        let w = if self.is_perspective { -local.z } else { 1.0 };
        (local.truncate() * self.zoom + self.axis_on_screen * w, w)
    }

    pub fn screen(&self, point: DVec3) -> DVec2 {
        let (scaled, w) = self.homogeneous(point);
        scaled / w
    }

    pub fn distance(&self, point: DVec3) -> f64 {
        if self.is_perspective {
            point.distance(self.position)
        } else {
            self.depth(point) - self.zero
        }
    }

    /// The start, at depth 0, and the unit direction of the line of sight.
    pub fn line(&self, screen: DVec2) -> (DVec3, DVec3) {
        let sideways = self.rotation * ((screen - self.axis_on_screen) / self.zoom).extend(0.0);
        match self.is_perspective {
            true => (self.position, (self.forward() + sideways).normalize()),
            false => (self.position + sideways, self.forward()),
        }
    }

    pub fn towards(&self, point: DVec3) -> DVec3 {
        if self.is_perspective { (point - self.position).normalize() } else { self.forward() }
    }

    pub fn apex(&self) -> Option<DVec3> {
        self.is_perspective.then_some(self.position)
    }

    /// A box on the screen around the hull of some points.
    pub fn extent(&self, points: impl Iterator<Item = DVec3>) -> [DVec2; 2] {
        points.fold([DVec2::MAX, DVec2::MIN], |[min, max], point| match self.homogeneous(point) {
            (scaled, w) if w > 0.0 => [min.min(scaled / w), max.max(scaled / w)],
            _ => [DVec2::MIN, DVec2::MAX],
        })
    }
}
