//! From the camera options and a model to a view.

mod projection;

use anyhow::{Context, Result};
use clap::Args;
use glam::dcamera::rh::view::look_to_mat4;
use glam::{DMat4, DQuat, DVec2, DVec3, dvec3};
use pick3d::{ClipSpace, Scene, View, Viewport};

use crate::model::{Bounds, Model};
use crate::usage::{Usage, require};
use crate::values;
use projection::Projection;

/// Where a framed model is seen from, when up is Y.
pub const VANTAGE: DVec3 = dvec3(0.43, 0.46, 0.78);
/// The share of the picture that a framed model's box may span.
const FILL: f64 = 0.94;
/// With a smaller sine between up and the line of sight, rounding would decide the roll.
const LEAST_SINE: f64 = 1e-12;

#[derive(Args)]
#[command(next_help_heading = "View")]
pub struct CameraOptions {
    /// The viewport, in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size, default_value = "1280x720")]
    pub size: [u32; 2],
    /// Where the camera stands [default: so that the model is framed]
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    eye: Option<DVec3>,
    /// What it looks at [default: the model's centre]
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    target: Option<DVec3>,
    /// Which way is up; 0,0,1 suits most CAD and survey files [default: 0,1,0]
    #[arg(long, value_name = "X,Y,Z", value_parser = values::direction, allow_hyphen_values = true)]
    pub up: Option<DVec3>,
    #[command(flatten)]
    pub projection: Projection,
    /// Look through a camera stored in the file, counted from 0
    #[arg(long, value_name = "N", conflicts_with_all = ["eye", "target", "up", "fov", "ortho", "near", "far"])]
    camera: Option<usize>,
}

/// A view, and the matrices that it was made from.
pub struct Camera {
    pub view: View,
    pub size: [u32; 2],
    pub view_from_world: DMat4,
    /// In OpenGL's clip space.
    pub clip_from_view: DMat4,
}

impl CameraOptions {
    pub fn up(&self) -> DVec3 {
        self.up.unwrap_or(DVec3::Y)
    }

    /// Whether more was given than the size and which way is up.
    #[cfg(feature = "viewer")]
    pub fn is_aimed(&self) -> bool {
        self.eye.or(self.target).is_some() || self.camera.is_some() || self.projection.is_given()
    }

    /// Finds the mistakes that show without a model.
    pub fn check(&self) -> Result<()> {
        if let (Some(eye), Some(target)) = (self.eye, self.target) {
            self.look_at(eye, target)?;
        }
        self.projection.check()
    }

    /// Frames the model, and unless told otherwise cuts nothing off `scene`.
    pub fn resolve(&self, model: &Model, scene: &Scene) -> Result<Camera> {
        let [width, height] = self.size.map(f64::from);
        let (view_from_world, clip_from_view) = match self.camera {
            Some(number) => stored(model, number, width / height)?,
            None => {
                let [eye, target] = self.eye_and_target(Bounds::of(model.scene()));
                let view_from_world = self.look_at(eye, target)?;
                let depths = depth_range(view_from_world, Bounds::of(scene));
                (view_from_world, self.projection.clip_from_view(width / height, depths))
            }
        };
        let view = View::new(
            view_from_world.to_cols_array(),
            clip_from_view.to_cols_array(),
            ClipSpace::OPENGL,
            Viewport::new(width, height),
        )
        .with_context(|| format!("cannot view {} with this camera", model.title))?;
        Ok(Camera { view, size: self.size, view_from_world, clip_from_view })
    }

    /// As given, or else chosen to frame `bounds`.
    pub fn eye_and_target(&self, bounds: Bounds) -> [DVec3; 2] {
        let target = self.target.unwrap_or(bounds.centre());
        [self.eye.unwrap_or_else(|| self.framing_eye(bounds, target)), target]
    }

    fn framing_eye(&self, bounds: Bounds, target: DVec3) -> DVec3 {
        let back = DQuat::from_rotation_arc(DVec3::Y, self.up()) * VANTAGE.normalize();
        let turn = look_to_mat4(DVec3::ZERO, -back, self.up());
        let [width, height] = self.size.map(f64::from);
        let slopes = DVec2::new(width / height, 1.0) * self.projection.half_slope() * FILL;
        let distance_to_fit = |corner: DVec3| {
            let corner = turn.transform_vector3(corner - target);
            // The least gap keeps the eye off a point, or a line that points at it.
            corner.z + (corner.truncate().abs() / slopes).max_element().max(bounds.size() / 4.0)
        };
        target
            + back
                * bounds
                    .corners()
                    .map(distance_to_fit)
                    .into_iter()
                    .fold(bounds.size() / 2.0, f64::max)
    }

    fn look_at(&self, eye: DVec3, target: DVec3) -> Result<DMat4> {
        let Some(forward) = (target - eye).try_normalize() else {
            let target = if self.target.is_some() {
                "--target"
            } else {
                "the model's centre (the default --target)"
            };
            return Err(Usage(format!("--eye and {target} give no direction to look in")).into());
        };
        require!(
            forward.cross(self.up()).length() > LEAST_SINE,
            "--up is parallel to the line from --eye to --target; give another --up"
        );
        Ok(look_to_mat4(eye, forward, self.up()))
    }
}

impl Camera {
    /// How far `point` lies in front of the eye's plane.
    pub fn depth(&self, point: DVec3) -> f64 {
        -self.view_from_world.transform_point3(point).z
    }

    /// The world length that one pixel covers at `point`.
    pub fn pixel_size(&self, point: DVec3) -> f64 {
        let w = (self.clip_from_view * (self.view_from_world * point.extend(1.0))).w;
        (2.0 * w / (self.clip_from_view.y_axis.y * f64::from(self.size[1]))).abs()
    }
}

/// The least and the greatest depth in `bounds`.
pub fn depth_range(view_from_world: DMat4, bounds: Bounds) -> [f64; 2] {
    let depths = bounds.corners().map(|corner| -view_from_world.transform_point3(corner).z);
    [f64::min, f64::max].map(|choose| depths.into_iter().fold(depths[0], choose))
}

fn stored(model: &Model, number: usize, aspect: f64) -> Result<(DMat4, DMat4)> {
    let cameras = model.cameras();
    let Some(camera) = cameras.get(number) else {
        let has = match cameras.len() {
            0 => "no camera".into(),
            1 => "only camera 0".into(),
            count => format!("cameras 0 to {}", count - 1),
        };
        return Err(Usage(format!("--camera {number}: {} has {has}", model.title)).into());
    };
    let [view_from_world, clip_from_view] =
        [camera.view_from_world(), camera.clip_from_view(aspect)];
    Ok((DMat4::from_cols_array_2d(&view_from_world), DMat4::from_cols_array_2d(&clip_from_view)))
}
