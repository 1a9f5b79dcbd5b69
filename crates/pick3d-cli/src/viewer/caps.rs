//! The faces that fill a section, from its outlines.

use anyhow::Result;
use glam::{DMat3, DMat4, DVec3, DVec4};
use lyon_tessellation::math::{Point, point};
use lyon_tessellation::path::{Path, Polygon};
use lyon_tessellation::{BuffersBuilder, FillOptions, FillTessellator, FillVertex, VertexBuffers};
use pick3d::{Filter, Geometry, Object, Scene, SectionOutline};

/// The tessellator's tolerances suit pixels, so each face is scaled to about this size.
const WORKING_SIZE: f64 = 4096.0;

/// Caps the objects whose outlines are all closed, and returns their faces under the same tags.
///
/// The faces are whole: drawing clips them by the other planes.
pub fn fill(scene: &mut Scene, planes: &[[f64; 4]]) -> Result<Scene> {
    let mut caps = Scene::new();
    for &plane in planes {
        for outlines in scene.section(plane, &Filter::new())?.chunk_by(|a, b| a.object == b.object)
        {
            if let Some(face) = face(outlines, DVec4::from(plane).truncate().normalize()) {
                caps.insert(face.with_tag(outlines[0].tag))?;
                scene.update(outlines[0].object, |object| object.with_cap(true))?;
            }
        }
    }
    Ok(caps)
}

/// `None` unless the outlines bound a solid.
fn face(outlines: &[SectionOutline], normal: DVec3) -> Option<Object> {
    let longest = outlines.first().filter(|_| outlines.iter().all(|it| it.closed))?;
    let origin = DVec3::from(longest.points[0]);
    let offsets = |outline: &SectionOutline| {
        outline.points.iter().map(|&it| DVec3::from(it) - origin).collect::<Vec<_>>()
    };
    let unit =
        outlines.iter().flat_map(offsets).map(DVec3::length).fold(0.0, f64::max) / WORKING_SIZE;
    let (x, y) = normal.any_orthonormal_pair();
    let mut path = Path::builder();
    for outline in outlines {
        let flat = |it: DVec3| point((it.dot(x) / unit) as f32, (it.dot(y) / unit) as f32);
        let points: Vec<Point> = offsets(outline).into_iter().map(flat).collect();
        path.add_polygon(Polygon { points: &points, closed: true });
    }
    let mut mesh = VertexBuffers::<[f32; 3], u32>::new();
    let corner = |vertex: FillVertex| [vertex.position().x, vertex.position().y, 0.0];
    let (options, mut builder) =
        (FillOptions::non_zero().with_tolerance(0.01), BuffersBuilder::new(&mut mesh, corner));
    FillTessellator::new().tessellate_path(&path.build(), &options, &mut builder).ok()?;
    let placement = DMat4::from_mat3_translation(DMat3::from_cols(x, y, normal) * unit, origin);
    Some(
        Object::new(Geometry::triangles(mesh.vertices, mesh.indices).ok()?)
            .with_transform(placement.to_cols_array()),
    )
}
