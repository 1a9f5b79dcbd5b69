//! What one frame shows.

use pick3d::{Hit, ObjectId};

use crate::viewer::chooser::Chooser;
use crate::viewer::document::Document;
use crate::viewer::orbit::Orbit;
use crate::viewer::section::Section;
use crate::viewer::settings::{Level, Settings};
use crate::viewer::sight::Sight;

pub struct Snapshot<'a> {
    pub document: &'a Document,
    pub orbit: &'a Orbit,
    pub sight: &'a Sight,
    pub section: &'a Section,
    pub chooser: &'a Chooser,
    pub hovered: Option<Hit>,
    pub settings: Settings,
}

impl Snapshot<'_> {
    /// The object and the feature that are hovered, when faces are what is picked.
    pub fn face(&self) -> Option<(ObjectId, u32)> {
        let hit = self.hovered.filter(|_| self.settings.level == Level::Faces)?;
        Some((hit.object, hit.feature?))
    }
}
