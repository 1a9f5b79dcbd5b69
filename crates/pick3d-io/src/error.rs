//! The public error, and the cause that readers pass up to it.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

/// Why a file could not be loaded. Displays as `file: reason`.
#[derive(Debug, Clone)]
pub struct Error {
    file: String,
    reason: String,
}

impl Error {
    pub(crate) fn new(file: &str, fault: Fault) -> Self {
        Self { file: file.to_owned(), reason: fault.0 }
    }

    /// The path or name that was given to the loader.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The cause, for people to read. Its wording may change.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file, self.reason)
    }
}

impl std::error::Error for Error {}

/// A cause that does not yet know its file.
#[derive(Debug)]
pub(crate) struct Fault(pub String);

pub(crate) type Result<T> = std::result::Result<T, Fault>;

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        // Another crate's message may run over lines, or repeat text from the file.
        let message = error.to_string();
        let pieces = message.split(char::is_control).map(str::trim);
        Self(pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" "))
    }
}

macro_rules! fault {
    ($($message:tt)*) => { $crate::error::Fault(format!($($message)*)) };
}

macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::error::fault!($($message)*)) };
}

pub(crate) use {bail, fault};

pub(crate) trait Locate<T> {
    /// Says where in the file a failure lies.
    fn at(self, place: impl fmt::Display) -> Result<T>;
}

impl<T, E: Into<Fault>> Locate<T> for std::result::Result<T, E> {
    fn at(self, place: impl fmt::Display) -> Result<T> {
        self.map_err(|error| fault!("{place}: {}", error.into().0))
    }
}

/// Runs another crate's decoder, turning a panic on damaged data into an error.
pub(crate) fn contain<T>(decode: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(fault!("the data is damaged")))
}

/// Text from a file, shortened and escaped so that it is safe in a terminal.
pub(crate) fn quote(text: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 160;
    let text = text.as_ref();
    let shown = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    format!("{shown:?}{}", if text.len() > LONGEST { "..." } else { "" })
}
