//! What every benchmark suite shares: the options, the meshes, the camera, the timing and the report.
//!
//! A suite is a package of this workspace, listed in `crates/xtask/src/bench.rs`. It parses
//! [`Options`], measures what they ask for and hands each [`Comparison`] to a [`Report`].

mod camera;
mod files;
mod mesh;
mod options;
mod report;
pub mod stand_ins;
pub mod timing;
mod workload;

pub use camera::{Camera, Pixel};
pub use mesh::Mesh;
pub use options::Options;
pub use report::{Against, Comparison, Figure, Measure, Report, three_digits};
pub use workload::Workload;

/// The same random numbers in every run.
pub fn seeded() -> fastrand::Rng {
    fastrand::Rng::with_seed(0x91c3d)
}

/// A random point in the cube from -1 to 1.
pub fn random_offset(random: &mut fastrand::Rng) -> glam::Vec3 {
    glam::Vec3::from_array(std::array::from_fn(|_| random.f32())) * 2.0 - 1.0
}
