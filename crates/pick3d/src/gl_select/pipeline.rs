//! Transforming, culling and clipping one primitive, as OpenGL's fixed pipeline does.

use glam::{DMat3, DMat4, DVec3, DVec4, Vec4Swizzles};

use crate::intersect::{ConvexPolygon, SurfacePoint};

pub(super) const MAX_CLIP_PLANES: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Pipeline {
    pub eye_from_object: DMat4,
    pub clip_from_eye: DMat4,
    /// The pick matrix, if it is kept apart from the projection.
    pub picked_from_clip: DMat4,
    pub depth_range: [f64; 2],
    pub culls_front: bool,
    pub culls_back: bool,
    /// In eye space.
    pub clip_planes: [Option<DVec4>; MAX_CLIP_PLANES],
}

impl Default for Pipeline {
    fn default() -> Self {
        Self {
            eye_from_object: DMat4::IDENTITY,
            clip_from_eye: DMat4::IDENTITY,
            picked_from_clip: DMat4::IDENTITY,
            depth_range: [0.0, 1.0],
            culls_front: false,
            culls_back: false,
            clip_planes: [None; MAX_CLIP_PLANES],
        }
    }
}

impl Pipeline {
    /// The window depths of the corners of what survives of one, two or three vertices.
    pub fn depths(&self, vertices: &[DVec4]) -> impl Iterator<Item = f64> + use<> {
        let padded = [0, vertices.len() / 2, vertices.len() - 1].map(|at| vertices[at]);
        let eye = padded.map(|vertex| self.eye_from_object * vertex);
        let clip = eye.map(|vertex| self.picked_from_clip * (self.clip_from_eye * vertex));
        let is_drawn = clip.iter().all(|vertex| vertex.is_finite())
            && !(vertices.len() == 3 && self.culls(&clip));

        // A corner is known by its weights, which blend any function of the three vertices.
        let corners = DVec3::AXES.map(|coords| SurfacePoint { at: DVec3::ZERO, coords });
        let mut piece = ConvexPolygon(corners[..if is_drawn { vertices.len() } else { 0 }].into());
        let mut keep = |plane: DVec4, points: &[DVec4; 3]| {
            let values = DVec3::from(points.map(|point| plane.dot(point)));
            piece.cut(|corner| values.dot(corner.coords));
        };
        self.clip_planes.iter().flatten().for_each(|&plane| keep(plane, &eye));
        for axis in DVec3::AXES {
            keep(axis.extend(1.0), &clip);
            keep((-axis).extend(1.0), &clip);
        }

        let [z, w] = [2, 3].map(|row| DVec3::from(clip.map(|vertex| vertex[row])));
        let [near, far] = self.depth_range;
        let normalised = piece.0.into_iter().map(move |it| z.dot(it.coords) / w.dot(it.coords));
        normalised
            .filter(|depth| !depth.is_nan())
            .map(move |depth| near + (far - near) * depth.clamp(-1.0, 1.0).midpoint(1.0))
    }

    /// This determinant has the sign of the area on screen, even for a triangle that passes the eye.
    fn culls(&self, [a, b, c]: &[DVec4; 3]) -> bool {
        let is_front = DMat3::from_cols(a.xyw(), b.xyw(), c.xyw()).determinant() > 0.0;
        if is_front { self.culls_front } else { self.culls_back }
    }
}
