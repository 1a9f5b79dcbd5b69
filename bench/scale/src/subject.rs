//! What the suite runs.

use anyhow::Result;

use crate::cost::Cost;

/// The name of each job that was done on one scene, and what it cost.
pub type Costs = Vec<(&'static str, Cost)>;

/// A scene that can be made at any size, and the work to do on it.
pub struct Subject {
    /// What `size` counts.
    pub items: &'static str,
    pub size: usize,
    pub run: fn(usize) -> Result<Costs>,
}
