//! Mistakes on the command line, which have an exit status of their own.

use std::fmt;

/// A mistake on the command line that clap cannot see.
#[derive(Debug)]
pub struct Usage(pub String);

impl fmt::Display for Usage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

/// Returns a [`Usage`] error with the formatted message unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        anyhow::ensure!($condition, $crate::usage::Usage(format!($($message)*)))
    };
}
pub(crate) use require;
