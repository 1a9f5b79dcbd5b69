//! What the handles stand for. A number is never issued twice, so a stale one is always told.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::status::{Error, PICK3D_ERROR_HANDLE, Result};

pub(crate) struct Table<T> {
    kind: &'static str,
    /// Each has its own lock, so that a long edit of one holds up no other.
    values: Mutex<BTreeMap<u64, Arc<Mutex<T>>>>,
}

impl<T> Table<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, values: Mutex::new(BTreeMap::new()) }
    }

    pub fn insert(&self, value: T) -> u64 {
        // Shared by all tables, which is how a handle of another kind is told apart.
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        lock(&self.values).insert(id, Arc::new(Mutex::new(value)));
        id
    }

    pub fn with<R>(&self, id: u64, work: impl FnOnce(&mut T) -> Result<R>) -> Result<R> {
        let value = lock(&self.values).get(&id).cloned().ok_or_else(|| self.unknown(id))?;
        work(&mut lock(&value))
    }

    /// A query works on a clone, which is cheap. So it holds no lock, and its callback may call us.
    pub fn get(&self, id: u64) -> Result<T>
    where
        T: Clone,
    {
        self.with(id, |value| Ok(value.clone()))
    }

    /// `None` for the zero handle.
    pub fn optional(&self, id: u64) -> Result<Option<T>>
    where
        T: Clone,
    {
        (id != 0).then(|| self.get(id)).transpose()
    }

    pub fn remove(&self, id: u64) -> Result {
        let removed = lock(&self.values).remove(&id);
        removed.map(drop).ok_or_else(|| self.unknown(id))
    }

    fn unknown(&self, id: u64) -> Error {
        let cause = if id == 0 { "is zero" } else { "was destroyed, or is not one" };
        Error(PICK3D_ERROR_HANDLE, format!("the handle of the {} {cause}", self.kind))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
