//! Parsers for the values of options. Each error says what was wanted.

use std::path::PathBuf;

use glam::DVec3;

type Parsed<T> = Result<T, String>;

const LONGEST_QUOTE: usize = 40;

pub fn finite(text: &str) -> Parsed<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("\"{:.LONGEST_QUOTE$}\" is not a finite number", text.trim()))
}

fn finite_where(text: &str, allowed: impl Fn(f64) -> bool, wanted: &str) -> Parsed<f64> {
    let number = finite(text)?;
    if allowed(number) { Ok(number) } else { Err(format!("it must be {wanted}")) }
}

pub fn positive(text: &str) -> Parsed<f64> {
    finite_where(text, |number| number > 0.0, "more than 0")
}

pub fn not_negative(text: &str) -> Parsed<f64> {
    finite_where(text, |number| number >= 0.0, "0 or more")
}

pub fn field_of_view(text: &str) -> Parsed<f64> {
    finite_where(text, |degrees| degrees > 0.0 && degrees < 180.0, "between 0 and 180 degrees")
}

pub fn crease_angle(text: &str) -> Parsed<f64> {
    finite_where(text, |degrees| (0.0..=180.0).contains(&degrees), "from 0 to 180 degrees")
}

pub fn finite_or_inf(text: &str) -> Parsed<f64> {
    if text.trim().parse() == Ok(f64::INFINITY) { Ok(f64::INFINITY) } else { finite(text) }
}

/// `N` finite numbers with commas between.
pub fn numbers<const N: usize>(text: &str) -> Parsed<[f64; N]> {
    let words: Vec<&str> = text.split(',').collect();
    let words: [&str; N] =
        words.try_into().map_err(|_| format!("expected {N} numbers with commas between"))?;
    let mut numbers = [0.0; N];
    for (number, word) in numbers.iter_mut().zip(words) {
        *number = finite(word)?;
    }
    Ok(numbers)
}

/// Pairs of numbers with spaces between.
pub fn pixels(text: &str) -> Parsed<Box<[[f64; 2]]>> {
    let pixel = |(number, word)| numbers(word).map_err(|cause| format!("point {number}: {cause}"));
    (1..).zip(text.split_whitespace()).map(pixel).collect()
}

/// A centre, and then a radius.
pub fn ball<const N: usize>(text: &str) -> Parsed<[f64; N]> {
    let ball = numbers::<N>(text)?;
    if ball[N - 1] >= 0.0 { Ok(ball) } else { Err("the radius must be 0 or more".into()) }
}

pub fn point(text: &str) -> Parsed<DVec3> {
    numbers(text).map(DVec3::from)
}

pub fn direction(text: &str) -> Parsed<DVec3> {
    point(text)?.try_normalize().ok_or_else(|| "a direction cannot be zero".into())
}

pub fn plane(text: &str) -> Parsed<[f64; 4]> {
    let plane = numbers::<4>(text)?;
    if plane[..3] == [0.0; 3] { Err("A, B and C cannot all be 0".into()) } else { Ok(plane) }
}

pub fn size(text: &str) -> Parsed<[u32; 2]> {
    let side = |word: &str| word.trim().parse().ok().filter(|&pixels| pixels > 0);
    let sides = text.split_once(['x', 'X']).and_then(|(w, h)| Some([side(w)?, side(h)?]));
    sides.ok_or_else(|| "expected a width and a height of 1 or more, such as 1280x720".into())
}

pub fn png_path(text: &str) -> Parsed<PathBuf> {
    let path = PathBuf::from(text);
    match path.extension() {
        Some(extension) if !extension.eq_ignore_ascii_case("png") => {
            Err("pictures are written as PNG, so end the name in .png".into())
        }
        _ => Ok(path),
    }
}
