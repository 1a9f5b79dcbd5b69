//! What one frame shows.

use pick3d::Hit;

use crate::viewer::chooser::Chooser;
use crate::viewer::document::Document;
use crate::viewer::orbit::Orbit;
use crate::viewer::section::Section;
use crate::viewer::settings::Settings;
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
