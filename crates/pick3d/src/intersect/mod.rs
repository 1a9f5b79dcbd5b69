//! The exact tests, in f64, on one primitive at a time. They are pure, and they alone decide an answer.

mod closest;
mod contact;
mod mask;
mod nearest;
mod polygon;
mod sphere;
pub(crate) mod triangle;

pub(crate) use closest::closest_point;
pub(crate) use contact::{Contact, SurfacePoint, Touch};
pub(crate) use mask::MaskedTriangle;
pub(crate) use nearest::Nearest;
pub(crate) use polygon::{ConvexPolygon, Emit};
pub(crate) use sphere::Ellipsoid;
