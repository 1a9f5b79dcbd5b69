//! Random worlds as plain data, about one unit across, and their translation to the library's types.

mod camera;
mod mesh;
mod outline;
mod question;
mod thing;
mod world;

use std::ops::Range;

pub use camera::Camera;
use fastrand::Rng;
use glam::{DQuat, DVec3};
pub use mesh::Mesh;
pub use outline::{Marquee, Outline, Taken};
pub use question::{Aim, Question, Sift};
pub use thing::{Cut, Mask, Thing};
pub use world::{Frame, Staged, World};

pub trait Dice {
    fn within(&mut self, range: Range<f64>) -> f64;
    fn one_in(&mut self, odds: u32) -> bool;
    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T;

    fn point(&mut self, reach: f64) -> DVec3 {
        DVec3::from([(); 3].map(|()| self.within(-reach..reach)))
    }

    /// Often none, or one that keeps the axes: real scenes are full of exact zeros.
    fn rotation(&mut self) -> DQuat {
        match self.one_of(&[0, 1, 2, 2, 2]) {
            0 => DQuat::IDENTITY,
            1 => DQuat::from_xyzw(0.5, 0.5, 0.5, 0.5),
            _ => DQuat::from_scaled_axis(self.point(3.0)),
        }
    }
}

impl Dice for Rng {
    fn within(&mut self, range: Range<f64>) -> f64 {
        range.start + self.f64() * (range.end - range.start)
    }

    fn one_in(&mut self, odds: u32) -> bool {
        self.u32(..odds) == 0
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.u32(..choices.len() as u32) as usize].clone()
    }
}
