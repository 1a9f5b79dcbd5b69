//! The only place that touches the file system.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::error::{Result, bail};
use crate::limits::{self, reserve};

/// The size of a regular file. Anything else is refused unopened: opening a FIFO blocks, and a
/// device may never end.
pub(crate) fn size(path: &Path) -> Result<u64> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        bail!("this is a directory, not a file");
    }
    if !metadata.is_file() {
        bail!("this is not a regular file");
    }
    Ok(metadata.len())
}

/// Reads a regular file, or its first `at_most` bytes.
pub(crate) fn read(path: &Path, at_most: u64) -> Result<Vec<u8>> {
    let length = size(path)?.min(at_most);
    limits::FILE_BYTES.check(length)?;
    let mut bytes = Vec::new();
    reserve(&mut bytes, usize::try_from(length)?)?;
    File::open(path)?.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}
