//! Narrowing a selection to what can be seen.
//!
//! A ray to each pixel centre and each centroid would do, but most need none. Large meshes are first
//! tried by occlusion culling. Then the area is cut into tiles. In each, the surfaces are rasterised
//! over those points with bounds on every error, which settles all but the close calls. Rays decide
//! the rest, so the answer is that of rays alone.

mod centroids;
mod culling;
mod gather;
mod pixels;
mod probe;
mod raster;
mod run;
mod tile;
mod visibility;

pub(super) use run::{objects, primitives};
