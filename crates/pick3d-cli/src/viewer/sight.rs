//! The scene, the camera and the clip planes of one moment. Drawing and picking share them, and so agree.

use std::sync::Arc;

use glam::DVec2;
use pick3d::{Clip, Filter, Query};

use super::orbit::Shot;
use super::shown::Shown;

#[derive(Clone, PartialEq)]
pub struct Sight {
    pub shot: Shot,
    pub shown: Arc<Shown>,
    /// The section plane, if it is on, comes last.
    pub clip: Option<Clip>,
}

impl Sight {
    pub fn filter(&self) -> Filter<'_> {
        Filter::new().with_clip(self.clip.as_ref())
    }

    pub fn query(&self, pixel: DVec2, radius: f64) -> Query<'_> {
        self.shot.view.at(pixel.to_array()).with_radius(radius).with_filter(self.filter())
    }
}
