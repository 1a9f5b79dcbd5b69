//! An app as `DefaultPlugins` would make it, less the renderer. The benchmark uses it too.

use bevy_app::{App, Plugin, TaskPoolPlugin};
use bevy_asset::{AssetPlugin, Assets, Handle};
use bevy_camera::{
    Camera, CameraPlugin, NormalizedRenderTarget, Projection, RenderTarget, RenderTargetInfo,
};
use bevy_ecs::prelude::*;
use bevy_math::{UVec2, Vec2};
use bevy_mesh::{Mesh, MeshPlugin};
use bevy_picking::backend::HitData;
use bevy_picking::hover::HoverMap;
use bevy_picking::pointer::{Location, PointerAction, PointerId, PointerInput};
use bevy_picking::{InteractionPlugin, PickingPlugin, PickingSettings};
use bevy_transform::TransformPlugin;
use bevy_transform::components::Transform;
use bevy_window::{PrimaryWindow, Window};

pub struct Headless {
    pub app: App,
    target: NormalizedRenderTarget,
}

impl Headless {
    pub fn new(backend: impl Plugin) -> Self {
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default(), TransformPlugin));
        app.add_plugins((MeshPlugin, CameraPlugin, PickingPlugin, InteractionPlugin, backend));
        app.insert_resource(PickingSettings {
            is_window_picking_enabled: false,
            ..Default::default()
        });
        let window = app.world_mut().spawn((Window::default(), PrimaryWindow)).id();
        app.world_mut().spawn(PointerId::Mouse);
        Self { app, target: RenderTarget::default().normalize(Some(window)).unwrap() }
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn(bundle).id()
    }

    pub fn mesh(&mut self, mesh: impl Into<Mesh>) -> Handle<Mesh> {
        self.app.world_mut().resource_mut::<Assets<Mesh>>().add(mesh)
    }

    /// It fills in what the renderer would, for a window of `size` logical pixels.
    pub fn camera(
        &mut self,
        mut camera: Camera,
        mut projection: Projection,
        place: Transform,
        size: UVec2,
        scale: u32,
    ) -> Entity {
        camera.computed.target_info =
            Some(RenderTargetInfo { physical_size: size * scale, scale_factor: scale as f32 });
        let viewport = camera.logical_viewport_size().unwrap();
        projection.update(viewport.x, viewport.y);
        camera.computed.clip_from_view = projection.get_clip_from_view();
        self.spawn((camera, projection, place))
    }

    /// Runs a frame with this input.
    pub fn input(&mut self, position: Vec2, action: PointerAction) {
        let location = Location { target: self.target.clone(), position };
        self.app.world_mut().write_message(PointerInput::new(PointerId::Mouse, location, action));
        self.app.update();
    }

    /// Runs a frame with the pointer at a pixel, and lists what is hovered, nearest first.
    pub fn hover(&mut self, pixel: impl Into<Vec2>) -> Vec<(Entity, HitData)> {
        self.input(pixel.into(), PointerAction::Move { delta: Vec2::ONE });
        let hovered = &self.app.world().resource::<HoverMap>()[&PointerId::Mouse];
        let mut hits: Vec<_> = hovered.iter().map(|(&entity, hit)| (entity, hit.clone())).collect();
        hits.sort_by(|a, b| a.1.depth.total_cmp(&b.1.depth));
        hits
    }
}
