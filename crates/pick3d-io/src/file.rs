//! The only place that touches the file system.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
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

/// Opens a regular file to read `at_most` bytes. Also returns how many of those it has.
pub(crate) fn open(path: &Path, at_most: u64) -> Result<(File, usize)> {
    let length = size(path)?.min(at_most);
    limits::FILE_BYTES.check(length)?;
    Ok((File::open(path)?, usize::try_from(length)?))
}

/// Reads a regular file, or its first `at_most` bytes.
pub(crate) fn read(path: &Path, at_most: u64) -> Result<Vec<u8>> {
    let (file, length) = open(path, at_most)?;
    first_bytes(&file, length)
}

pub(crate) fn seek(mut file: &File, offset: usize) -> Result<&File> {
    file.seek(SeekFrom::Start(offset as u64))?;
    Ok(file)
}

/// Fewer than `count` if the file is shorter.
pub(crate) fn first_bytes(file: &File, count: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reserve(&mut bytes, count)?;
    seek(file, 0)?.take(count as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}
