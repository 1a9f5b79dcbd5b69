//! One camera in two forms: a pick3d view, and the cheapest pixel-to-ray sum for the peers.

use std::f32::consts::TAU;

use anyhow::{Context, Result};
use glam::camera::rh::{proj, view};
use glam::{DMat4, DVec3, Mat4, Vec2, Vec3, vec2, vec3};
use pick3d::{ClipSpace, Geometry, Object, Query, Ray, Scene, View, Viewport};

use crate::mesh::Mesh;
use crate::random::{random_offset, seeded};

/// A pointer position.
pub type Pixel = [f32; 2];

const SIZE: Vec2 = vec2(1920.0, 1080.0);
const FIELD_OF_VIEW: f32 = TAU / 8.0;
/// In box diagonals from the centre. A compact model then covers about a quarter of the picture.
const EYE: Vec3 = vec3(0.39, 0.33, 0.74);
/// Answers further apart than this, in box diagonals, disagree.
const TOLERANCE: f32 = 1e-4;

/// A 1920×1080 perspective view.
pub struct Camera {
    /// For pick3d.
    pub view: View,
    /// Where every ray starts.
    pub eye: Vec3,
    /// For a peer that has a camera of its own.
    pub view_from_world: Mat4,
    /// The same.
    pub clip_from_view: Mat4,
    top_left: Vec3,
    pixel_right: Vec3,
    pixel_down: Vec3,
    diagonal: f32,
}

impl Camera {
    /// Looks at the box from above and to one side.
    pub fn facing([low, high]: [Vec3; 2]) -> Result<Self> {
        let diagonal = low.distance(high);
        Self::looking(low.midpoint(high) + EYE * diagonal, -EYE, Vec3::Y, diagonal)
    }

    /// Stands in a room of a building, and looks level along the longest clear line from there.
    ///
    /// The room is the most enclosed of some random places, and of equals the most spacious. Up is
    /// taken to be the axis along which the building is shortest.
    pub fn inside(building: &Mesh) -> Result<Self> {
        const PLACES: usize = 500;
        const DIRECTIONS: usize = 64;
        let [low, high] = building.bounds();
        let Mesh { positions, triangles, .. } = building.copy();
        let mut scene = Scene::new();
        scene.insert(Object::new(Geometry::triangles(positions, triangles)?))?;
        let distance = |eye: Vec3, direction: Vec3| {
            let ray = Ray::new(eye.to_array(), direction.to_array()).ok()?;
            // The bits of positive floats are in the same order as their values.
            Some(scene.pick(&Query::along(ray))?.distance.to_bits())
        };
        let mut random = seeded();
        let directions = [(); DIRECTIONS].map(|()| random_offset(&mut random));
        let enclosure = |&eye: &Vec3| {
            let walls = directions.map(|direction| distance(eye, direction));
            (walls.iter().flatten().count(), walls.into_iter().flatten().min())
        };
        let place = |_| low + random_offset(&mut random).abs() * (high - low);
        let eye = (0..PLACES).map(place).max_by_key(enclosure).context("no place to stand")?;
        let up = Vec3::AXES[(high - low).min_position()];
        let level = directions.iter().map(|direction| direction.reject_from(up));
        let forward = level.max_by_key(|&way| distance(eye, way)).context("no way to look")?;
        Self::looking(eye, forward, up, low.distance(high))
    }

    /// Looks `forward` from `eye`, at a model whose box has this diagonal.
    pub fn looking(eye: Vec3, forward: Vec3, up: Vec3, diagonal: f32) -> Result<Self> {
        let view_from_world = view::look_to_mat4(eye, forward.normalize(), up);
        // The peers' rays start at the eye, so the near plane must cut nothing off.
        let (near, far) = (diagonal / 1000.0, diagonal * 4.0);
        let clip_from_view = proj::opengl::perspective(FIELD_OF_VIEW, SIZE.x / SIZE.y, near, far);
        let view = view_of(view_from_world.as_dmat4(), clip_from_view, 1.0)?;
        let [right, up, back] = [0, 1, 2].map(|axis| view_from_world.row(axis).truncate());
        let pixel = 2.0 * (FIELD_OF_VIEW / 2.0).tan() / SIZE.y;
        let (pixel_right, pixel_down) = (right * pixel, -up * pixel);
        let top_left = -back - (pixel_right * SIZE.x + pixel_down * SIZE.y) / 2.0;
        Ok(Self {
            view,
            eye,
            view_from_world,
            clip_from_view,
            top_left,
            pixel_right,
            pixel_down,
            diagonal,
        })
    }

    /// The view moved by `offset` in double precision, on a viewport `magnification` times as wide.
    pub fn altered_view(&self, offset: DVec3, magnification: f64) -> Result<View> {
        let view_from_world = self.view_from_world.as_dmat4() * DMat4::from_translation(-offset);
        view_of(view_from_world, self.clip_from_view, magnification)
    }

    /// The direction of the ray through a pixel; not of unit length.
    #[inline]
    pub fn direction(&self, [x, y]: Pixel) -> Vec3 {
        self.top_left + self.pixel_right * x + self.pixel_down * y
    }

    /// Pixels spread evenly over the picture, in random order.
    pub fn random_pixels(count: usize) -> Vec<Pixel> {
        Self::endless_pixels().take(count).collect()
    }

    /// The same pixels, without end.
    pub fn endless_pixels() -> impl Iterator<Item = Pixel> {
        let mut random = seeded();
        std::iter::repeat_with(move || (vec2(random.f32(), random.f32()) * SIZE).to_array())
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
        Self::loops_from(self.pixel_on(mesh), steps)
    }

    /// The same loops, about any pixel.
    pub fn loops_from(start: Pixel, steps: usize) -> Vec<Pixel> {
        const LOOPS: Vec2 = vec2(3.0, 2.0);
        const REACH: f32 = 0.35 * SIZE.y;
        let start = Vec2::from(start);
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

fn view_of(view_from_world: DMat4, clip_from_view: Mat4, magnification: f64) -> Result<View> {
    let size = (SIZE.as_dvec2() * magnification).round();
    let (camera, lens) = (view_from_world.to_cols_array(), clip_from_view.to_cols_array());
    Ok(View::new(camera, lens, ClipSpace::OPENGL, Viewport::new(size.x, size.y))?)
}
