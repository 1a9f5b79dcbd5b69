//! The pixels that a subcommand is asked about.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;

use crate::usage::{Usage, require};
use crate::values;

/// Room for every pixel of a 4K picture.
const MOST_BYTES: u64 = 128 << 20;

#[derive(Args)]
#[group(required = true, multiple = true)]
pub struct PointerOptions {
    /// A pixel, counted from the top left corner; repeatable
    #[arg(long, value_name = "X,Y", value_parser = values::numbers::<2>, allow_hyphen_values = true)]
    at: Vec<[f64; 2]>,
    /// A file with one X,Y a line; - is standard input
    #[arg(long, value_name = "PATH")]
    at_file: Option<PathBuf>,
}

impl PointerOptions {
    /// Those of `--at`, then those of the file.
    pub fn read(&self) -> Result<Vec<[f64; 2]>> {
        let listed =
            self.at_file.as_deref().map(|path| read_list("--at-file", path)).transpose()?;
        Ok(self.at.iter().copied().chain(listed.into_iter().flatten()).collect())
    }
}

/// The pixels in the file that `option` names, one a line.
pub fn read_list(option: &str, path: &Path) -> Result<Vec<[f64; 2]>> {
    let place = format!("{option} {}", path.display());
    let bytes = read_start(path).with_context(|| format!("cannot read {place}"))?;
    require!(bytes.len() as u64 <= MOST_BYTES, "{place} is over the limit of {MOST_BYTES} bytes");
    let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let pixel = |(number, line): (usize, &str)| {
        let pixel = pixel_in(line).transpose()?;
        Some(pixel.map_err(|cause| Usage(format!("{place}, line {number}: {cause}"))))
    };
    Ok(lines.filter_map(pixel).collect::<Result<_, _>>()?)
}

/// Stops a byte past the limit, since a pipe or a device may never end.
fn read_start(path: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path)?),
    };
    let mut bytes = Vec::new();
    source.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Also as a spreadsheet saves it. Beside a semicolon or a tab, a comma could be a decimal one, so
/// it separates nothing there.
fn pixel_in(line: &str) -> Result<Option<[f64; 2]>, String> {
    let separator = [';', '\t'].into_iter().find(|&other| line.trim().contains(other));
    let cells = line.split(separator.unwrap_or(','));
    let mut cells = cells.map(|cell| cell.trim().trim_matches('"')).filter(|cell| !cell.is_empty());
    match [cells.next(), cells.next(), cells.next()] {
        [None, ..] => Ok(None),
        [Some(x), Some(y), None] => Ok(Some([values::finite(x)?, values::finite(y)?])),
        _ => Err("expected 2 numbers, as in 640,360".into()),
    }
}
