//! Snapping.

use pick3d::Edges;
use pick3d::SnapKind::{self, *};
use wasm_bindgen::prelude::*;

use crate::filter::Filter;
use crate::numbers::{ABSENT, decode, encode, exactly};
use crate::scene::Scene;
use crate::{Result, curves, view};

const KINDS: [SnapKind; 7] = [Vertex, Intersection, Midpoint, Centre, Perpendicular, Edge, Face];

#[wasm_bindgen]
impl Scene {
    /// `settings` is the pixel, the radius, the crease angle, a switch each for curves and for all
    /// edges, and where perpendiculars are dropped from.
    pub fn snap(
        &self,
        view: &[f64],
        settings: &[f64],
        kinds: &[u32],
        filter: &Filter,
    ) -> Result<Vec<f64>> {
        let [x, y, radius, angle, to_curves, to_all, from @ ..] = exactly::<9>("a snap", settings)?;
        let kinds = kinds.iter().map(|&code| decode(&KINDS, code)).collect::<Result<Vec<_>>>()?;
        let (view, edges) =
            (view::read(view)?, if to_all == 1.0 { Edges::All } else { Edges::Creases(angle) });
        let query = view.snap_at([x, y]).with_radius(radius).with_edges(edges).with_kinds(&kinds);
        let query = query.with_curves(to_curves == 1.0).with_from(from);
        filter.lend(&self.handles, |filter| {
            let Some(snap) = self.core.snap(&query.with_filter(filter)) else {
                return Ok(Vec::new());
            };
            let mut numbers = vec![
                snap.object.index().into(),
                encode(&KINDS, snap.kind),
                snap.distance,
                snap.pixel_distance,
            ];
            numbers.extend(
                [snap.primitive, snap.feature, snap.vertex, snap.edge]
                    .map(|it| it.map_or(ABSENT, f64::from)),
            );
            numbers.extend(snap.position);
            if let Some(curve) = snap.curve {
                curves::write(
                    &mut numbers,
                    &curve,
                    &self.core.curves(snap.object, angle, &filter)?,
                );
            }
            Ok(numbers)
        })?
    }
}
