//! Follows change detection. Visibility, layers and `Pickable` are read only near a query.

use std::collections::HashSet;

use bevy_asset::{AssetEvent, Assets};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_mesh::morph::{MeshMorphWeights, MorphWeights};
use bevy_mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy_mesh::{Mesh, Mesh2d, Mesh3d};
use bevy_picking::mesh_picking::ray_cast::{RayCastBackfaces, SimplifiedMesh};
use bevy_transform::components::GlobalTransform;
use pick3d::Cull;

use crate::changed::for_each_changed;
use crate::mirror::Mirror;
use crate::pose::Pose;

type HasMesh = Or<(With<Mesh3d>, With<Mesh2d>, With<SimplifiedMesh>)>;
type Meshes = (Option<&'static SimplifiedMesh>, Option<&'static Mesh3d>, Option<&'static Mesh2d>);

/// What gives an entity another object, or none.
#[derive(SystemParam)]
pub(crate) struct Changes<'w, 's> {
    assets: MessageReader<'w, 's, AssetEvent<Mesh>>,
    meshes: Query<'w, 's, (Entity, Ref<'static, Mesh3d>)>,
    flat_meshes: Query<'w, 's, (Entity, Ref<'static, Mesh2d>)>,
    simplified: Query<'w, 's, Entity, Changed<SimplifiedMesh>>,
    backfaces: Query<'w, 's, Entity, Added<RayCastBackfaces>>,
    lost_meshes: RemovedComponents<'w, 's, Mesh3d>,
    lost_flat_meshes: RemovedComponents<'w, 's, Mesh2d>,
    lost_simplified: RemovedComponents<'w, 's, SimplifiedMesh>,
    lost_backfaces: RemovedComponents<'w, 's, RayCastBackfaces>,
    enabled: RemovedComponents<'w, 's, Disabled>,
}

impl Changes<'_, '_> {
    fn entities(&mut self, mirror: &mut Mirror) -> EntityHashSet {
        use AssetEvent::*;
        let id = |event: &_| match *event {
            Added { id } | Modified { id } | Removed { id } | Unused { id } => Some(id),
            LoadedWithDependencies { .. } => None,
        };
        let assets: HashSet<_> = self.assets.read().filter_map(id).collect();
        let mut all = EntityHashSet::default();
        if !assets.is_empty() {
            all.extend(mirror.forget(&assets));
        }
        for_each_changed(&self.meshes, |entity, _| _ = all.insert(entity));
        for_each_changed(&self.flat_meshes, |entity, _| _ = all.insert(entity));
        all.extend(self.simplified.iter().chain(&self.backfaces));
        all.extend(self.lost_meshes.read().chain(self.lost_flat_meshes.read()));
        all.extend(self.lost_simplified.read().chain(self.lost_backfaces.read()));
        all.extend(self.enabled.read());
        all
    }
}

pub(crate) fn follow_entities(
    mut mirror: ResMut<Mirror>,
    mut changes: Changes,
    assets: Res<Assets<Mesh>>,
    entities: Query<(Meshes, Has<RayCastBackfaces>, &GlobalTransform), HasMesh>,
    moved: Query<(Entity, Ref<GlobalTransform>), HasMesh>,
) {
    let mut changed = Vec::from_iter(changes.entities(&mut mirror));
    // The earlier object wins a tie, so the order must not be a hash's.
    changed.sort_by_key(|entity| entity.index());
    for entity in changed {
        let found = entities.get(entity).ok().and_then(
            |((simplified, solid, flat), has_backfaces, transform)| {
                let mesh = simplified
                    .map(|it| it.id())
                    .or(solid.map(|it| it.id()))
                    .or(flat.map(|it| it.id()))?;
                Some((
                    mesh,
                    if has_backfaces || flat.is_some() { Cull::None } else { Cull::Back },
                    transform,
                ))
            },
        );
        match found {
            Some((mesh, cull, transform)) => {
                mirror.set(entity, mesh, cull, transform.affine(), &assets)
            }
            None => mirror.remove(entity),
        }
    }
    let mut moving = Vec::new();
    for_each_changed(&moved, |entity, transform| moving.push((entity, transform.affine())));
    mirror.set_moving(moving);
}

pub(crate) fn follow_poses(
    mut mirror: ResMut<Mirror>,
    entities: Query<(&GlobalTransform, Option<&SkinnedMesh>, Option<&MeshMorphWeights>)>,
    shared_weights: Query<&MorphWeights>,
    transforms: Query<&GlobalTransform>,
    bindposes: Option<Res<Assets<SkinnedMeshInverseBindposes>>>,
) {
    for (&entity, posed) in &mut mirror.posed {
        let Ok((transform, skin, morph)) = entities.get(entity) else { continue };
        let weights = match morph {
            Some(MeshMorphWeights::Value { weights }) => weights,
            Some(&MeshMorphWeights::Reference(owner)) => {
                shared_weights.get(owner).map_or(&[][..], MorphWeights::weights)
            }
            None => &[],
        };
        // Bevy draws a skin where its joints are, whatever the entity's own transform.
        let object_from_world = transform.to_matrix().as_dmat4().inverse();
        let joints = skin.and_then(|skin| {
            let inverse_binds = bindposes.as_ref()?.get(&skin.inverse_bindposes)?;
            let matrix = |(&joint, inverse_bind): (&Entity, &bevy_math::Mat4)| {
                let world_from_joint = transforms.get(joint).ok()?.to_matrix().as_dmat4();
                Some((object_from_world * world_from_joint).as_mat4() * *inverse_bind)
            };
            skin.joints.iter().zip(inverse_binds.iter()).map(matrix).collect()
        });
        let pose = Pose { weights: weights.into(), joints: joints.unwrap_or_default() };
        posed.is_stale |= pose != posed.pose;
        posed.pose = pose;
    }
}
