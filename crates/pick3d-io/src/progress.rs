//! Tells the host how far a load has come.

use std::cell::Cell;

pub(crate) type Listener<'a> = &'a dyn Fn(u64, u64);

const STEPS: usize = 200;

pub(crate) struct Progress<'a> {
    listener: Option<Listener<'a>>,
    total_bytes: u64,
    next_report: Cell<usize>,
}

impl<'a> Progress<'a> {
    pub fn start(listener: Option<Listener<'a>>, total_bytes: u64) -> Self {
        let progress = Self { listener, total_bytes, next_report: Cell::new(0) };
        progress.report(0);
        progress
    }

    /// Cheap enough to call for every record. A reader counts in one unit of its own choice.
    #[inline]
    pub fn reach(&self, done: usize, of: usize) {
        if done >= self.next_report.get() && done < of {
            self.next_report.set(done + of / STEPS + 1);
            self.report((self.total_bytes as f64 * done as f64 / of as f64) as u64);
        }
    }

    pub fn finish(&self) {
        self.report(self.total_bytes);
    }

    fn report(&self, done_bytes: u64) {
        if let Some(listener) = self.listener {
            listener(done_bytes, self.total_bytes);
        }
    }
}
