//! Makes one documented item of README.md and of each page in docs/, for rustdoc to test.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../..");
    let (readme, docs) = (root.join("README.md"), root.join("docs"));
    println!("cargo::rerun-if-changed={}", readme.display());
    println!("cargo::rerun-if-changed={}", docs.display());

    let mut pages = vec![readme];
    for entry in fs::read_dir(docs)? {
        pages.push(entry?.path());
    }
    pages.retain(|page| page.extension().is_some_and(|extension| extension == "md"));
    pages.sort();
    let items: String = pages.iter().map(|page| item(page)).collect();
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("pages.rs"), items)?)
}

fn item(page: &Path) -> String {
    let stem = page.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    format!("#[doc = include_str!({page:?})]\nmod page_{name} {{}}\n")
}
