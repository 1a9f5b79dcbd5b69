//! What every fuzz target does with its input.

use pick3d::{Query, Ray};

/// Any bytes must give either an error that is safe to print, or a model that can be picked.
pub fn load_and_pick(name: &str, bytes: &[u8]) {
    match pick3d_io::load_bytes(name, bytes) {
        Err(error) => assert!(!error.reason().contains(char::is_control), "{error:?}"),
        Ok(model) => {
            let ray = Ray::new([0.25, 0.25, 10.0], [0.0, 0.0, -1.0]).expect("the ray is valid");
            for hit in model.scene.pick_all(&Query::along(ray)) {
                assert!(model.name(hit.object).is_some());
            }
        }
    }
}
