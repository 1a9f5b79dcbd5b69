//! Lines, words and numbers, for the text formats.

use std::borrow::Cow;

use crate::error::{Fault, Result, fault, quote};

/// The text in `bytes`: UTF-8, or what a byte order mark says.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Drops the terminators that C programs and DOS tools leave at the end.
pub(crate) fn content(text: &str) -> &[u8] {
    text.trim_end_matches(['\0', '\x1a', '\r', '\n']).as_bytes()
}

/// Lines that end in LF, CRLF or CR.
#[derive(Clone)]
pub(crate) struct Lines<'a> {
    rest: &'a [u8],
    number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, number: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// The number of the line returned last, from 1.
    pub fn number(&self) -> usize {
        self.number
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        if self.rest.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len());
        let (line, ending) = self.rest.split_at(end);
        self.rest = match ending {
            [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
            [] => ending,
        };
        self.number += 1;
        Some(line)
    }
}

/// The words of a line.
#[derive(Default)]
pub(crate) struct Words<'a>(pub &'a [u8]);

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        let text = self.0.trim_ascii_start();
        let end = text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len());
        let (word, rest) = text.split_at(end);
        self.0 = rest;
        (end > 0).then_some(word)
    }
}

/// The words of a text, for formats in which a record may run over several lines.
pub(crate) struct Tokens<'a> {
    pub lines: Lines<'a>,
    words: Words<'a>,
}

impl<'a> Tokens<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        Self { lines, words: Words::default() }
    }

    pub fn take_rest_of_line(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.words).0.trim_ascii()
    }

    #[inline]
    pub fn require(&mut self) -> Result<&'a [u8]> {
        self.next().ok_or_else(cut_off)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a [u8];

    #[inline]
    fn next(&mut self) -> Option<&'a [u8]> {
        loop {
            if let Some(word) = self.words.next() {
                return Some(word);
            }
            self.words = Words(self.lines.next()?);
        }
    }
}

#[cold]
pub(crate) fn cut_off() -> Fault {
    fault!("the file ends too early")
}

#[inline]
pub(crate) fn number(word: &[u8]) -> Result<f64> {
    fast_float2::parse(word).or_else(|_| unusual_number(word))
}

#[cold]
fn unusual_number(word: &[u8]) -> Result<f64> {
    // How Microsoft's C library prints values that are not finite.
    const NOT_FINITE: [&[u8]; 5] = [b"1.#INF", b"1.#IND", b"1.#QNAN", b"1.#SNAN", b"nan("];
    let unsigned = word.strip_prefix(b"-").unwrap_or(word);
    if NOT_FINITE.iter().any(|prefix| unsigned.starts_with(prefix)) {
        return Ok(f64::NAN);
    }
    let hint = if word.contains(&b',') {
        "; write decimals with a point, and spaces between numbers"
    } else {
        ""
    };
    Err(fault!("{} is not a number{hint}", quote(word)))
}

#[inline]
pub(crate) fn integer(word: &[u8]) -> Result<i64> {
    btoi::btoi(word).map_err(|_| fault!("{} is not a whole number in range", quote(word)))
}
