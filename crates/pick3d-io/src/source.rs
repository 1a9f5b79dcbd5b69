//! The bytes of one model, in memory or in a file, as a reader sees them.

use std::borrow::Cow;
use std::fs::File;
use std::path::Path;

use crate::error::Result;
use crate::file::{first_bytes, seek};
use crate::progress::Progress;
use crate::stream::Stream;

/// Enough for the longest header of a LAS file, whose size is a 16-bit number.
const HEAD_BYTES: usize = 64 << 10;

/// What every reader is given.
pub(crate) struct Source<'a> {
    storage: Storage<'a>,
    /// The first bytes, which tell the format and hold most headers.
    pub head: Cow<'a, [u8]>,
    pub size: usize,
    /// Where the files that this one names lie; `None` for a load from memory.
    pub folder: Option<&'a Path>,
    pub progress: Progress<'a>,
}

enum Storage<'a> {
    Memory(&'a [u8]),
    File(File),
}

impl<'a> Source<'a> {
    pub fn in_memory(bytes: &'a [u8], progress: Progress<'a>) -> Self {
        let (head, size) = (bytes[..bytes.len().min(HEAD_BYTES)].into(), bytes.len());
        Self { storage: Storage::Memory(bytes), head, size, folder: None, progress }
    }

    pub fn in_file(
        file: File,
        size: usize,
        folder: Option<&'a Path>,
        progress: Progress<'a>,
    ) -> Result<Self> {
        let head = first_bytes(&file, size.min(HEAD_BYTES))?.into();
        Ok(Self { storage: Storage::File(file), head, size, folder, progress })
    }

    /// All the bytes at once. For a file that is a copy, so records are better read by [`Self::stream`].
    pub fn whole(&self) -> Result<Cow<'a, [u8]>> {
        Ok(match &self.storage {
            Storage::Memory(bytes) => Cow::Borrowed(*bytes),
            Storage::File(file) => first_bytes(file, self.size)?.into(),
        })
    }

    /// The bytes from `start` on. A file has one position, so finish with one stream before the next.
    pub fn stream(&self, start: usize) -> Result<Stream<'_>> {
        let start = start.min(self.size);
        Ok(match &self.storage {
            Storage::Memory(bytes) => Stream::new(&bytes[start..], self.size - start),
            Storage::File(file) => Stream::new(seek(file, start)?, self.size - start),
        })
    }
}
