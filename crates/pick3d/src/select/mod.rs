//! Selecting by rectangle, circle or lasso.

mod area;
mod area_test;
mod caps;
mod exact;
mod outline;
mod run;
mod selection;
mod through;
mod visible;

pub use area::Area;
pub use selection::{Combine, Selection};
