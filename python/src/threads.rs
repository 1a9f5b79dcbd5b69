//! The threads of a batch.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// A fork, as `multiprocessing` makes, inherits rayon's global pool without its threads, and would
/// wait on them for ever. So each process makes a pool of its own.
pub fn pool() -> PyResult<Arc<ThreadPool>> {
    static POOL: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    let mut slot = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = slot.as_ref().filter(|it| it.0 == std::process::id()) {
        return Ok(pool.clone());
    }
    let pool = ThreadPoolBuilder::new().build().map_err(|it| PyOSError::new_err(it.to_string()))?;
    let pool = Arc::new(pool);
    // Dropping the parent's would signal threads that are not there.
    std::mem::forget(slot.replace((std::process::id(), pool.clone())));
    Ok(pool)
}
