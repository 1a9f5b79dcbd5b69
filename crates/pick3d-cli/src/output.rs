//! Text for terminals and JSON for programs. Nothing from a file reaches either as a control code.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use indicatif::HumanCount;
use serde::Serialize;

/// Digits shown to people, counted from the size of what is described.
const DIGITS: f64 = 6.0;

/// Runs `write` on buffered standard output. A closed pipe is an error, where `println!` panics.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// A line on standard error, such as a warning.
pub fn tell(label: &str, message: &str) {
    // If standard error is closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{label}: {}", inert(message));
}

/// One line of JSON.
pub fn json_line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    // serde_json escapes only the controls below the space.
    writeln!(out, "{}", inert(&serde_json::to_string(value)?))
}

/// An indented line of a label and its value.
pub fn field(out: &mut dyn Write, label: &str, value: &str) -> io::Result<()> {
    writeln!(out, "  {label:<13}{}", inert(value))
}

/// `text` with each control code written as a JSON escape.
pub fn inert(text: &str) -> String {
    let mut inert = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders_text = matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter.is_control() || reorders_text {
            inert += &format!("\\u{:04x}", u32::from(letter));
        } else {
            inert.push(letter);
        }
    }
    inert
}

/// Such as `1 object` or `2,048 objects`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
}

/// Numbers in the form that the options take, rounded to about a millionth of `scale`.
pub fn numbers(values: &[f64], scale: f64) -> String {
    let scale = if scale > 0.0 { scale } else { 1.0 };
    let decimals = (DIGITS - 1.0 - scale.log10().floor()) as usize;
    let rounded = |value: &f64| format!("{value:.decimals$}").parse().unwrap_or(*value);
    // Adding zero turns -0 into 0.
    values.iter().map(|value| (rounded(value) + 0.0).to_string()).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_the_digits_that_matter_at_their_scale() {
        assert_eq!(numbers(&[0.1 + 0.2, -1e-17, 5.0], 1.0), "0.3,0,5");
        assert_eq!(numbers(&[5_403_708.125_4], 300.0), "5403708.125");
        assert_eq!(numbers(&[1.234_567_89e-7], 1e-6), "0.00000012346");
    }
}
