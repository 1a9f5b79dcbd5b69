//! Any change to what is public shows as a change to a file in `listings/`. See docs/stability.md.

use std::path::Path;
use std::process::Command;

use expect_test::expect_file;

const LIBRARIES: [&str; 4] = ["pick3d", "pick3d-gl", "pick3d-io", "pick3d-wgpu"];

#[test]
fn each_library_has_the_listed_api() {
    // A folder of its own, since the switch for rustdoc's JSON makes cargo rebuild everything.
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("api");
    let status = Command::new(env!("CARGO"))
        .args(["doc", "--quiet", "--locked", "--no-deps", "--all-features", "--target-dir"])
        .arg(&target)
        .args(LIBRARIES.map(|name| format!("--package={name}")))
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTDOCFLAGS", "-Z unstable-options --output-format json")
        .status();
    assert!(status.unwrap().success());

    for name in LIBRARIES {
        let json = target.join("doc").join(name.replace('-', "_")).with_extension("json");
        let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build();
        let api = api.expect("public-api should match this Rust's rustdoc; update it");
        // The marker traits that callers can depend on are kept.
        let is_noise = |line: &String| {
            ["Freeze", "Unpin", "UnwindSafe", "StructuralPartialEq"]
                .iter()
                .any(|name| line.contains(&format!("{name} for ")))
        };
        let lines = api.items().map(|item| format!("{item}\n"));
        let listing: String = lines.filter(|line| !is_noise(line)).collect();
        expect_file![format!("../listings/{name}.txt")].assert_eq(&listing);
    }
}
