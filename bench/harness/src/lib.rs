//! What every benchmark suite shares: the options, the meshes, the camera, the timing and the report.
//!
//! A suite is a package of this workspace, listed in `crates/xtask/src/bench.rs`. It parses
//! [`Options`], measures what they ask for and hands each [`Comparison`] to a [`Report`].

mod camera;
mod files;
mod measure;
mod mesh;
mod model;
mod options;
pub mod plant;
mod random;
mod report;
pub mod shapes;
pub mod stand_ins;
pub mod timing;
mod workload;

pub use camera::{Camera, Pixel};
pub use measure::{Against, Measure};
pub use mesh::Mesh;
pub use model::{Instance, Model, Placement};
pub use options::Options;
pub use random::{random_offset, seeded};
pub use report::{Comparison, Figure, Report, three_digits};
pub use workload::Workload;
