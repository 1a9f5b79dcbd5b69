//! Morph targets and skins, as Bevy's vertex shader applies them.

use bevy_math::{DVec3, Mat4, Vec3, Vec4};
use bevy_mesh::{Mesh, VertexAttributeValues as Values};
use pick3d::{Geometry, Ray};

use crate::mesh::Fault;

/// The weight of each morph target, and each joint's matrix into the entity's own space.
#[derive(Default, PartialEq)]
pub(crate) struct Pose {
    pub weights: Vec<f32>,
    pub joints: Vec<Mat4>,
}

type Aabb = [Vec3; 2];
const EMPTY: Aabb = [Vec3::INFINITY, Vec3::NEG_INFINITY];

fn grown([low, high]: Aabb, point: Vec3) -> Aabb {
    [low.min(point), high.max(point)]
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
                joint_aabbs.resize(joint_aabbs.len().max(joint + 1), EMPTY);
                joint_aabbs[joint] = grown(joint_aabbs[joint], position);
            }
        }
        let aabb = rest.iter().copied().fold(EMPTY, grown);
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

    /// Whether a ray may meet the posed mesh, without posing it.
    ///
    /// A skinned vertex is a blend of places in its joints' boxes, so it lies in the box around those.
    pub fn may_meet(&self, pose: &Pose, world_from_object: Mat4, ray: &Ray) -> bool {
        /// The sphere is grown by a hundredth, which covers the rounding of the skinned positions.
        const SLACK: f32 = 1.01;
        let morph: f32 = self
            .targets
            .iter()
            .zip(&pose.weights)
            .map(|((_, longest), weight)| longest * weight.abs())
            .sum();
        let mut world = EMPTY;
        let mut add = |[low, high]: Aabb, matrix: Mat4| {
            if low.cmple(high).all() {
                let centre = matrix.transform_point3(low.midpoint(high));
                let half = matrix.abs().transform_vector3((high - low) / 2.0 + morph);
                world = grown(grown(world, centre - half), centre + half);
            }
        };
        if self.is_skinned(pose) {
            self.joint_aabbs
                .iter()
                .zip(&pose.joints)
                .for_each(|(&aabb, &joint)| add(aabb, world_from_object * joint));
        } else {
            add(self.aabb, world_from_object);
        }
        let [low, high] = world;
        let (origin, direction) = (DVec3::from(ray.origin()), DVec3::from(ray.direction()));
        let gap = (low.midpoint(high).as_dvec3() - origin).cross(direction).length();
        gap <= f64::from(SLACK * low.distance(high) / 2.0)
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
