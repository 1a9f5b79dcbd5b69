//! pick3d and its peers behind the same traits, one file each.

mod embree;
mod obvhs;
mod ours;
mod parry;

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use bench_harness::{Camera, Mesh, Pixel};
use glam::{Quat, Vec3};

pub use embree::MEDIUM as EMBREE_MEDIUM;
pub use ours::Ours;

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
}

/// Many placements of one mesh.
pub trait Movable: Picker {
    fn move_objects(&mut self, moves: &[(usize, Placement)]) -> Result<()>;
}

/// A rigid transform: the most that parry allows.
#[derive(Clone, Copy)]
pub struct Placement {
    pub rotation: Quat,
    pub translation: Vec3,
}

impl Placement {
    fn matrix(self) -> [f32; 16] {
        glam::Mat4::from_rotation_translation(self.rotation, self.translation).to_cols_array()
    }
}

/// A library at certain settings, with the way to go from raw arrays to a `P`.
pub struct Contender<P: ?Sized, Input = Mesh> {
    pub name: &'static str,
    pub build: Box<dyn Fn(Input) -> Result<Box<P>>>,
}

impl<P: ?Sized, Input> Contender<P, Input> {
    fn new(name: &'static str, build: impl Fn(Input) -> Result<Box<P>> + 'static) -> Self {
        Self { name, build: Box::new(build) }
    }
}

/// A mesh and where its copies stand.
pub type Crowd = (Mesh, Vec<Placement>);

/// Who takes part in which work, at the settings that suit it. pick3d always comes first.
pub struct Lineup {
    embree: Option<Rc<embree::Api>>,
}

impl Lineup {
    pub fn new(embree_library: Option<&Path>) -> Self {
        let embree = embree::Api::load(embree_library)
            .inspect_err(|error| println!("Embree: absent ({error})"));
        Self { embree: embree.ok().map(Rc::new) }
    }

    /// The quickest builds.
    pub fn for_first_answers(&self) -> Result<Vec<Contender<dyn Picker>>> {
        let mut all = vec![ours::picker(), obvhs::quickest_build(), parry::picker()];
        all.extend(self.embree(1)?.map(embree::low));
        Ok(all)
    }

    /// The quickest picks.
    pub fn for_picks(&self) -> Result<Vec<Contender<dyn Picker>>> {
        let mut all = vec![ours::picker(), obvhs::quickest_picks(), parry::picker()];
        all.extend(self.embree(1)?.map(embree::medium));
        Ok(all)
    }

    /// Full builds. Drop one line-up before asking for the next: Embree's devices share threads.
    pub fn for_builds(&self, threads: usize) -> Result<Vec<Contender<dyn Picker>>> {
        let mut all = vec![ours::builder(threads)?];
        if threads == 1 {
            all.extend([obvhs::quickest_build(), parry::picker()]);
        }
        all.extend(self.embree(threads)?.map(embree::medium));
        Ok(all)
    }

    /// The peer of a visible selection.
    pub fn for_occlusion(&self) -> Result<Option<Contender<dyn Occluder>>> {
        Ok(self.embree(1)?.map(embree::occluder))
    }

    pub fn for_deforming(&self) -> Result<Vec<Contender<dyn Deformable>>> {
        let mut all = vec![ours::deformable(), obvhs::deformable(), parry::deformable()];
        all.extend(self.embree(1)?.map(embree::deformable));
        Ok(all)
    }

    pub fn for_moving(&self) -> Result<Vec<Contender<dyn Movable, Crowd>>> {
        let mut all = vec![ours::movable()];
        all.extend(parry::movables());
        all.extend(self.embree(1)?.map(embree::movable));
        Ok(all)
    }

    fn embree(&self, threads: usize) -> Result<Option<Rc<embree::Device>>> {
        self.embree.as_ref().map(|api| embree::Device::new(api, threads)).transpose()
    }
}
