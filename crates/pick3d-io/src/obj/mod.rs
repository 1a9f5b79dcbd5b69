//! Wavefront OBJ.
//!
//! Read here because tobj fans concave faces, fills polylines and drops points, none of which can
//! be undone from its output.

mod document;
mod parser;

use std::collections::HashMap;

use glam::DVec3;
use pick3d::Geometry;

use self::document::{Document, Element, NONE, Part};
use crate::error::Result;
use crate::model::{Builder, Details};
use crate::polygon::Faces;
use crate::precision::{Narrowed, origin_of, placed};
use crate::source::Source;

pub(crate) fn read(source: &Source, builder: &mut Builder) -> Result<()> {
    let Document { vertices, uvs, parts } = parser::parse(source, builder)?;
    if parts.is_empty() {
        return add_point_cloud(vertices, builder);
    }
    let mut pool = Pool {
        origin: origin_of(&vertices, |vertex| *vertex),
        renumbered: vec![NONE; vertices.len()],
        vertices,
        uvs,
    };
    parts.into_iter().try_for_each(|part| pool.add(part, builder))
}

/// Scanners write a cloud as bare vertices.
fn add_point_cloud(vertices: Vec<DVec3>, builder: &mut Builder) -> Result<()> {
    if vertices.is_empty() {
        return Ok(());
    }
    builder
        .warn("there are no faces, lines or points, so the vertices were loaded as a point cloud");
    let Narrowed { origin, positions } = Narrowed::whole(vertices, |vertex| *vertex)?;
    builder.add(placed(Geometry::points(positions)?, origin), Details::default())
}

/// The file's vertices, from which each part takes those that it uses.
struct Pool {
    vertices: Vec<DVec3>,
    uvs: Vec<[f32; 2]>,
    origin: DVec3,
    /// Each vertex's number in the part at hand. All `NONE` between parts.
    renumbered: Vec<u32>,
}

impl Pool {
    fn add(&mut self, mut part: Part, builder: &mut Builder) -> Result<()> {
        if part.uvs.iter().any(|&uv| uv != NONE && uv as usize >= self.uvs.len()) {
            builder.warn("some faces name a missing texture coordinate; their objects have no UVs");
            part.uvs.clear();
        }
        let used = match part.element {
            Element::Point => part.polygons.corners.iter().map(|&vertex| (vertex, NONE)).collect(),
            _ => self.renumber(&mut part),
        };
        let points = used.iter().map(|&(vertex, _)| self.vertices[vertex as usize]).collect();
        let Narrowed { origin, positions } = Narrowed::part(points, self.origin)?;
        let (mut geometry, faces) = match part.element {
            Element::Face => {
                let (indices, faces) = part.polygons.triangulate(&positions)?;
                (Geometry::triangles(positions, indices)?, faces)
            }
            Element::Line => (Geometry::segments(positions, part.polygons.corners)?, Faces::None),
            Element::Point => (Geometry::points(positions)?, Faces::None),
        };
        if !part.uvs.is_empty() {
            let uv_of =
                |&(_, uv): &(u32, u32)| self.uvs.get(uv as usize).copied().unwrap_or_default();
            geometry = geometry.with_uvs(used.iter().map(uv_of).collect::<Vec<_>>())?;
        }
        builder.add(
            placed(geometry, origin),
            Details { node: None, name: part.name, parent: part.parent, faces, color: None },
        )
    }

    /// Makes the part's corners count its own (vertex, UV) pairs, which it returns.
    fn renumber(&mut self, part: &mut Part) -> Vec<(u32, u32)> {
        let mut used = Vec::new();
        // Only a vertex on a texture seam has more than one UV, and needs the slower map.
        let mut seams = HashMap::new();
        for (n, corner) in part.polygons.corners.iter_mut().enumerate() {
            let pair = (*corner, part.uvs.get(n).copied().unwrap_or(NONE));
            let mut number = &mut self.renumbered[*corner as usize];
            if *number != NONE && !part.uvs.is_empty() && used[*number as usize] != pair {
                number = seams.entry(pair).or_insert(NONE);
            }
            if *number == NONE {
                *number = used.len() as u32;
                used.push(pair);
            }
            *corner = *number;
        }
        for &(vertex, _) in &used {
            self.renumbered[vertex as usize] = NONE;
        }
        used
    }
}
