//! Building an index in slices of time.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Takes at least one step, so that even the shortest slices get there in the end.
pub fn build_index(scene: &pick3d::Scene, milliseconds: f64) -> bool {
    let (deadline, mut is_first) = (now() + milliseconds, true);
    scene.build_index_while(|| std::mem::take(&mut is_first) || now() < deadline)
}
