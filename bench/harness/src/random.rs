//! Random numbers that repeat from run to run.

use fastrand::Rng;
use glam::Vec3;

/// The same random numbers in every run.
pub fn seeded() -> Rng {
    Rng::with_seed(0x91c3d)
}

/// A random point in the cube from -1 to 1.
pub fn random_offset(random: &mut Rng) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|_| random.f32())) * 2.0 - 1.0
}
