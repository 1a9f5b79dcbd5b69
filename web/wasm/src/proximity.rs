//! The nearest point, and what a sphere or a box takes.

use pick3d::{NearestQuery, OverlapQuery};
use wasm_bindgen::prelude::*;

use crate::filter::Filter;
use crate::numbers::{decode, exactly};
use crate::scene::Scene;
use crate::{Result, pick, select};

#[wasm_bindgen]
impl Scene {
    pub fn nearest(&self, point: &[f64], within: f64, filter: &Filter) -> Result<Vec<f64>> {
        let query = NearestQuery::new(exactly::<3>("a position", point)?)?.within(within)?;
        filter.lend(&self.handles, |filter| {
            pick::write(self.core.nearest(&query.with_filter(filter)).as_slice())
        })
    }

    /// From a centre and a radius, or two corners and a transform. The levels are those of `select`.
    pub fn overlap(
        &self,
        solid: &[f64],
        enclosed: bool,
        level: u32,
        filter: &Filter,
    ) -> Result<Vec<u32>> {
        use pick3d::Scene as Core;
        let levels = [
            Core::overlap,
            Core::overlap_primitives,
            Core::overlap_vertices,
            Core::overlap_features,
        ];
        let query = match *solid {
            [x, y, z, radius] => OverlapQuery::sphere([x, y, z], radius)?,
            _ => {
                let [a, b, c, x, y, z, transform @ ..] = exactly::<22>("a box", solid)?;
                OverlapQuery::obb([a, b, c], [x, y, z], transform)?
            }
        };
        let (query, overlap) =
            (if enclosed { query.enclosed() } else { query }, decode(&levels, level)?);
        filter.lend(&self.handles, |filter| {
            select::write(&overlap(&self.core, &query.with_filter(filter)))
        })
    }
}
