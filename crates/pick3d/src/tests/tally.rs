//! Counts verdicts, so that a property can pass neither by skipping nor by asking nothing.

use std::collections::BTreeMap;
use std::fmt::Debug;

const SHOWN: usize = 5;

#[derive(Debug, Default)]
pub struct Tally {
    agreed: usize,
    skipped: usize,
    failed: usize,
    seen: BTreeMap<String, usize>,
}

impl Tally {
    /// A disagreement fails, unless the oracle found the case too close to call.
    pub fn judge(&mut self, agrees: bool, is_close: bool, case: impl FnOnce() -> String) {
        match (agrees, is_close) {
            (true, _) => self.agreed += 1,
            (false, true) => self.skipped += 1,
            (false, false) => {
                self.failed += 1;
                if self.failed <= SHOWN {
                    println!("{}\n", case());
                }
            }
        }
    }

    pub fn saw(&mut self, what: impl Debug) {
        *self.seen.entry(format!("{what:?}").replace('"', "")).or_default() += 1;
    }

    /// None failed, at most one case in 200 was skipped, and each of `wanted` came up often enough to count.
    #[track_caller]
    pub fn finish(self, wanted: &[&str]) {
        println!("{self:?}");
        assert_eq!(self.failed, 0);
        assert!(self.agreed > 0 && self.skipped * 200 <= self.agreed, "too many skips");
        for &what in wanted {
            assert!(self.seen.get(what).is_some_and(|&count| count >= 5), "too few of {what}");
        }
    }
}
