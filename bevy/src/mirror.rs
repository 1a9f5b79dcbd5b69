//! The scene that mirrors the world's meshes. An object's tag is its entity's bits.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use bevy_asset::{AssetId, Assets, RenderAssetUsages};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::{DMat4, Mat4};
use bevy_mesh::Mesh;
use pick3d::{Cull, Geometry, Kind, Object, ObjectId, Ray, Scene};

use crate::mesh::{Fault, geometry_of};
use crate::pose::{Pose, Rig};

#[derive(Resource, Default)]
pub(crate) struct Mirror {
    pub scene: Scene,
    /// Every entity with a mesh, and its object once that mesh can be read.
    entities: EntityHashMap<(AssetId<Mesh>, Option<ObjectId>)>,
    /// `None` for a mesh that cannot be read, so that it is warned of once.
    shapes: HashMap<AssetId<Mesh>, Option<Shape>>,
    pub posed: EntityHashMap<Posed>,
}

type Shape = (Geometry, Option<Arc<Rig>>);

/// Its vertices are worked out only when a query comes near it.
pub(crate) struct Posed {
    id: ObjectId,
    rig: Arc<Rig>,
    pub pose: Pose,
    /// The scene has the vertices of an earlier pose.
    pub is_stale: bool,
}

impl Mirror {
    pub fn set(
        &mut self,
        entity: Entity,
        mesh: AssetId<Mesh>,
        cull: Cull,
        transform: Mat4,
        meshes: &Assets<Mesh>,
    ) {
        self.remove(entity);
        let id = self.shape(mesh, meshes).and_then(|(geometry, rig)| {
            let id = self
                .scene
                .insert(Object::new(geometry).with_tag(entity.to_bits()).with_cull(cull))
                .ok()?;
            self.posed.extend(
                rig.map(|rig| (entity, Posed { id, rig, pose: Pose::default(), is_stale: false })),
            );
            Some(id)
        });
        self.entities.insert(entity, (mesh, id));
        self.place(entity, transform);
    }

    pub fn remove(&mut self, entity: Entity) {
        if let Some((_, Some(id))) = self.entities.remove(&entity) {
            _ = self.scene.remove(id);
            self.posed.remove(&entity);
        }
    }

    /// A transform that is not finite draws nothing.
    pub fn place(&mut self, entity: Entity, transform: Mat4) {
        let Some(&(_, Some(id))) = self.entities.get(&entity) else { return };
        let is_drawn = self.scene.set_transform(id, transform.to_cols_array()).is_ok();
        if self.scene.get(id).is_some_and(|object| object.is_visible() != is_drawn) {
            _ = self.scene.set_visible(id, is_drawn);
        }
    }

    /// Forgets what was read of some meshes, and lists the entities that have them.
    pub fn forget(&mut self, meshes: &HashSet<AssetId<Mesh>>) -> Vec<Entity> {
        meshes.iter().for_each(|mesh| _ = self.shapes.remove(mesh));
        self.entities
            .iter()
            .filter(|(_, (mesh, _))| meshes.contains(mesh))
            .map(|(&entity, _)| entity)
            .collect()
    }

    /// Brings up to date the posed meshes that a ray may meet, or with no ray all of them.
    pub fn apply_poses(&mut self, ray: Option<&Ray>) {
        for posed in self.posed.values_mut().filter(|posed| posed.is_stale) {
            let Some(object) = self.scene.get(posed.id) else { continue };
            let transform = DMat4::from_cols_array_2d(&object.transform()).as_mat4();
            // Lines and points are reached from beside the ray.
            let ray = ray.filter(|_| object.geometry().kind() == Kind::Triangle);
            if ray.is_none_or(|ray| posed.rig.may_meet(&posed.pose, transform, ray)) {
                posed.is_stale =
                    self.scene.set_positions(posed.id, posed.rig.positions(&posed.pose)).is_err();
            }
        }
    }

    fn shape(&mut self, id: AssetId<Mesh>, meshes: &Assets<Mesh>) -> Option<Shape> {
        // As with Bevy's own back end, a mesh that lives only in the render world is not picked.
        let mesh = meshes
            .get(id)
            .filter(|mesh| mesh.asset_usage.contains(RenderAssetUsages::MAIN_WORLD))?;
        let read = || -> Result<Shape, Fault> {
            let geometry = geometry_of(mesh)?;
            let rig = Rig::of(mesh, &geometry)?;
            Ok((geometry, rig.map(Arc::new)))
        };
        let warn = |fault| tracing::warn!("the mesh {id} cannot be picked: {fault}");
        self.shapes.entry(id).or_insert_with(|| read().map_err(warn).ok()).clone()
    }
}
