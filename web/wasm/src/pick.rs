//! Picks. Each answers with its hits end to end.

use pick3d::{Hit, Query, Ray, Side};
use wasm_bindgen::prelude::*;

use crate::filter::Filter;
use crate::geometry::KINDS;
use crate::numbers::{ABSENT, encode, groups};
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
        wanted: u32,
    ) -> Result<Vec<f64>> {
        self.answer(view::read(view)?.at([x, y]).with_radius(radius), filter, wanted)
    }

    #[wasm_bindgen(js_name = pickAlong)]
    pub fn pick_along(
        &self,
        ray: &[f64],
        is_cone: bool,
        radius: f64,
        filter: &Filter,
        wanted: u32,
    ) -> Result<Vec<f64>> {
        let ray = ray::read(ray)?;
        let query = if is_cone { Query::cone(ray, radius) } else { Query::along(ray) };
        self.answer(query.with_radius(radius), filter, wanted)
    }

    /// From an origin and a direction each. Each hit follows the number of its ray.
    #[wasm_bindgen(js_name = pickRays)]
    pub fn pick_rays(&self, rays: &[f64], filter: &Filter) -> Result<Vec<f64>> {
        let ray = |&[x, y, z, a, b, c]: &[f64; 6]| Ray::new([x, y, z], [a, b, c]);
        let rays =
            groups("rays", rays)?.iter().map(ray).collect::<std::result::Result<Vec<_>, _>>()?;
        let hits = filter.lend(&self.handles, |filter| self.core.pick_rays(&rays, &filter))?;
        let record =
            |(ray, hit): (u32, Option<Hit>)| Some([vec![ray.into()], write(&[hit?])].concat());
        Ok((0..).zip(hits).filter_map(record).flatten().collect())
    }
}

impl Scene {
    /// `wanted` is 0 for the best hit, 1 for all, 2 for each object's, and 3 for one number if there is any.
    fn answer(&self, query: Query, filter: &Filter, wanted: u32) -> Result<Vec<f64>> {
        filter.lend(&self.handles, |filter| {
            let query = &query.with_filter(filter);
            match wanted {
                0 => write(self.core.pick(query).as_slice()),
                1 => write(&self.core.pick_all(query)),
                2 => write(&self.core.pick_per_object(query)),
                _ => vec![1.0; self.core.hits_any(query).into()],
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
        numbers.push(hit.feature.map_or(ABSENT, f64::from));
    }
    numbers
}
