//! The work that pick3d and its peers are asked to do.

use anyhow::Result;
use bench_harness::{Camera, Mesh, Pixel, Placement};
use glam::Vec3;

/// Something that rays can be cast at.
pub trait Picker {
    /// The nearest hit's place along the ray, in lengths of `direction`.
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32>;

    /// The position of the nearest hit under a pixel.
    #[inline]
    fn pick(&self, camera: &Camera, pixel: Pixel) -> Option<Vec3> {
        let direction = camera.direction(pixel);
        self.cast(camera.eye, direction).map(|along| camera.eye + direction * along)
    }

    /// Compiled for each contender, so the timed loop holds no dynamic call.
    fn pick_each(&self, camera: &Camera, pixels: &[Pixel], answers: &mut [Option<Vec3>]) {
        for (answer, &pixel) in answers.iter_mut().zip(pixels) {
            *answer = self.pick(camera, pixel);
        }
    }

    /// Completes the index. The peers' is complete from the start.
    fn finish_index(&mut self) {}
}

/// Something that has a cheaper test than the nearest hit for whether a point can be seen.
pub trait Occluder {
    /// Whether anything lies on the ray before `far`, in lengths of `direction`.
    fn is_blocked(&self, origin: Vec3, direction: Vec3, far: f32) -> bool;
}

/// One mesh whose vertices can be replaced.
pub trait Deformable: Picker {
    fn set_positions(&mut self, positions: Vec<[f32; 3]>) -> Result<()>;

    /// Some vertices have moved to `moved`. `all` has every position, and may be taken.
    fn set_vertices(
        &mut self,
        _: &[u32],
        _moved: &[[f32; 3]],
        all: &mut Vec<[f32; 3]>,
    ) -> Result<()> {
        self.set_positions(std::mem::take(all))
    }
}

/// Something that knows its nearest point to a position.
pub trait Projector {
    fn distance(&self, position: Vec3) -> f32;

    /// Compiled for each contender, so the timed loop holds no dynamic call.
    fn distance_each(&self, positions: &[Vec3], answers: &mut [f32]) {
        for (answer, &position) in answers.iter_mut().zip(positions) {
            *answer = self.distance(position);
        }
    }
}

/// Objects that can be placed anew.
pub trait Movable: Picker {
    fn move_objects(&mut self, moves: &[(usize, Placement)]) -> Result<()>;
}

/// A library at certain settings, with the way to go from raw arrays to a `P`.
pub struct Contender<P: ?Sized, Input = Mesh> {
    pub name: &'static str,
    pub build: Box<dyn Fn(Input) -> Result<Box<P>>>,
}

impl<P: ?Sized, Input> Contender<P, Input> {
    pub fn new(name: &'static str, build: impl Fn(Input) -> Result<Box<P>> + 'static) -> Self {
        Self { name, build: Box::new(build) }
    }
}
