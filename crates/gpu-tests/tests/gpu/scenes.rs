//! Views and things to draw.

use glam::dcamera::rh::{proj, view::look_at_mat4};
use glam::{DMat4, DVec3};
use pick3d::{Candidates, ClipSpace, Cull, Geometry, Indices, Object, View, Viewport};

/// A list of triangles to draw with one id.
#[derive(Clone)]
pub struct Item {
    pub id: u32,
    pub corners: Vec<[f32; 3]>,
    pub transform: [[f64; 4]; 4],
    pub culls_back: bool,
}

impl Item {
    pub fn new(id: u32, corners: impl Into<Vec<[f32; 3]>>) -> Self {
        let transform = DMat4::IDENTITY.to_cols_array_2d();
        Self { id, corners: corners.into(), transform, culls_back: false }
    }

    pub fn quad(id: u32, [left, bottom]: [f32; 2], [right, top]: [f32; 2], z: f32) -> Self {
        let [a, b, c, d] = [[left, bottom, z], [right, bottom, z], [right, top, z], [left, top, z]];
        Self::new(id, [a, b, c, a, c, d])
    }

    pub fn wall(id: u32, z: f32) -> Self {
        Self::quad(id, [-99.0, -99.0], [99.0, 99.0], z)
    }

    pub fn object(&self) -> Object {
        let geometry = Geometry::triangles(self.corners.clone(), Indices::SEQUENTIAL).unwrap();
        Object::new(geometry).with_transform(self.transform)
    }

    /// What a host with a scene draws for a request.
    pub fn all_of(candidates: &Candidates) -> Vec<Self> {
        let item = |candidate: &pick3d::Candidate| {
            let (object, geometry) = (candidate.object(), candidate.object().geometry());
            let order = if candidate.is_mirrored() { [0, 2, 1] } else { [0, 1, 2] };
            let corners = (0..geometry.primitive_count() as u32)
                .flat_map(|primitive| order.map(|corner| 3 * primitive + corner))
                .map(|vertex| geometry.position(vertex).unwrap());
            Self {
                id: candidate.id(),
                corners: corners.collect(),
                transform: object.transform(),
                culls_back: object.cull() == Cull::Back,
            }
        };
        candidates.iter().map(item).collect()
    }
}

pub fn triangle(z: f32) -> [[f32; 3]; 3] {
    [[-1.0, -1.0, z], [1.0, -1.0, z], [0.0, 1.0, z]]
}

pub fn viewport() -> Viewport {
    Viewport::new(100, 100)
}

pub fn view(camera: DMat4, projection: DMat4, clip_space: ClipSpace, viewport: Viewport) -> View {
    View::new(camera.to_cols_array(), projection.to_cols_array(), clip_space, viewport).unwrap()
}

/// A right angle, from 0.1 to `far`.
pub fn projection(far: f64) -> DMat4 {
    proj::opengl::perspective(90_f64.to_radians(), 1.0, 0.1, far)
}

/// From the origin along -Z.
pub fn perspective(far: f64) -> View {
    view(DMat4::IDENTITY, projection(far), ClipSpace::OPENGL, viewport())
}

/// Along -Z from 10 above `target`, with `half` the height on either side.
pub fn orthographic_at(target: DVec3, half: f64) -> View {
    let camera = look_at_mat4(target + DVec3::Z * 10.0, target, DVec3::Y);
    let projection = proj::opengl::orthographic(-half, half, -half, half, 0.1, 100.0);
    view(camera, projection, ClipSpace::OPENGL, viewport())
}

/// Ten pixels to the unit, with the origin at (50, 50).
pub fn orthographic() -> View {
    orthographic_at(DVec3::ZERO, 5.0)
}
