//! The pixels that a subcommand is asked about.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use clap::Args;

use crate::{Usage, values};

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
        let listed = self.at_file.as_deref().map(read_list).transpose()?;
        Ok(self.at.iter().copied().chain(listed.into_iter().flatten()).collect())
    }
}

fn read_list(path: &Path) -> Result<Vec<[f64; 2]>> {
    let mut bytes = Vec::new();
    let read = match path.to_str() {
        Some("-") => io::copy(&mut io::stdin(), &mut bytes),
        _ => fs::File::open(path).and_then(|mut file| io::copy(&mut file, &mut bytes)),
    };
    read.with_context(|| format!("cannot read --at-file {}", path.display()))?;
    let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
    let pointer = |(number, line): (usize, &str)| {
        values::numbers(line)
            .map_err(|cause| Usage(format!("--at-file {}, line {number}: {cause}", path.display())))
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    Ok(lines.map(pointer).collect::<Result<_, _>>()?)
}
