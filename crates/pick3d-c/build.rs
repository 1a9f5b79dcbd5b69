//! Names the shared library, so that a program records that name and not a path in `target/`.

fn main() {
    let flag = match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("windows") => return,
        Ok("macos" | "ios") => "-install_name,@rpath/libpick3d_c.dylib",
        _ => "-soname,libpick3d_c.so",
    };
    println!("cargo::rustc-link-arg-cdylib=-Wl,{flag}");
    println!("cargo::rerun-if-changed=build.rs");
}
