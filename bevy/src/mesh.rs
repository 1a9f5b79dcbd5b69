//! From a Bevy mesh to a geometry.

use std::error::Error;

use bevy_math::Vec3;
use bevy_mesh::{Indices, Mesh, PrimitiveTopology, VertexAttributeValues as Values};
use pick3d::Geometry;

pub(crate) type Fault = Box<dyn Error>;

pub(crate) fn positions_of(mesh: &Mesh) -> Result<Vec<[f32; 3]>, Fault> {
    match (mesh.try_attribute(Mesh::ATTRIBUTE_POSITION)?, mesh.final_aabb) {
        (Values::Float32x3(positions), _) => Ok(positions.clone()),
        // Compressed positions run from -1 to 1 across the mesh's box.
        (Values::Snorm16x4(positions), Some(aabb)) => {
            let (centre, half) =
                (Vec3::from(aabb.max + aabb.min) / 2.0, Vec3::from(aabb.max - aabb.min) / 2.0);
            let unit = |&[x, y, z, _]: &[i16; 4]| {
                Vec3::from([x, y, z].map(f32::from)) / f32::from(i16::MAX)
            };
            Ok(positions.iter().map(|it| (centre + unit(it) * half).into()).collect())
        }
        _ => Err("its positions are neither three floats nor compressed by Bevy".into()),
    }
}

pub(crate) fn geometry_of(mesh: &Mesh) -> Result<Geometry, Fault> {
    let (positions, topology) = (positions_of(mesh)?, mesh.primitive_topology());
    let (mut order, restart): (Vec<u32>, _) = match mesh.try_indices_option()? {
        Some(Indices::U16(all)) => (all.iter().map(|&it| it.into()).collect(), u16::MAX.into()),
        Some(Indices::U32(all)) => (all.clone(), u32::MAX),
        None => ((0..positions.len() as u32).collect(), u32::MAX),
    };
    let strips = || order.split(|&index| index == restart);
    let geometry = match topology {
        // A GPU ignores what completes no primitive.
        PrimitiveTopology::TriangleList => {
            order.truncate(order.len() / 3 * 3);
            Geometry::triangles(positions, order)
        }
        PrimitiveTopology::LineList => {
            order.truncate(order.len() / 2 * 2);
            Geometry::segments(positions, order)
        }
        PrimitiveTopology::TriangleStrip => {
            let wind = |(at, &[a, b, c]): (usize, &[u32; 3])| {
                if at % 2 == 0 { [a, b, c] } else { [b, a, c] }
            };
            let each = strips().flat_map(|strip| strip.array_windows().enumerate().map(wind));
            Geometry::triangles(positions, each.collect::<Vec<_>>())
        }
        PrimitiveTopology::LineStrip => {
            let each = strips().flat_map(|strip| strip.array_windows::<2>().copied());
            Geometry::segments(positions, each.collect::<Vec<_>>())
        }
        // A point keeps its vertex's number. One that no index names is not drawn.
        PrimitiveTopology::PointList => {
            let mut drawn = vec![[f32::NAN; 3]; positions.len()];
            for index in order.into_iter().map(|index| index as usize) {
                *drawn.get_mut(index).ok_or("an index is out of range")? = positions[index];
            }
            Geometry::points(drawn)
        }
    }?;
    Ok(match mesh.try_attribute_option(Mesh::ATTRIBUTE_UV_0)? {
        Some(Values::Float32x2(uvs)) if uvs.len() == geometry.vertex_count() => {
            geometry.with_uvs(uvs.clone())?
        }
        _ => geometry,
    })
}
