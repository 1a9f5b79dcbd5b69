//! What every back end must do.

pub mod agreement;
pub mod ids;
pub mod regions;
pub mod requests;
