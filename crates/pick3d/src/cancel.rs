//! Ending a query early.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

type Condition = dyn Fn() -> bool + Send + Sync;

/// Ends the queries whose [`Filter`](crate::Filter) has it. They then find nothing. Clones share it.
#[derive(Clone, Default)]
pub struct Cancel {
    is_set: Arc<AtomicBool>,
    condition: Option<Arc<Condition>>,
}

impl Cancel {
    /// One that waits for [`Self::cancel`].
    pub fn new() -> Self {
        Self::default()
    }

    /// One that also cancels itself once a condition holds, such as a deadline. It is asked often.
    pub fn when(condition: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { condition: Some(Arc::new(condition)), ..Self::default() }
    }

    /// Cancels, from any thread and for good.
    pub fn cancel(&self) {
        self.is_set.store(true, Ordering::Relaxed);
    }

    /// Whether it has been cancelled. If not, every answer so far was whole.
    pub fn is_cancelled(&self) -> bool {
        if !self.is_set.load(Ordering::Relaxed) && self.condition.as_ref().is_some_and(|it| it()) {
            self.cancel();
        }
        self.is_set.load(Ordering::Relaxed)
    }
}

impl fmt::Debug for Cancel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cancel").field("is_set", &self.is_set).finish_non_exhaustive()
    }
}
