//! A node of a glTF's hierarchy.

use std::sync::Arc;

/// A node of a glTF. Its place in [`Model::nodes`](crate::Model::nodes) is its number in the file.
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) name: Option<Arc<str>>,
    pub(crate) parent: Option<u32>,
}

impl Node {
    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The number of the node that it is a child of.
    pub fn parent(&self) -> Option<u32> {
        self.parent
    }
}
