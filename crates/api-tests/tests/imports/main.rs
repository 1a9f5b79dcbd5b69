//! Imports run one way: no file or folder of a crate uses another that leads back to it.
//!
//! A name counts as the file that defines it, however it is re-exported. `mod x;`, re-exports and
//! test-only code are not uses. A method call names no file, so it is not seen.

mod circles;
mod modules;
mod planted;
mod resolve;

use std::fs;
use std::path::{Path, PathBuf};

const CORE: &str = "crates/pick3d";

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

fn assert_no_circles(packages: &[PathBuf]) {
    let mut report = String::new();
    for package in packages {
        for circle in circles::find(&package.join("src")) {
            let name = package.strip_prefix(repository()).unwrap().display();
            report += &format!("\n{name}: {circle}");
        }
    }
    assert!(report.is_empty(), "these imports form circles:{report}");
}

#[test]
fn the_core_has_no_circle_of_imports() {
    assert_no_circles(&[repository().join(CORE)]);
}

#[test]
fn no_other_crate_has_a_circle_of_imports() {
    let folders = fs::read_dir(repository().join("crates")).unwrap();
    let mut packages: Vec<_> = folders.map(|entry| entry.unwrap().path()).collect();
    // A crate of tests alone has no `src`.
    packages.retain(|package| package.join("src").is_dir() && !package.ends_with(CORE));
    assert!(!packages.is_empty(), "no crates were found");
    packages.push(repository().join("web/wasm"));
    assert_no_circles(&packages);
}
