//! Queries through a camera.

use bevy_camera::Camera;
use bevy_camera::visibility::{InheritedVisibility, RenderLayers, ViewVisibility};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use bevy_picking::Pickable;
use bevy_picking::mesh_picking::MeshPickingSettings;
use bevy_picking::mesh_picking::ray_cast::RayCastVisibility;
use bevy_transform::components::GlobalTransform;
use pick3d::{
    Area, ClipSpace, Filter, Hit, Kind, Object, Ray, Role, Scene, Selection, Snap, SnapQuery, View,
    Viewport,
};

use crate::mirror::Mirror;

/// What `MeshPickingSettings` does not cover. That resource applies too.
#[derive(Resource, Clone, Debug)]
#[non_exhaustive]
pub struct Pick3dSettings {
    /// How near a pointer must come to a line or a point, in logical pixels. The default is 4.
    pub radius: f32,
}

impl Default for Pick3dSettings {
    fn default() -> Self {
        Self { radius: 4.0 }
    }
}

type Looks = (
    Option<&'static Pickable>,
    Option<&'static RenderLayers>,
    &'static InheritedVisibility,
    &'static ViewVisibility,
);

/// Picks, selects and snaps among the meshes that a camera drew in the last frame.
///
/// Pixels are logical, and count from the window's top left, as a cursor's position does. An entity
/// that is not hoverable is never returned. It still hides, if it blocks what is lower.
#[derive(SystemParam)]
pub struct Picker<'w, 's> {
    mirror: ResMut<'w, Mirror>,
    settings: Res<'w, Pick3dSettings>,
    mesh_settings: Res<'w, MeshPickingSettings>,
    cameras:
        Query<'w, 's, (&'static Camera, &'static GlobalTransform, Option<&'static RenderLayers>)>,
    entities: Query<'w, 's, Looks>,
}

impl Picker<'_, '_> {
    /// A camera's view, to make areas and snaps from. It has none until its target has a size.
    pub fn view(&self, camera: Entity) -> Option<View> {
        let (camera, transform, _) = self.cameras.get(camera).ok()?;
        let rect = camera.logical_viewport_rect()?;
        let viewport = Viewport::new(rect.width(), rect.height()).with_origin(rect.min.to_array());
        let view_from_world = transform.to_matrix().as_dmat4().inverse().to_cols_array();
        View::new(
            view_from_world,
            camera.clip_from_view().to_cols_array(),
            ClipSpace::WGPU_REVERSED,
            viewport,
        )
        .ok()
    }

    /// The best hit at a pixel, whether or not a pointer is there.
    pub fn pick(&mut self, camera: Entity, pixel: Vec2) -> Option<(Entity, Hit)> {
        let view = self.view(camera)?;
        let ray = view.ray(pixel.to_array())?;
        let hits = self.hits(camera, &ray, Some(view.at(pixel.to_array())));
        hits.into_iter().find(|&(entity, _)| self.pickable(entity).is_hoverable)
    }

    /// The entities that an area takes.
    pub fn select(&mut self, camera: Entity, area: Area) -> Vec<Entity> {
        let parts = self.select_parts(camera, area, Scene::select);
        parts.into_iter().map(|(entity, _)| entity).collect()
    }

    /// The numbers that an area takes of each entity, by `Scene::select_primitives`,
    /// `Scene::select_vertices` or their kin.
    pub fn select_parts(
        &mut self,
        camera: Entity,
        area: Area,
        select: impl FnOnce(&Scene, &Area) -> Selection,
    ) -> Vec<(Entity, Vec<u32>)> {
        self.query(camera, |scene, filter| {
            let selection = select(scene, &area.with_filter(filter));
            let parts =
                |id| Some((Entity::from_bits(scene.get(id)?.tag()), selection.parts(id).collect()));
            selection.objects().filter_map(parts).collect()
        })
    }

    /// The vertex, edge or face that a pixel snaps to.
    pub fn snap(&mut self, camera: Entity, query: SnapQuery) -> Option<(Entity, Snap)> {
        let snap = self.query(camera, |scene, filter| scene.snap(&query.with_filter(filter)))?;
        Some((Entity::from_bits(snap.tag), snap))
    }

    /// Any other query of pick3d's, given the filter of what the camera shows.
    ///
    /// The tag of an object or of an answer is `Entity::to_bits`.
    pub fn query<R>(&mut self, camera: Entity, query: impl FnOnce(&Scene, Filter) -> R) -> R {
        self.mirror.catch_up(None);
        let roles = |_, object: &Object| match self.shown(camera, object) {
            Some(pickable) if pickable.is_hoverable => Role::Target,
            Some(pickable) if pickable.should_block_lower => Role::Blocker,
            _ => Role::Absent,
        };
        query(&self.mirror.scene, Filter::new().with_roles(&roles))
    }

    /// Best first, down to the first that blocks. With no pointer, the ray is a free one.
    pub(crate) fn hits(
        &mut self,
        camera: Entity,
        ray: &Ray,
        pointer: Option<pick3d::Query>,
    ) -> Vec<(Entity, Hit)> {
        self.mirror.catch_up(Some(ray));
        let query = pointer
            .map_or(pick3d::Query::along(*ray), |it| it.with_radius(self.settings.radius.into()));
        let mut hits: Vec<(Entity, Hit)> = Vec::new();
        while hits.last().is_none_or(|&(entity, _)| !self.pickable(entity).should_block_lower) {
            let roles = |id, object: &Object| match self.shown(camera, object) {
                Some(Pickable::IGNORE) | None => Role::Absent,
                _ if hits.iter().any(|(_, hit)| hit.object == id) => Role::Absent,
                _ => Role::Target,
            };
            let hit = self.mirror.scene.pick(&query.with_filter(Filter::new().with_roles(&roles)));
            // The radius is for lines and points. A surface must be under the pointer.
            let Some(hit) =
                hit.filter(|hit| hit.kind != Kind::Triangle || hit.pixel_distance == 0.0)
            else {
                break;
            };
            hits.push((Entity::from_bits(hit.tag), hit));
        }
        hits
    }

    fn pickable(&self, entity: Entity) -> Pickable {
        self.entities
            .get(entity)
            .ok()
            .and_then(|(pickable, ..)| pickable.copied())
            .unwrap_or_default()
    }

    /// `None` unless the camera draws it as the scene has it.
    fn shown(&self, camera: Entity, object: &Object) -> Option<Pickable> {
        let entity = Entity::from_bits(object.tag());
        let (pickable, layers, inherited, in_view) = self.entities.get(entity).ok()?;
        let (.., camera_layers) = self.cameras.get(camera).ok()?;
        let is_visible = match self.mesh_settings.ray_cast_visibility {
            RayCastVisibility::Any => true,
            RayCastVisibility::Visible => inherited.get(),
            RayCastVisibility::VisibleInView => in_view.get(),
        };
        let is_shown = is_visible
            && camera_layers.unwrap_or_default().intersects(layers.unwrap_or_default())
            && (pickable.is_some() || !self.mesh_settings.require_markers)
            && !self.mirror.is_stale(entity);
        is_shown.then(|| pickable.copied().unwrap_or_default())
    }
}
