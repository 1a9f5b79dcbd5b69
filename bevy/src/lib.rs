#![doc = include_str!("../README.md")]

mod backend;
mod bounds;
mod changed;
mod mesh;
mod mirror;
mod picker;
mod pose;
mod sync;

use bevy_app::{App, Plugin, PreUpdate};
use bevy_ecs::prelude::*;
use bevy_picking::PickingSystems;
use bevy_picking::mesh_picking::MeshPickingSettings;
pub use pick3d;
pub use picker::{Pick3dSettings, Picker};

/// Picks meshes. Add it in place of `MeshPickingPlugin`.
#[derive(Clone, Debug, Default)]
pub struct Pick3dPlugin;

impl Plugin for Pick3dPlugin {
    fn build(&self, app: &mut App) {
        // Piped, they are one task. Handing a task to a thread takes longer than any of them.
        let system = sync::follow_entities.pipe(sync::follow_poses).pipe(backend::update_hits);
        app.init_resource::<MeshPickingSettings>()
            .init_resource::<Pick3dSettings>()
            .init_resource::<mirror::Mirror>()
            .add_systems(PreUpdate, system.in_set(PickingSystems::Backend));
    }
}
