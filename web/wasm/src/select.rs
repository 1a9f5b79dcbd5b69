//! Areas and snapping.

use pick3d::{Area, SnapKind, View};
use wasm_bindgen::prelude::*;

use crate::filter::Filter;
use crate::numbers::{ABSENT, decode, encode, exactly, groups};
use crate::scene::Scene;
use crate::{Result, view};

const SNAP_KINDS: [SnapKind; 4] =
    [SnapKind::Vertex, SnapKind::Midpoint, SnapKind::Edge, SnapKind::Face];

#[wasm_bindgen]
impl Scene {
    /// Selects objects, primitives or vertices. Each object's index and count come before its parts.
    ///
    /// `switches` has a bit each for enclosed, visible and by tag.
    pub fn select(
        &self,
        view: &[f64],
        area: &[f64],
        switches: u32,
        level: u32,
        filter: &Filter,
    ) -> Result<Vec<u32>> {
        let levels = [
            pick3d::Scene::select,
            pick3d::Scene::select_primitives,
            pick3d::Scene::select_vertices,
        ];
        let (view, select) = (view::read(view)?, decode(&levels, level)?);
        let mut area = read_area(&view, area)?;
        for (bit, switch) in [Area::enclosed, Area::visible, Area::by_tag].iter().enumerate() {
            if switches >> bit & 1 == 1 {
                area = switch(area);
            }
        }
        let selection = filter.lend(|filter| select(&self.core, &area.with_filter(filter)))?;
        let mut numbers = Vec::new();
        for object in selection.objects() {
            let count = selection.part_count(object);
            numbers.reserve(2 + count);
            numbers.extend([object.index(), count as u32]);
            selection.parts(object).for_each(|part| numbers.push(part));
        }
        Ok(numbers)
    }

    /// `settings` is the pixel, the radius and the crease angle.
    pub fn snap(
        &self,
        view: &[f64],
        settings: &[f64],
        kinds: &[u32],
        filter: &Filter,
    ) -> Result<Vec<f64>> {
        let (view, [x, y, radius, crease_angle]) =
            (view::read(view)?, exactly("a snap", settings)?);
        let kinds: Result<Vec<_>> = kinds.iter().map(|&code| decode(&SNAP_KINDS, code)).collect();
        let query = view.snap_at([x, y]).with_radius(radius).with_crease_angle(crease_angle);
        let query = query.with_kinds(&kinds?);
        let snap = filter.lend(|filter| self.core.snap(&query.with_filter(filter)))?;
        Ok(snap.map_or(Vec::new(), |snap| {
            let [x, y, z] = snap.position;
            let (object, kind) = (snap.object.index().into(), encode(&SNAP_KINDS, snap.kind));
            let primitive = snap.primitive.map_or(ABSENT, f64::from);
            vec![object, kind, snap.distance, snap.pixel_distance, primitive, x, y, z]
        }))
    }
}

/// From 0 for a rectangle, 1 for a circle or 2 for a lasso, and then its numbers.
pub fn read_area<'a>(view: &'a View, numbers: &[f64]) -> Result<Area<'a>> {
    Ok(match *numbers {
        [0.0, x0, y0, x1, y1] => view.rectangle([x0, y0], [x1, y1])?,
        [1.0, x, y, radius] => view.circle([x, y], radius)?,
        [2.0, ref outline @ ..] => view.lasso(groups("a lasso's points", outline)?)?,
        _ => return Err(JsError::new("there is no such area")),
    })
}
