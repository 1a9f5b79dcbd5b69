//! pick3d and its peers behind the same traits, one file each.

pub mod brute_force;
pub mod embree;
mod library;
pub mod lineup;
pub mod obvhs;
pub mod ours;
pub mod parry;
pub mod picker;
