//! The objects that queries run on.

mod build;
mod changes;
mod contents;
mod objects;

pub(crate) use changes::Revision;
use contents::Contents;
pub(crate) use contents::Counts;
use triomphe::Arc;

/// A set of objects to pick from.
///
/// There is no build step: a query is right straight after any edit, and repeated queries reach
/// full speed by themselves. Queries take `&self`, and may run on many threads.
///
/// A clone costs nothing, has the same [`ObjectId`](crate::ObjectId)s and shares the index: give one to a worker
/// thread. While both live, the first edit of either copies the list of objects, but no geometry.
#[derive(Clone, Default)]
pub struct Scene {
    contents: Arc<Contents>,
}
