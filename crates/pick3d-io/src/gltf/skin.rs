//! Poses vertices by their joints.

use glam::{DMat4, DVec3, Mat4, Vec3};

use super::attributes::{Attributes, check_count};
use super::buffers::Buffers;
use super::schema::find;
use crate::error::{Result, bail, fault};
use crate::precision::Narrowed;

/// For each joint of a skin, the matrix from the mesh as bound to the world.
pub(super) fn joint_matrices(
    buffers: &Buffers,
    skin: usize,
    world_from_node: &[DMat4],
) -> Result<Vec<DMat4>> {
    let skin = find(&buffers.root.skins, skin, "skin")?;
    let inverse_binds =
        skin.inverse_bind_matrices.map(|accessor| buffers.floats::<16>(accessor)).transpose()?;
    let matrix = |(n, &joint): (usize, &usize)| {
        let joint_from_mesh = match &inverse_binds {
            Some(matrices) => {
                Mat4::from_cols_array(find(matrices, n, "inverse bind matrix")?).as_dmat4()
            }
            None => DMat4::IDENTITY,
        };
        Ok(*find(world_from_node, joint, "joint node")? * joint_from_mesh)
    };
    skin.joints.iter().enumerate().map(matrix).collect()
}

/// The vertices in the world, each scaled by `flip`.
pub(super) fn pose(
    attributes: &Attributes,
    positions: &[[f32; 3]],
    joints: &[DMat4],
    flip: DVec3,
) -> Result<Narrowed> {
    attributes.buffers.budget.spend(positions.len(), size_of::<[f32; 3]>())?;
    let mut sums = vec![(DVec3::ZERO, 0.0); positions.len()];
    for set in 0.. {
        let Some(numbers) = attributes.read::<4>(&format!("JOINTS_{set}"))? else { break };
        let Some(weights) = attributes.read::<4>(&format!("WEIGHTS_{set}"))? else {
            bail!("JOINTS_{set} has no WEIGHTS_{set}");
        };
        check_count("a joint attribute", numbers.len(), positions.len())?;
        check_count("a weight attribute", weights.len(), positions.len())?;
        for (vertex, (sum, total)) in sums.iter_mut().enumerate() {
            let influences = numbers[vertex].into_iter().zip(weights[vertex]);
            for (joint, weight) in influences.filter(|&(_, weight)| weight != 0.0) {
                let matrix = find(joints, joint as usize, "joint")?;
                *sum += moved(matrix, positions[vertex]) * f64::from(weight);
                *total += f64::from(weight);
            }
        }
    }
    let first_joint = joints.first().ok_or_else(|| fault!("the skin has no joints"))?;
    for ((sum, total), &position) in sums.iter_mut().zip(positions) {
        // Rounded weights do not add up to 1, which matters far from the origin.
        *sum = flip * if *total == 0.0 { moved(first_joint, position) } else { *sum / *total };
    }
    Narrowed::whole(sums, |&(position, _)| position)
}

fn moved(matrix: &DMat4, position: [f32; 3]) -> DVec3 {
    (*matrix * Vec3::from(position).as_dvec3().extend(1.0)).truncate()
}
