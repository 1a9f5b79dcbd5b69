//! Loads model files into a [`pick3d::Scene`]: glTF and GLB, OBJ, STL, PLY, LAS and LAZ.
//!
//! ```
//! let model = pick3d_io::load_bytes("lid.obj", b"o lid\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")?;
//! let ray = pick3d::Ray::new([0.25, 0.25, 5.0], [0.0, 0.0, -1.0])?;
//! let hit = model.scene.pick(&pick3d::Query::along(ray)).expect("the ray meets the lid");
//! assert_eq!(model.name(hit.object), Some("lid"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A load gives the whole model, or an [`Error`] that names the file and the cause. It never
//! touches the network.

mod camera;
mod error;
mod file;
mod gltf;
mod las;
mod limits;
mod loader;
mod model;
mod node;
mod obj;
mod ply;
mod polygon;
mod precision;
mod progress;
mod source;
mod stl;
mod stream;
mod text;

pub use camera::Camera;
pub use error::Error;
pub use loader::{Loader, load, load_bytes};
pub use model::Model;
pub use node::Node;
pub use precision::narrow;
