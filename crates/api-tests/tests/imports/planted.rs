//! The search finds circles that are planted in small crates, and no others.

use std::fs;

use crate::circles;

const A_USES_B: (&str, &str) = ("a.rs", "use crate::b::B; pub struct A(B);");
const BETWEEN_A_AND_B: [&str; 1] = ["a.rs -> b.rs (B) -> a.rs (A)"];

fn circles_in(files: &[(&str, &str)]) -> Vec<String> {
    let src = tempfile::tempdir().unwrap();
    for (name, source) in files {
        let file = src.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, source).unwrap();
    }
    circles::find(src.path()).into_iter().collect()
}

/// The circles when `a.rs` uses `b.rs`, and `b.rs` holds `code`.
fn circles_with(code: &str) -> Vec<String> {
    let root = "mod a; mod b; pub use a::A; pub use b::*;";
    circles_in(&[("lib.rs", root), A_USES_B, ("b.rs", &format!("pub struct B; {code}"))])
}

#[test]
fn a_circle_is_found_however_the_name_is_reached() {
    for code in [
        "use crate::a::A;",
        "use crate::A;",
        "use super::{a::A as Other};",
        "use crate::a::{self}; fn f(_: a::A) {}",
        "use crate::*; fn f(_: Vec<A>) {}",
        "pub use crate::A; fn f(_: A) {}",
        "fn f() { crate::A(B); }",
        "fn f() { use crate::A; }",
        "fn f() { vec![super::A(B)]; }",
        "macro_rules! make { () => { $crate::A(B) }; }",
        "mod inner { use super::super::A; }",
        "#[cfg(not(test))] use crate::A;",
        "cfg_select! { unix => { use crate::A; } _ => {} }",
    ] {
        assert_eq!(circles_with(code), BETWEEN_A_AND_B, "{code}");
    }
}

#[test]
fn tests_reexports_and_comments_are_not_uses() {
    for code in [
        "pub use crate::a::A;",
        "#[cfg(test)] use crate::A;",
        "#[cfg(test)] mod tests;",
        "#[cfg(all(test, unix))] mod tests { use crate::A; }",
        "impl B { #[cfg(test)] fn f(_: crate::A) {} }",
        "/// See [`crate::A`].\nfn f(a: other::A) {}",
    ] {
        assert_eq!(circles_with(code), [""; 0], "{code}");
    }
}

#[test]
fn a_circle_between_a_parent_and_its_child_is_found() {
    let root = ("main.rs", "mod a; struct Task; fn main() { a::run() }");
    let found = circles_in(&[root, ("a.rs", "pub fn run(_: crate::Task) {}")]);
    assert_eq!(found, ["a.rs -> main.rs (Task) -> a.rs (run)"]);
}

#[test]
fn a_circle_between_folders_is_found_though_no_files_form_one() {
    let found = circles_in(&[
        ("lib.rs", "mod a; mod b;"),
        A_USES_B,
        ("b/mod.rs", "mod high; mod low; pub use low::B;"),
        ("b/low.rs", "pub struct B;"),
        ("b/high.rs", "use crate::a::A;"),
    ]);
    assert_eq!(found, ["a.rs -> b (B) -> a.rs (A)"]);
}

#[test]
fn modules_that_a_macro_declares_are_read() {
    let root = r#"macro_rules! version { ($name:ident, $($more:tt)*) => {
        #[path = "."] pub mod $name { mod a; mod b; pub use a::A; }
    }; }"#;
    let a = ("a.rs", "pub struct A(super::b::B);");
    assert_eq!(
        circles_in(&[("lib.rs", root), a, ("b.rs", "pub struct B(super::A);")]),
        BETWEEN_A_AND_B
    );
}
