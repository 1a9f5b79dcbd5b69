//! Tells `bevy_picking` what is under each pointer.

use bevy_camera::Camera;
use bevy_ecs::prelude::*;
use bevy_math::DVec3;
use bevy_picking::backend::prelude::*;
use bevy_picking::mesh_picking::{MeshPickingCamera, MeshPickingSettings};
use bevy_transform::components::GlobalTransform;
use pick3d::Ray;

use crate::picker::Picker;

pub(crate) fn update_hits(
    mut picker: Picker,
    rays: Res<RayMap>,
    settings: Res<MeshPickingSettings>,
    cameras: Query<(&Camera, &GlobalTransform, Has<MeshPickingCamera>)>,
    pointers: Query<(&PointerId, &PointerLocation)>,
    mut writer: MessageWriter<PointerHits>,
) {
    for (id, given) in rays.iter() {
        let Ok((camera, transform, is_marked)) = cameras.get(id.camera) else { continue };
        if settings.require_markers && !is_marked {
            continue;
        }
        // An app may add rays of its own, which pass through no pixel.
        let location =
            pointers.iter().find(|it| *it.0 == id.pointer).and_then(|it| it.1.location());
        let pixel = location
            .map(|it| it.position)
            .filter(|&it| camera.viewport_to_world(transform, it) == Ok(*given));
        let view = picker.view(id.camera);
        let pointer = view.as_ref().zip(pixel.map(|it| it.to_array()));
        let ray = match pointer {
            Some((view, pixel)) => view.ray(pixel),
            None => Ray::new(given.origin.to_array(), given.direction.to_array()).ok(),
        };
        let Some(ray) = ray else { continue };

        let mut picks = Vec::new();
        let mut depth = f32::INFINITY;
        for (entity, hit) in picker
            .hits(id.camera, &ray, pointer.map(|(view, pixel)| view.at(pixel)))
            .into_iter()
            .rev()
        {
            // Bevy measures from the near plane. It sorts by depth, so a line must not be deeper
            // than a surface that it beat.
            depth = depth.min((hit.distance - ray.near()) as f32);
            let [position, normal] =
                [Some(hit.position), hit.normal].map(|it| Some(DVec3::from(it?).as_vec3()));
            picks.insert(
                0,
                (entity, HitData::new_with_extra(id.camera, depth, position, normal, hit)),
            );
        }
        if !picks.is_empty() {
            writer.write(PointerHits::new(id.pointer, picks, camera.order as f32));
        }
    }
}
