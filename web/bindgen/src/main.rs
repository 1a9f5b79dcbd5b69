//! `pick3d-bindgen WASM FOLDER` writes the WebAssembly, its JavaScript glue and its types there.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [wasm, folder] = &arguments[..] else { bail!("usage: pick3d-bindgen WASM FOLDER") };
    Bindgen::new()
        .input_path(wasm)
        .out_name("pick3d")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        // Profiles are unreadable without the names, and they are a tenth of the download.
        .remove_name_section(std::env::var_os("PICK3D_WASM_NAMES").is_none())
        .remove_producers_section(true)
        .generate(folder)
}
