//! What is under the pointer? Exact 3D picking for any renderer.
//!
//! ```
//! use pick3d::{ClipSpace, Geometry, Object, Scene, View, Viewport};
//!
//! let corners = vec![[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]];
//! let mut scene = Scene::new();
//! scene.insert(Object::new(Geometry::triangles(corners, vec![0_u32, 1, 2])?).with_tag(42))?;
//!
//! // The matrix that the scene is drawn with; here, none at all.
//! let clip_from_world = glam::Mat4::IDENTITY.to_cols_array();
//! let view = View::from_combined(clip_from_world, ClipSpace::OPENGL, Viewport::new(800, 600))?;
//! let hit = scene.pick(&view.at([400.0, 300.0]));
//! assert_eq!(hit.map(|hit| hit.tag), Some(42));
//! # Ok::<(), pick3d::Error>(())
//! ```
//!
//! Data flows one way, and each stage can be used alone:
//!
//! 1. A pointer becomes a pixel in a [`Viewport`], by [`pixel_from_logical`] if need be.
//! 2. A [`View`] turns the pixel into a [`Ray`], or into a [`Query`] with a radius and a [`Filter`].
//! 3. A [`Scene`] holds [`Object`]s, each a placement of a shared [`Geometry`].
//! 4. [`Scene::pick`] answers with a [`Hit`], [`Scene::select`] takes an [`Area`] and gives a
//!    [`Selection`], and [`Scene::snap`] gives a [`Snap`].
//! 5. [`Pointers`] turns pointer samples and hits into hover, click and drag [`Event`]s.
//!
//! Inside an object there are [features](Geometry::with_features) with [roles](PartRoles) of their
//! own, [`Curves`] and [sections](Scene::section). [`Scene::nearest`] and [`Scene::overlap`] need
//! no view.
//!
//! To pick on the GPU, draw an [`IdRegion`] with `pick3d-wgpu` or `pick3d-gl` and read its [`Ids`];
//! [`Candidates`] turns those into the same `Hit`. [`GlSelect`] stands in for `GL_SELECT`.
//!
//! Matrices are column-major arrays of `f32` or `f64`; see [`Matrix`]. Pixels count from the top
//! left. Results are `f64`, in world space.

#![forbid(unsafe_code)]

mod accel;
mod alpha_mask;
mod bvh;
mod cache;
mod cancel;
mod clip;
mod curves;
mod error;
mod events;
mod filter;
mod geometry;
mod gl_select;
mod hit;
mod ids;
mod instance;
mod intersect;
mod math;
mod mesh;
mod number_set;
mod object;
mod pick;
mod proximity;
mod query;
mod role;
mod scene;
mod section;
mod select;
mod selection;
mod simd;
mod snap;
#[cfg(test)]
mod tests;
mod topology;
mod traverse;
mod view;
mod volume;

pub use alpha_mask::{AlphaMask, Wrap};
pub use cancel::Cancel;
pub use clip::Clip;
pub use curves::{Circle, Curve, Curves};
pub use error::Error;
pub use events::{Event, EventKind, Pointers, Probe};
pub use filter::Filter;
pub use geometry::Geometry;
pub use gl_select::{GlMode, GlRecord, GlRecords, GlSelect};
pub use hit::{Hit, Side};
pub use ids::{Candidate, Candidates, IdColor, IdFormat, IdRegion, IdSample, Ids};
pub use math::Matrix;
pub use mesh::{Indices, Kind, Positions};
pub use object::{Cull, Object, ObjectId};
pub use proximity::{NearestQuery, OverlapQuery};
pub use query::Query;
pub use role::{PartRoles, Role};
pub use scene::Scene;
pub use section::SectionOutline;
pub use select::Area;
pub use selection::{Combine, Selection};
pub use snap::{Snap, SnapKind, SnapQuery};
pub use topology::Edges;
pub use view::{ClipSpace, Ray, View, Viewport, pixel_from_logical};
