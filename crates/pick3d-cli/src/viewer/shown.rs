//! The document's scene as it is shown: less the hidden objects, and with its sections filled.

use std::collections::BTreeSet;

use anyhow::Result;
use pick3d::{ObjectId, Scene};

use super::caps;
use super::document::Document;

/// All that the shown scene depends on.
#[derive(Clone, Default, PartialEq)]
pub struct Showing {
    /// By object number.
    pub hidden: BTreeSet<u32>,
    /// The planes whose cuts are filled.
    pub filled: Vec<[f64; 4]>,
    pub has_faces: bool,
}

/// Clones of a scene have its handles and share its index, so this is cheap to make.
pub struct Shown {
    pub showing: Showing,
    pub scene: Scene,
    /// What the centre radius method picks.
    pub spheres: Scene,
    pub caps: Scene,
}

impl Shown {
    pub fn new(document: &Document, showing: Showing) -> Result<Self> {
        let whole = if showing.has_faces { document.with_faces() } else { document.model.scene() };
        let less_hidden = |all: &Scene| {
            let mut scene = all.clone();
            let hidden = all.iter().filter(|(_, it)| showing.hidden.contains(&(it.tag() as u32)));
            hidden.map(|(id, _)| id).try_for_each(|id| scene.set_visible(id, false))?;
            anyhow::Ok(scene)
        };
        let (mut scene, spheres) = (less_hidden(whole)?, less_hidden(&document.spheres)?);
        let caps = caps::fill(&mut scene, &showing.filled)?;
        Ok(Self { showing, scene, spheres, caps })
    }

    /// The primitives of an object that have any of some features, which must be ascending.
    pub fn primitives_of(&self, object: ObjectId, features: &[u32]) -> impl Iterator<Item = u32> {
        let all =
            self.scene.get(object).and_then(|it| it.geometry().features()).unwrap_or_default();
        (0..).zip(all).filter(|(_, it)| features.binary_search(it).is_ok()).map(|it| it.0)
    }
}

/// One is made for each change, so comparing addresses is enough.
impl PartialEq for Shown {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
