//! glTF's seven primitive modes to triangles, segments and points.

use std::sync::Arc;

use pick3d::{Geometry, Indices};

use super::schema::find;
use crate::error::{Result, bail};
use crate::limits::Budget;
use crate::polygon;

const POINTS: u32 = 0;
const LINES: u32 = 1;
const LINE_LOOP: u32 = 2;
const LINE_STRIP: u32 = 3;
pub(super) const TRIANGLES: u32 = 4;
const TRIANGLE_STRIP: u32 = 5;
const TRIANGLE_FAN: u32 = 6;

pub(super) struct Vertices {
    pub positions: Arc<[[f32; 3]]>,
    pub uvs: Option<Arc<[[f32; 2]]>>,
    pub features: Option<Vec<u32>>,
    pub indices: Option<Arc<[u32]>>,
}

impl Vertices {
    /// Drops the vertices that make no whole primitive, as a GPU does. Returns whether there were any.
    pub fn drop_leftovers(&mut self, mode: u32) -> bool {
        let count = self.indices.as_ref().map_or(self.positions.len(), |indices| indices.len());
        let whole = match mode {
            LINES => count - count % 2,
            TRIANGLES => count - count % 3,
            _ => count,
        };
        if whole < count {
            let listed = self.indices.as_ref().map(|indices| indices[..whole].into());
            self.indices = listed.or_else(|| Some((0..whole as u32).collect()));
        }
        whole < count
    }
}

pub(super) fn geometry(mode: u32, vertices: Vertices, budget: &Budget) -> Result<Geometry> {
    let Vertices { positions, uvs, features, indices } = vertices;
    let count = indices.as_ref().map_or(positions.len(), |indices| indices.len());
    let listed = || indices.clone().map_or(Indices::SEQUENTIAL, Indices::from);
    let run = || -> Result<Arc<[u32]>> {
        budget.spend(count, size_of::<[u32; 3]>())?;
        Ok(indices.clone().unwrap_or_else(|| (0..count as u32).collect()))
    };
    let geometry = match mode {
        POINTS => return points(positions, features, indices, budget),
        LINES => Geometry::segments(positions, listed())?,
        TRIANGLES => Geometry::triangles(positions, listed())?,
        LINE_STRIP | LINE_LOOP => {
            let run = run()?;
            let closing = (mode == LINE_LOOP && count > 1).then(|| [run[count - 1], run[0]]);
            let segments: Vec<_> =
                run.windows(2).map(|pair| [pair[0], pair[1]]).chain(closing).collect();
            Geometry::segments(positions, segments)?
        }
        TRIANGLE_STRIP => {
            Geometry::triangles(positions, polygon::strip(&run()?).collect::<Vec<_>>())?
        }
        TRIANGLE_FAN => {
            let run = run()?;
            let triangles: Vec<_> =
                run.windows(2).skip(1).map(|edge| [edge[0], edge[1], run[0]]).collect();
            Geometry::triangles(positions, triangles)?
        }
        _ => bail!("unknown mode {mode}"),
    };
    let geometry = match features {
        Some(features) => geometry.with_vertex_features(&features)?,
        None => geometry,
    };
    Ok(match uvs {
        Some(uvs) => geometry.with_uvs(uvs.to_vec())?,
        None => geometry,
    })
}

fn points(
    mut positions: Arc<[[f32; 3]]>,
    mut features: Option<Vec<u32>>,
    indices: Option<Arc<[u32]>>,
    budget: &Budget,
) -> Result<Geometry> {
    fn chosen<T: Copy>(all: &[T], indices: &[u32]) -> Result<Vec<T>> {
        indices.iter().map(|&vertex| find(all, vertex as usize, "vertex").copied()).collect()
    }
    if let Some(indices) = indices {
        budget.spend(indices.len(), size_of::<[f32; 4]>())?;
        positions = chosen(&positions, &indices)?.into();
        features = features.map(|all| chosen(&all, &indices)).transpose()?;
    }
    let geometry = Geometry::points(positions)?;
    Ok(match features {
        Some(features) => geometry.with_features(features)?,
        None => geometry,
    })
}
