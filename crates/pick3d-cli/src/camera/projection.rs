//! The projection, with near and far planes that by default cut nothing off.

use anyhow::Result;
use clap::Args;
use glam::DMat4;
use glam::dcamera::rh::proj::opengl;

use crate::usage::require;
use crate::values;

/// The default near plane for an eye among the geometry, as a share of the greatest depth.
const NEAREST: f64 = 1e-12;

#[derive(Args)]
pub struct Projection {
    /// The vertical field of view [default: 45]
    #[arg(long, value_name = "DEG", value_parser = values::field_of_view, allow_hyphen_values = true)]
    fov: Option<f64>,
    /// An orthographic view of this height in the world
    #[arg(long, value_name = "HEIGHT", value_parser = values::positive, allow_hyphen_values = true)]
    #[arg(conflicts_with = "fov")]
    ortho: Option<f64>,
    /// The distance to the near plane [default: cuts nothing off]
    #[arg(long, value_name = "N", value_parser = values::finite, allow_hyphen_values = true)]
    near: Option<f64>,
    /// The distance to the far plane, or inf
    #[arg(long, value_name = "F", value_parser = values::finite_or_inf, allow_hyphen_values = true)]
    #[arg(default_value = "inf")]
    far: f64,
}

impl Projection {
    pub fn check(&self) -> Result<()> {
        if let Some(near) = self.near {
            require!(near < self.far, "--near ({near}) must be less than --far ({})", self.far);
        }
        if self.ortho.is_none() {
            require!(
                self.near.is_none_or(|near| near > 0.0),
                "--near must be more than 0, unless with --ortho"
            );
            require!(self.far > 0.0, "--far must be more than 0, unless with --ortho");
        }
        Ok(())
    }

    /// Whether a field of view or an orthographic height was given.
    #[cfg(feature = "viewer")]
    pub fn is_given(&self) -> bool {
        self.fov.or(self.ortho).is_some()
    }

    /// Whether a near or a far plane was given.
    #[cfg(feature = "viewer")]
    pub fn has_ends(&self) -> bool {
        self.near.is_some() || self.far.is_finite()
    }

    /// Half the height of a perspective view at depth 1.
    pub fn half_slope(&self) -> f64 {
        (self.fov() / 2.0).tan()
    }

    /// In OpenGL's clip space, for a scene that lies between the two `depths`.
    pub fn clip_from_view(&self, aspect: f64, depths: [f64; 2]) -> DMat4 {
        match self.ortho {
            Some(height) => self.orthographic(height, aspect, depths),
            None => self.perspective(aspect, depths),
        }
    }

    /// In radians.
    fn fov(&self) -> f64 {
        self.fov.unwrap_or(45.0).to_radians()
    }

    fn orthographic(&self, height: f64, aspect: f64, [least, most]: [f64; 2]) -> DMat4 {
        let margin =
            |depth: f64| [least, most, depth].map(f64::abs).into_iter().fold(height, f64::max);
        // A plane just past the scene cuts no more than a further one, and leaves a GPU its precision.
        let (front, near) = (least.min(self.far), self.near.unwrap_or(f64::NEG_INFINITY));
        let near = near.max(front - margin(front));
        let far = self.far.min(most.max(near) + margin(near));
        let (right, top) = (height * aspect / 2.0, height / 2.0);
        opengl::orthographic(-right, right, -top, top, near, far)
    }

    fn perspective(&self, aspect: f64, [least, most]: [f64; 2]) -> DMat4 {
        let reach = if most > 0.0 { most.min(self.far) } else { self.far.min(1.0) };
        let near = self.near.unwrap_or((least.min(self.far) / 2.0).max(reach * NEAREST));
        let mut matrix = opengl::perspective(self.fov(), aspect, near, 2.0 * near);
        // The depth row, in a form that also holds for an infinite far plane.
        let ratio = near / self.far;
        matrix.z_axis.z = (ratio + 1.0) / (ratio - 1.0);
        matrix.w_axis.z = 2.0 * near / (ratio - 1.0);
        matrix
    }
}
