//! Flat arrays of numbers, in and out.

use wasm_bindgen::JsError;

use crate::Result;

pub const ABSENT: f64 = f64::NAN;

/// The array, if it has the length that `what` needs.
pub fn exactly<const N: usize>(what: &str, numbers: &[f64]) -> Result<[f64; N]> {
    let wrong = |_| JsError::new(&format!("{what} needs {N} numbers, not {}", numbers.len()));
    numbers.try_into().map_err(wrong)
}

/// The array in groups, if it ends with a whole one.
pub fn groups<'a, T, const N: usize>(what: &str, numbers: &'a [T]) -> Result<&'a [[T; N]]> {
    match numbers.as_chunks() {
        (groups, []) => Ok(groups),
        _ => Err(JsError::new(&format!("{what} need {N} numbers each"))),
    }
}

/// The choice that crosses as its place in a list, which the TypeScript holds too.
pub fn decode<T: Copy>(choices: &[T], code: u32) -> Result<T> {
    choices.get(code as usize).copied().ok_or_else(|| JsError::new("there is no such choice"))
}

/// The inverse of [`decode`].
pub fn encode<T: PartialEq>(choices: &[T], choice: T) -> f64 {
    choices.iter().position(|each| *each == choice).map_or(ABSENT, |code| code as f64)
}
