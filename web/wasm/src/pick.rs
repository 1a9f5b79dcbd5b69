//! Picks. Each answers with its hits end to end.

use pick3d::{Hit, Query, Side};
use wasm_bindgen::prelude::*;

use crate::filter::Filter;
use crate::geometry::KINDS;
use crate::numbers::{ABSENT, encode};
use crate::scene::Scene;
use crate::{Result, ray, view};

const SIDES: [Side; 2] = [Side::Front, Side::Back];

#[wasm_bindgen]
impl Scene {
    #[wasm_bindgen(js_name = pickAt)]
    pub fn pick_at(
        &self,
        view: &[f64],
        x: f64,
        y: f64,
        radius: f64,
        filter: &Filter,
        all: bool,
    ) -> Result<Vec<f64>> {
        self.answer(view::read(view)?.at([x, y]).with_radius(radius), filter, all)
    }

    #[wasm_bindgen(js_name = pickAlong)]
    pub fn pick_along(
        &self,
        ray: &[f64],
        is_cone: bool,
        radius: f64,
        filter: &Filter,
        all: bool,
    ) -> Result<Vec<f64>> {
        let ray = ray::read(ray)?;
        let query = if is_cone { Query::cone(ray, radius) } else { Query::along(ray) };
        self.answer(query.with_radius(radius), filter, all)
    }
}

impl Scene {
    fn answer(&self, query: Query, filter: &Filter, all: bool) -> Result<Vec<f64>> {
        filter.lend(|filter| {
            let query = query.with_filter(filter);
            if all {
                write(&self.core.pick_all(&query))
            } else {
                write(self.core.pick(&query).as_slice())
            }
        })
    }
}

pub fn write(hits: &[Hit]) -> Vec<f64> {
    let mut numbers = Vec::new();
    for hit in hits {
        numbers.extend_from_slice(&[
            hit.object.index().into(),
            encode(&KINDS, hit.kind),
            hit.distance,
            hit.pixel_distance,
            hit.primitive.map_or(ABSENT, f64::from),
            hit.side.map_or(ABSENT, |side| encode(&SIDES, side)),
        ]);
        numbers.extend_from_slice(&hit.position);
        numbers.extend_from_slice(&hit.normal.unwrap_or([ABSENT; 3]));
        numbers.extend_from_slice(&hit.barycentric.unwrap_or([ABSENT; 3]));
        numbers.extend_from_slice(&hit.uv.unwrap_or([ABSENT; 2]));
    }
    numbers
}
