//! The cameras that nodes place.

use std::f64::consts::PI;

use glam::DMat4;

use super::schema::{self, Orthographic, Perspective, Root, find};
use crate::camera::{Camera, Projection};
use crate::error::{Locate, Result};
use crate::model::{Builder, name_from};

pub(super) fn add_all(root: &Root, world_from_node: &[DMat4], builder: &mut Builder) -> Result<()> {
    let mut placements: Vec<_> =
        root.nodes.iter().zip(0..).filter_map(|(node, n)| Some((node.camera?, n))).collect();
    placements.sort_unstable();
    let names: Vec<_> =
        root.cameras.iter().map(|camera| name_from(camera.name.as_bytes())).collect();
    for (index, node) in placements {
        let stored = find(&root.cameras, index, "camera").at(format_args!("node {node}"))?;
        let name = names[index].clone().or_else(|| name_from(root.nodes[node].name.as_bytes()));
        match projection(stored).zip(view_from_world(world_from_node[node])) {
            Some((projection, view_from_world)) => {
                builder.add_camera(Camera { name, view_from_world, projection })
            }
            None => builder.warn(format!(
                "camera {index} has no usable projection or transform, and was left out"
            )),
        }
    }
    Ok(())
}

fn projection(camera: &schema::Camera) -> Option<Projection> {
    if let Some(Perspective { yfov, znear, zfar }) = camera.perspective {
        let is_usable =
            yfov > 0.0 && yfov < PI && znear > 0.0 && zfar.is_none_or(|far| far > znear);
        return is_usable.then_some(Projection::Perspective {
            vertical_fov: yfov,
            near: znear,
            far: zfar,
        });
    }
    let &Orthographic { ymag, znear, zfar } = camera.orthographic.as_ref()?;
    (ymag != 0.0 && zfar > znear).then_some(Projection::Orthographic {
        half_height: ymag,
        near: znear,
        far: zfar,
    })
}

/// glTF has a camera ignore the scale of its node.
fn view_from_world(world_from_node: DMat4) -> Option<DMat4> {
    let back = world_from_node.z_axis.truncate().try_normalize()?;
    let right = world_from_node.y_axis.truncate().cross(back).try_normalize()?;
    let [right, up, back] = [right, back.cross(right), back].map(|axis| axis.extend(0.0));
    let rotation = DMat4::from_cols(right, up, back, DMat4::IDENTITY.w_axis).transpose();
    Some(rotation * DMat4::from_translation(-world_from_node.w_axis.truncate()))
        .filter(DMat4::is_finite)
}
