//! The scene that mirrors the world's meshes. An object's tag is its entity's bits.
//!
//! What moves or changes its pose is brought up to date only when a query comes near it, or when it
//! comes to rest. Until then it is stale, and queries leave it out.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use bevy_asset::{AssetId, Assets, RenderAssetUsages};
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, DMat4, Mat4};
use bevy_mesh::Mesh;
use pick3d::{Cull, Geometry, Kind, Object, ObjectId, Ray, Scene};

use crate::bounds::Aabb;
use crate::mesh::{Fault, geometry_of};
use crate::pose::{Pose, Rig};

#[derive(Resource, Default)]
pub(crate) struct Mirror {
    pub scene: Scene,
    /// Every entity that has a mesh.
    meshes: EntityHashMap<AssetId<Mesh>>,
    /// `None` for a mesh that cannot be read, so that it is warned of once.
    shapes: HashMap<AssetId<Mesh>, Option<Shape>>,
    /// By the entity's index, for those whose mesh could be read.
    objects: Vec<Option<Mirrored>>,
    /// What moved in this frame, and where to.
    moving: Vec<(Entity, Affine3A)>,
    pub posed: EntityHashMap<Posed>,
}

#[derive(Clone)]
struct Shape {
    geometry: Geometry,
    rig: Option<Arc<Rig>>,
    /// Only of rigid triangles. The others are moved at once.
    aabb: Option<Aabb>,
}

#[derive(Clone, Copy)]
struct Mirrored {
    entity: Entity,
    id: ObjectId,
    aabb: Option<Aabb>,
    /// Its place in `moving`, while the scene has an earlier transform.
    pending: Option<u32>,
}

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
        transform: Affine3A,
        meshes: &Assets<Mesh>,
    ) {
        self.remove(entity);
        self.meshes.insert(entity, mesh);
        let Some(Shape { geometry, rig, aabb }) = self.shape(mesh, meshes) else { return };
        let object = Object::new(geometry).with_tag(entity.to_bits()).with_cull(cull);
        let Ok(id) = self.scene.insert(object) else { return };
        self.posed.extend(
            rig.map(|rig| (entity, Posed { id, rig, pose: Pose::default(), is_stale: false })),
        );
        let index = entity.index_u32() as usize;
        self.objects.resize(self.objects.len().max(index + 1), None);
        // An index passes to a new entity, which may come here before the old one's removal does.
        if let Some(old) = self.objects[index].replace(Mirrored { entity, id, aabb, pending: None })
        {
            _ = self.scene.remove(old.id);
        }
        place(&mut self.scene, id, transform);
    }

    pub fn remove(&mut self, entity: Entity) {
        self.meshes.remove(&entity);
        self.posed.remove(&entity);
        if let Some(&mut Mirrored { id, .. }) = find(&mut self.objects, entity) {
            _ = self.scene.remove(id);
            self.objects[entity.index_u32() as usize] = None;
        }
    }

    /// Takes all that moved in a frame.
    pub fn set_moving(&mut self, moving: Vec<(Entity, Affine3A)>) {
        let before = std::mem::replace(&mut self.moving, moving);
        for (at, &(entity, transform)) in (0..).zip(&self.moving) {
            match find(&mut self.objects, entity) {
                Some(Mirrored { aabb: Some(_), pending, .. }) => *pending = Some(at),
                Some(object) => place(&mut self.scene, object.id, transform),
                None => {}
            }
        }
        for (entity, transform) in before {
            let Some(object) = find(&mut self.objects, entity) else { continue };
            let is_at_rest =
                |at: &mut u32| self.moving.get(*at as usize).is_none_or(|it| it.0 != entity);
            if object.pending.take_if(is_at_rest).is_some() {
                place(&mut self.scene, object.id, transform);
            }
        }
    }

    /// Forgets what was read of some meshes, and lists the entities that have them.
    pub fn forget(&mut self, meshes: &HashSet<AssetId<Mesh>>) -> Vec<Entity> {
        meshes.iter().for_each(|mesh| _ = self.shapes.remove(mesh));
        self.meshes
            .iter()
            .filter(|(_, mesh)| meshes.contains(mesh))
            .map(|(&entity, _)| entity)
            .collect()
    }

    /// Brings up to date what a ray may meet, or with no ray everything.
    pub fn catch_up(&mut self, ray: Option<&Ray>) {
        for &(entity, transform) in &self.moving {
            if let Some(Mirrored { id, aabb: Some(aabb), pending: pending @ Some(_), .. }) =
                find(&mut self.objects, entity)
                && ray.is_none_or(|ray| aabb.transformed(transform).may_meet(ray))
            {
                *pending = None;
                place(&mut self.scene, *id, transform);
            }
        }
        for posed in self.posed.values_mut().filter(|posed| posed.is_stale) {
            let Some(object) = self.scene.get(posed.id) else { continue };
            let transform = DMat4::from_cols_array_2d(&object.transform()).as_mat4();
            // Lines and points are reached from beside the ray.
            let ray = ray.filter(|_| object.geometry().kind() == Kind::Triangle);
            if ray.is_none_or(|ray| posed.rig.aabb(&posed.pose, transform).may_meet(ray)) {
                posed.is_stale =
                    self.scene.set_positions(posed.id, posed.rig.positions(&posed.pose)).is_err();
            }
        }
    }

    pub fn is_stale(&self, entity: Entity) -> bool {
        let object = self.objects.get(entity.index_u32() as usize).and_then(Option::as_ref);
        object.is_some_and(|it| it.pending.is_some())
            || self.posed.get(&entity).is_some_and(|it| it.is_stale)
    }

    fn shape(&mut self, id: AssetId<Mesh>, meshes: &Assets<Mesh>) -> Option<Shape> {
        // As with Bevy's own back end, a mesh that lives only in the render world is not picked.
        let mesh = meshes
            .get(id)
            .filter(|mesh| mesh.asset_usage.contains(RenderAssetUsages::MAIN_WORLD))?;
        let read = || -> Result<Shape, Fault> {
            let geometry = geometry_of(mesh)?;
            let rig = Rig::of(mesh, &geometry)?.map(Arc::new);
            let corners = Object::new(geometry.clone()).bounds();
            let is_rigid = rig.is_none() && geometry.kind() == Kind::Triangle;
            Ok(Shape { geometry, rig, aabb: corners.filter(|_| is_rigid).map(Aabb::between) })
        };
        let warn = |fault| tracing::warn!("the mesh {id} cannot be picked: {fault}");
        self.shapes.entry(id).or_insert_with(|| read().map_err(warn).ok()).clone()
    }
}

fn find(objects: &mut [Option<Mirrored>], entity: Entity) -> Option<&mut Mirrored> {
    objects.get_mut(entity.index_u32() as usize)?.as_mut().filter(|it| it.entity == entity)
}

/// A transform that is not finite draws nothing.
fn place(scene: &mut Scene, id: ObjectId, transform: Affine3A) {
    let is_drawn = scene.set_transform(id, Mat4::from(transform).to_cols_array()).is_ok();
    if scene.get(id).is_some_and(|object| object.is_visible() != is_drawn) {
        _ = scene.set_visible(id, is_drawn);
    }
}
