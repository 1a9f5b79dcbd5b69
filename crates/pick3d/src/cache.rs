//! A place on a geometry or a scene for what a later stage works out from it.

use std::any::Any;
use std::sync::{Arc, OnceLock};

/// It has room for one type, which its owner need not know. Clones share what it holds.
#[derive(Clone, Default)]
pub(crate) struct Cache(OnceLock<Arc<dyn Any + Send + Sync>>);

impl Cache {
    pub fn get<T: Any + Default + Send + Sync>(&self) -> &T {
        self.0.get_or_init(|| Arc::new(T::default())).downcast_ref().expect("one type")
    }
}

// What it holds is behind locks, and is checked before each use.
impl std::panic::UnwindSafe for Cache {}
impl std::panic::RefUnwindSafe for Cache {}
