//! The scene of `--method sphere`: each object replaced by a sphere about the centre of its box.

use anyhow::Result;
use glam::{DMat4, DQuat, DVec3};
use pick3d::{Geometry, Object, Scene};

use crate::model::Bounds;

const SPECK: f64 = 1e-12;

/// The spheres keep the objects' tags. With no `radius`, each just encloses its object's box.
pub fn spheres(scene: &Scene, radius: Option<f64>) -> Result<Scene> {
    // The transform places and sizes it, because that is f64.
    let unit_sphere = Geometry::spheres(vec![[0.0_f32; 3]], vec![1.0])?;
    let mut spheres = Scene::new();
    for (_, object) in scene.iter().filter(|(_, object)| object.is_visible()) {
        let Some(bounds) = object.bounds().map(Bounds::from) else { continue };
        // A lone point's box has no size, and a sphere of none could not be reached.
        let speck = (bounds.centre().length() * SPECK).max(SPECK * SPECK);
        let scale = DVec3::splat(radius.unwrap_or((bounds.diagonal() / 2.0).max(speck)));
        let transform =
            DMat4::from_scale_rotation_translation(scale, DQuat::IDENTITY, bounds.centre());
        let sphere = Object::new(unit_sphere.clone()).with_transform(transform.to_cols_array());
        spheres.insert(sphere.with_tag(object.tag()))?;
    }
    Ok(spheres)
}
