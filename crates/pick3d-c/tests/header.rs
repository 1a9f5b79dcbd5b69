//! `include/pick3d.h` is what cbindgen makes of the source. `UPDATE_EXPECT=1` writes it anew.

use std::fs;
use std::path::Path;

use regex_lite::Regex;

/// In the order that the header should read in.
const MODULES: [&str; 13] = [
    "status",
    "values",
    "arrays",
    "view",
    "geometry",
    "filter",
    "scene",
    "pick",
    "select",
    "snap",
    "ids",
    "id_buffer",
    "gl_select",
];

#[test]
fn the_header_is_current() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let source = MODULES.map(|name| read(&folder.join(format!("src/{name}.rs")))).concat();
    let exports = |text: &str| text.matches("no_mangle").count();
    let files = fs::read_dir(folder.join("src")).unwrap().map(|file| read(&file.unwrap().path()));
    assert_eq!(
        files.map(|text| exports(&text)).sum::<usize>(),
        exports(&source),
        "list the module"
    );

    // cbindgen would give each `In<T>` and `Out<T>` a name of its own, where C wants a plain pointer.
    let rewrites =
        [(r"\bIn<([^<>]+)>", "*const $1"), (r"\bOut<([^<>]+)>", "*mut $1"), (r"(?m)^//!.*", "")];
    let source = rewrites.iter().fold(source, |text, (pattern, with)| {
        Regex::new(pattern).unwrap().replace_all(&text, *with).into_owned()
    });
    let joined = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pick3d_c.rs");
    fs::write(&joined, source).unwrap();

    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(joined)
        .generate()
        .unwrap()
        .write(&mut header);
    expect_test::expect_file!["../include/pick3d.h"].assert_eq(&String::from_utf8(header).unwrap());
}
