//! Makes one documented item of README.md and of each page in docs/, for rustdoc to test.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

const CALLS: &str = include_str!("calls.txt");
const STAGE: &str = "use doc_tests::*; let (scene, view, object) = stage();";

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
    let items: String = pages.iter().map(|page| item(page)).collect::<Result<_, _>>()?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("pages.rs"), items)?)
}

fn item(page: &Path) -> Result<String, Box<dyn Error>> {
    let stem = page.file_stem().unwrap_or_default().to_string_lossy();
    let name = stem.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let text = fs::read_to_string(page)?;
    let blocks = text.split("```").map(|block| with_call(&name, block));
    let text = blocks.collect::<Result<Vec<_>, _>>()?.join("```");
    Ok(format!("#[doc = {text:?}]\nmod page_{name} {{}}\n"))
}

/// Adds the call of the function that a sample defines, so that it runs and does not only compile.
fn with_call(page: &str, block: &str) -> Result<String, String> {
    let mut lines =
        block.lines().map(|line| line.trim_start_matches("# ").trim_start_matches("unsafe "));
    let function = lines.find_map(|line| Some(line.strip_prefix("fn ")?.split_once('(')?.0));
    let Some(function) = function.filter(|&name| block.starts_with("rust") && name != "main")
    else {
        return Ok(block.into());
    };
    let (calls, heading) = (CALLS.replace('\r', ""), format!("{page} {function}\n"));
    let call = calls.split("\n\n").find_map(|paragraph| paragraph.strip_prefix(&heading));
    Ok(format!("{block}{STAGE}\n{}\n", call.ok_or(format!("calls.txt lacks {heading}"))?))
}
