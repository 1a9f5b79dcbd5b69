//! A camera stored in a file.

use std::sync::Arc;

use glam::DMat4;

/// A camera stored in a glTF file. Matrices are column-major.
#[derive(Debug, Clone)]
pub struct Camera {
    pub(crate) name: Option<Arc<str>>,
    pub(crate) view_from_world: DMat4,
    pub(crate) projection: Projection,
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Projection {
    Perspective { vertical_fov: f64, near: f64, far: Option<f64> },
    Orthographic { half_height: f64, near: f64, far: f64 },
}

impl Camera {
    /// The camera's name, or else its node's.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The view matrix, free of any scale on the camera's node.
    pub fn view_from_world(&self) -> [[f64; 4]; 4] {
        self.view_from_world.to_cols_array_2d()
    }

    /// The projection in [`pick3d::ClipSpace::OPENGL`], for a viewport whose width over height is
    /// `aspect`. The stored vertical extent is kept, so the picture is never stretched.
    pub fn clip_from_view(&self, aspect: f64) -> [[f64; 4]; 4] {
        let (zoom, z_column, w_column) = match self.projection {
            Projection::Perspective { vertical_fov, near, far } => {
                let slope = far.map_or(-1.0, |far| (far + near) / (near - far));
                let zoom = 1.0 / (vertical_fov / 2.0).tan();
                (zoom, [0.0, 0.0, slope, -1.0], [0.0, 0.0, near * (slope - 1.0), 0.0])
            }
            Projection::Orthographic { half_height, near, far } => {
                let depth = near - far;
                (
                    1.0 / half_height,
                    [0.0, 0.0, 2.0 / depth, 0.0],
                    [0.0, 0.0, (far + near) / depth, 1.0],
                )
            }
        };
        [[zoom / aspect, 0.0, 0.0, 0.0], [0.0, zoom, 0.0, 0.0], z_column, w_column]
    }
}
