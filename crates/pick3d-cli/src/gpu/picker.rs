//! What both graphics APIs offer the command.

use std::sync::Arc;

use anyhow::Result;
use pick3d::{Candidates, Filter, Hit, IdRegion, Ids, Scene};

/// What was drawn in a region.
pub struct Seen {
    pub ids: Ids,
    pub(super) candidates: Arc<Candidates>,
}

impl Seen {
    pub fn hit(&self) -> Option<Hit> {
        self.candidates.resolve(&self.ids)
    }
}

pub trait Picker {
    /// Draws what can reach the region, and waits for its ids.
    fn see(&mut self, scene: &Scene, region: &IdRegion, filter: &Filter) -> Result<Seen>;
}
