//! Morph targets and skins, as Bevy's vertex shader applies them.

use bevy_math::{Affine3A, Mat4, Vec3, Vec4};
use bevy_mesh::{Mesh, VertexAttributeValues as Values};
use pick3d::Geometry;

use crate::bounds::Aabb;
use crate::mesh::Fault;

/// The weight of each morph target, and each joint's matrix into the entity's own space.
#[derive(Default, PartialEq)]
pub(crate) struct Pose {
    pub weights: Vec<f32>,
    pub joints: Vec<Mat4>,
}

/// What of a mesh moves its vertices.
pub(crate) struct Rig {
    rest: Vec<Vec3>,
    /// For each target, an offset for each vertex, and the length of the longest.
    targets: Vec<(Vec<Vec3>, f32)>,
    /// For each vertex, four joints and their weights.
    influences: Vec<[(usize, f32); 4]>,
    aabb: Aabb,
    /// For each joint, the box around the vertices that it moves.
    joint_aabbs: Vec<Aabb>,
}

impl Rig {
    /// `None` for a rigid mesh.
    pub fn of(mesh: &Mesh, geometry: &Geometry) -> Result<Option<Self>, Fault> {
        let (offsets, influences) =
            (mesh.try_morph_targets().map_or(&[][..], Vec::as_slice), influences_of(mesh)?);
        let count = geometry.vertex_count();
        if count == 0 || (offsets.is_empty() && influences.is_empty()) {
            return Ok(None);
        }
        if !offsets.len().is_multiple_of(count) || ![0, count].contains(&influences.len()) {
            return Err("its morph targets or joint weights do not match its vertices".into());
        }
        let rest: Vec<Vec3> =
            (0..count as u32).filter_map(|it| geometry.position(it)).map(Vec3::from).collect();
        let targets = offsets.chunks(count).map(|target| {
            let offsets: Vec<Vec3> = target.iter().map(|it| it.position).collect();
            let longest = offsets.iter().map(|it| it.length()).fold(0.0, f32::max);
            (offsets, longest)
        });
        let mut joint_aabbs = Vec::new();
        for (&position, influences) in rest.iter().zip(&influences) {
            for &(joint, _) in influences.iter().filter(|it| it.1 != 0.0) {
                joint_aabbs.resize(joint_aabbs.len().max(joint + 1), Aabb::EMPTY);
                joint_aabbs[joint] = joint_aabbs[joint].with(position);
            }
        }
        let aabb = rest.iter().copied().fold(Aabb::EMPTY, Aabb::with);
        Ok(Some(Self { rest, targets: targets.collect(), influences, aabb, joint_aabbs }))
    }

    fn is_skinned(&self, pose: &Pose) -> bool {
        !self.influences.is_empty() && !pose.joints.is_empty()
    }

    pub fn positions(&self, pose: &Pose) -> Vec<[f32; 3]> {
        let mut positions = self.rest.clone();
        for ((offsets, _), &weight) in
            self.targets.iter().zip(&pose.weights).filter(|it| *it.1 != 0.0)
        {
            positions
                .iter_mut()
                .zip(offsets)
                .for_each(|(position, offset)| *position += weight * offset);
        }
        if self.is_skinned(pose) {
            for (position, influences) in positions.iter_mut().zip(&self.influences) {
                let moved = |&(joint, weight): &(usize, f32)| {
                    Some(*pose.joints.get(joint)? * position.extend(1.0) * weight)
                };
                let sum: Vec4 = influences.iter().filter_map(moved).sum();
                *position = sum.truncate() / sum.w;
            }
        }
        positions.into_iter().map(Into::into).collect()
    }

    /// A box around the posed mesh, without posing it.
    ///
    /// A skinned vertex is a blend of places in its joints' boxes, so it lies in the box around those.
    pub fn aabb(&self, pose: &Pose, world_from_object: Mat4) -> Aabb {
        let offsets = self.targets.iter().zip(&pose.weights);
        let morph: f32 = offsets.map(|((_, longest), weight)| longest * weight.abs()).sum();
        let place = |aabb: &Aabb, by: Mat4| aabb.padded(morph).transformed(Affine3A::from_mat4(by));
        if !self.is_skinned(pose) {
            return place(&self.aabb, world_from_object);
        }
        let joints = self.joint_aabbs.iter().zip(&pose.joints);
        joints
            .map(|(aabb, &joint)| place(aabb, world_from_object * joint))
            .fold(Aabb::EMPTY, Aabb::union)
    }
}

fn influences_of(mesh: &Mesh) -> Result<Vec<[(usize, f32); 4]>, Fault> {
    let joints = mesh.try_attribute_option(Mesh::ATTRIBUTE_JOINT_INDEX)?;
    let (Some(joints), Some(weights)) =
        (joints, mesh.try_attribute_option(Mesh::ATTRIBUTE_JOINT_WEIGHT)?)
    else {
        return Ok(Vec::new());
    };
    // Weights are divided by their sum later, so those that are integers need no scale.
    let weights: Vec<[f32; 4]> = match weights {
        Values::Float32x4(all) => all.clone(),
        Values::Unorm16x4(all) => all.iter().map(|it| it.map(f32::from)).collect(),
        Values::Unorm8x4(all) => all.iter().map(|it| it.map(f32::from)).collect(),
        _ => return Err("its joint weights are of an unknown format".into()),
    };
    let Values::Uint16x4(joints) = joints else {
        return Err("its joint indices are not Uint16x4".into());
    };
    let pair = |(joints, weights): (&[u16; 4], [f32; 4])| {
        [0, 1, 2, 3].map(|at| (joints[at].into(), weights[at]))
    };
    Ok(joints.iter().zip(weights).map(pair).collect())
}
