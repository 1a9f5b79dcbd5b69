//! Reads binary records in order, through one small buffer.
//!
//! A copy of a whole file is often larger than the mesh in it, and the system takes longer to hand
//! out that many fresh pages than a reader takes to decode them.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Take};

use crate::error::{Fault, Result};
use crate::text::cut_off;

/// Small enough to stay in the processor's cache.
const BUFFER_BYTES: usize = 64 << 10;

pub(crate) struct Stream<'a>(BufReader<Take<Box<dyn Read + 'a>>>);

impl<'a> Stream<'a> {
    /// The next `length` bytes of `reader`.
    pub fn new(reader: impl Read + 'a, length: usize) -> Self {
        let reader: Box<dyn Read> = Box::new(reader);
        Self(BufReader::with_capacity(length.min(BUFFER_BYTES), reader.take(length as u64)))
    }

    #[inline]
    pub fn bytes_left(&self) -> usize {
        self.0.buffer().len() + self.0.get_ref().limit() as usize
    }

    #[inline]
    pub fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let Some(&bytes) = self.0.buffer().first_chunk() else { return self.take_past_buffer() };
        self.0.consume(N);
        Ok(bytes)
    }

    #[cold]
    fn take_past_buffer<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.0.read_exact(&mut bytes).map_err(read_fault)?;
        Ok(bytes)
    }

    /// Hands over `count` records of `size` bytes each, straight from the buffer.
    pub fn records(
        &mut self,
        count: usize,
        size: usize,
        mut visit: impl FnMut(&[u8]),
    ) -> Result<()> {
        let (mut left, mut straddling) = (count, vec![0; size]);
        while left > 0 {
            // Reading the record that lies across the buffer's end also refills the buffer.
            self.0.read_exact(&mut straddling).map_err(read_fault)?;
            visit(&straddling);
            let buffered = (self.0.buffer().len() / size).min(left - 1);
            self.0.buffer()[..buffered * size].chunks_exact(size).for_each(&mut visit);
            self.0.consume(buffered * size);
            left -= 1 + buffered;
        }
        Ok(())
    }

    #[inline]
    pub fn skip(&mut self, count: usize) -> Result<()> {
        if count > self.0.buffer().len() {
            return self.skip_past_buffer(count as u64);
        }
        self.0.consume(count);
        Ok(())
    }

    #[cold]
    fn skip_past_buffer(&mut self, count: u64) -> Result<()> {
        let skipped = io::copy(&mut self.0.by_ref().take(count), &mut io::sink())?;
        if skipped == count { Ok(()) } else { Err(cut_off()) }
    }

    /// Reads to the end, and tells whether all that was left is zeros and white space.
    pub fn ends_in_padding(self) -> Result<bool> {
        self.starts_with_padding(usize::MAX)
    }

    /// The same for the next so many bytes.
    pub fn starts_with_padding(self, length: usize) -> Result<bool> {
        for byte in self.0.bytes().take(length) {
            let byte = byte?;
            if byte != 0 && !byte.is_ascii_whitespace() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

#[cold]
pub(crate) fn read_fault(error: io::Error) -> Fault {
    if error.kind() == ErrorKind::UnexpectedEof { cut_off() } else { error.into() }
}
