//! Keeps the laz crate from overflowing the stack.
//!
//! Its decoder calls itself for each switch between sequences of GPS times. A sound file switches
//! once a point at most, but a few hundred damaged bytes can do so without end, and an overflow
//! cannot be caught. The decoder reads as it goes, so its reader can stop it.

use std::io::{self, Read};

/// Many times what a sound point takes, even unoptimised.
const MOST_STACK_BYTES: usize = 64 << 10;

/// Bytes that cannot be read from much deeper in the stack than where this was made.
pub(super) struct Shallow<'a> {
    bytes: &'a [u8],
    start: usize,
}

impl<'a> Shallow<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, start: place_in_stack() }
    }

    pub fn bytes_left(&self) -> usize {
        self.bytes.len()
    }
}

impl Read for Shallow<'_> {
    #[inline]
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if place_in_stack().abs_diff(self.start) > MOST_STACK_BYTES {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "their GPS times are damaged"));
        }
        self.bytes.read(out)
    }
}

#[inline]
fn place_in_stack() -> usize {
    let local = 0_u8;
    (&raw const local).addr()
}
