//! What every fuzz target does with its input.

use std::panic;
use std::sync::Once;

use pick3d::{Query, Ray};

/// Any bytes must give either an error that is safe to print, or a model that can be picked.
pub fn load_and_pick(name: &str, bytes: &[u8]) {
    static HOOK: Once = Once::new();
    HOOK.call_once(let_decoders_unwind);
    match pick3d_io::load_bytes(name, bytes) {
        Err(error) => assert!(!error.reason().contains(char::is_control), "{error:?}"),
        Ok(model) => {
            assert!(!model.warnings().concat().contains(char::is_control), "{model:?}");
            let ray = Ray::new([0.25, 0.25, 10.0], [0.0, 0.0, -1.0]).expect("the ray is valid");
            for hit in model.scene.pick_all(&Query::along(ray)) {
                assert!(model.name(hit.object).is_some());
            }
        }
    }
}

/// libFuzzer's hook aborts at any panic, before the loader can turn a decoder's into an error.
/// These are only printed; one that gets out of the loader still stops the run.
fn let_decoders_unwind() {
    let abort = panic::take_hook();
    panic::set_hook(Box::new(move |info| match info.location() {
        Some(place) if place.file().contains("registry") => eprintln!("decoder panic at {place}"),
        _ => abort(info),
    }));
}
