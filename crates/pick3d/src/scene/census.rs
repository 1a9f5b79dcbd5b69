//! What kinds of object a scene holds, so that a query can skip the passes that it does not need.

use std::collections::BTreeMap;

use crate::Object;
use crate::index::TREE_ITEMS;

#[derive(Default)]
pub(crate) struct Census {
    /// The number of objects with each priority.
    priorities: BTreeMap<i32, usize>,
    pub top_priority: i32,
    pub surfaces: usize,
    pub capped: usize,
    /// Objects with too many primitives for one tree.
    pub large: usize,
    /// Objects of segments or points.
    pub marks: usize,
    /// No mark is wider. It only shrinks when the last one goes.
    pub widest: f64,
}

impl Census {
    pub fn add(&mut self, object: &Object) {
        *self.priorities.entry(object.priority()).or_default() += 1;
        self.large += usize::from(object.geometry().primitive_count() > TREE_ITEMS);
        self.capped += usize::from(object.is_capped());
        if object.geometry().kind().is_surface() {
            self.surfaces += 1;
        } else {
            self.marks += 1;
            self.widest = self.widest.max(object.width());
        }
        self.refresh();
    }

    pub fn remove(&mut self, object: &Object) {
        self.large -= usize::from(object.geometry().primitive_count() > TREE_ITEMS);
        self.capped -= usize::from(object.is_capped());
        match self.priorities.get_mut(&object.priority()) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.priorities.remove(&object.priority()),
        }
        if object.geometry().kind().is_surface() {
            self.surfaces -= 1;
        } else {
            self.marks -= 1;
        }
        self.refresh();
    }

    fn refresh(&mut self) {
        self.top_priority = self.priorities.last_key_value().map_or(0, |(&priority, _)| priority);
        if self.marks == 0 {
            self.widest = 0.0;
        }
    }
}
