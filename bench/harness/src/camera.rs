//! One camera in two forms: a pick3d view, and the cheapest pixel-to-ray sum for the peers.

use std::f32::consts::TAU;

use anyhow::Result;
use glam::camera::rh::{proj, view};
use glam::{Vec2, Vec3, vec2, vec3};
use pick3d::{ClipSpace, View, Viewport};

use crate::Mesh;

/// A pointer position.
pub type Pixel = [f32; 2];

const SIZE: Vec2 = vec2(1920.0, 1080.0);
const FIELD_OF_VIEW: f32 = TAU / 8.0;
/// In box diagonals from the centre. A compact model then covers about a quarter of the picture.
const EYE: Vec3 = vec3(0.39, 0.33, 0.74);
/// Answers further apart than this, in box diagonals, disagree.
const TOLERANCE: f32 = 1e-4;

/// A 1920×1080 perspective view of a box.
pub struct Camera {
    /// For pick3d.
    pub view: View,
    /// Where every ray starts.
    pub eye: Vec3,
    top_left: Vec3,
    pixel_right: Vec3,
    pixel_down: Vec3,
    diagonal: f32,
}

impl Camera {
    /// Looks at the box from above and to one side.
    pub fn facing([low, high]: [Vec3; 2]) -> Result<Self> {
        let (centre, diagonal) = (low.midpoint(high), low.distance(high));
        let eye = centre + EYE * diagonal;
        let view_from_world = view::look_at_mat4(eye, centre, Vec3::Y);
        let (near, far) = (diagonal / 100.0, diagonal * 4.0);
        let clip_from_view = proj::opengl::perspective(FIELD_OF_VIEW, SIZE.x / SIZE.y, near, far);
        let view = View::new(
            view_from_world.to_cols_array(),
            clip_from_view.to_cols_array(),
            ClipSpace::OPENGL,
            Viewport::new(f64::from(SIZE.x), f64::from(SIZE.y)),
        )?;
        let [right, up, back] = [0, 1, 2].map(|axis| view_from_world.row(axis).truncate());
        let pixel = 2.0 * (FIELD_OF_VIEW / 2.0).tan() / SIZE.y;
        let (pixel_right, pixel_down) = (right * pixel, -up * pixel);
        let top_left = -back - (pixel_right * SIZE.x + pixel_down * SIZE.y) / 2.0;
        Ok(Self { view, eye, top_left, pixel_right, pixel_down, diagonal })
    }

    /// The direction of the ray through a pixel; not of unit length.
    #[inline]
    pub fn direction(&self, [x, y]: Pixel) -> Vec3 {
        self.top_left + self.pixel_right * x + self.pixel_down * y
    }

    /// Pixels spread evenly over the picture, in random order.
    pub fn random_pixels(count: usize) -> Vec<Pixel> {
        let mut random = crate::seeded();
        (0..count).map(|_| (vec2(random.f32(), random.f32()) * SIZE).to_array()).collect()
    }

    /// A pixel near the middle of the picture that is on a triangle.
    pub fn pixel_on(&self, mesh: &Mesh) -> Pixel {
        let centre = |&triangle: &[u32; 3]| mesh.corners(triangle).iter().sum::<Vec3>() / 3.0;
        let off_centre = |pixel: &Vec2| pixel.distance_squared(SIZE / 2.0);
        (mesh.triangles.iter())
            .filter_map(|triangle| self.view.project(centre(triangle).to_array()))
            .map(|[x, y, _]| vec2(x as f32, y as f32))
            .min_by(|a, b| off_centre(a).total_cmp(&off_centre(b)))
            .unwrap_or(SIZE / 2.0)
            .to_array()
    }

    /// A pointer that starts on the mesh and loops all over it, a few pixels a step.
    pub fn pointer_path(&self, mesh: &Mesh, steps: usize) -> Vec<Pixel> {
        const LOOPS: Vec2 = vec2(3.0, 2.0);
        const REACH: f32 = 0.35 * SIZE.y;
        let start = Vec2::from(self.pixel_on(mesh));
        let at = |step| start + (LOOPS * TAU * step as f32 / steps as f32).map(f32::sin) * REACH;
        (0..steps).map(|step| at(step).to_array()).collect()
    }

    /// How many pairs of hit positions differ: a hit against a miss, or two different places.
    pub fn disagreements(&self, ours: &[Option<Vec3>], theirs: &[Option<Vec3>]) -> usize {
        let differ = |pair: &(&Option<Vec3>, &Option<Vec3>)| match pair {
            (Some(ours), Some(theirs)) => ours.distance(*theirs) > TOLERANCE * self.diagonal,
            (ours, theirs) => ours.is_some() != theirs.is_some(),
        };
        ours.iter().zip(theirs).filter(differ).count()
    }
}
