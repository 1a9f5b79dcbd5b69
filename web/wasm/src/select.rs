//! Areas.

use pick3d::{Area, Edges, Selection, View};
use wasm_bindgen::prelude::*;

use crate::filter::Filter;
use crate::numbers::groups;
use crate::scene::Scene;
use crate::{Result, view};

#[wasm_bindgen]
extern "C" {
    /// It copies a selection out of this memory, to wherever the host wants it.
    #[wasm_bindgen(typescript_type = "{ take(numbers: Uint32Array): void }")]
    pub type Sink;

    #[wasm_bindgen(method, structural)]
    fn take(this: &Sink, numbers: &[u32]);
}

#[wasm_bindgen]
impl Scene {
    /// Selects objects, primitives, vertices, features, edges or curves, by `level`.
    ///
    /// `switches` has a bit each for enclosed, visible and by tag. With no angle, every side is an edge.
    #[expect(clippy::too_many_arguments, reason = "they cross as plain values")]
    pub fn select(
        &self,
        view: &[f64],
        area: &[f64],
        switches: u32,
        level: u32,
        angle: Option<f64>,
        filter: &Filter,
        sink: &Sink,
    ) -> Result<()> {
        let view = view::read(view)?;
        let mut area = read_area(&view, area)?;
        for (bit, switch) in [Area::enclosed, Area::visible, Area::by_tag].iter().enumerate() {
            if switches >> bit & 1 == 1 {
                area = switch(area);
            }
        }
        filter.lend(&self.handles, |filter| {
            let (scene, area) = (&self.core, &area.with_filter(filter));
            let selection = match (level, angle) {
                (0, _) => scene.select(area),
                (1, _) => scene.select_primitives(area),
                (2, _) => scene.select_vertices(area),
                (3, _) => scene.select_features(area),
                (5, Some(angle)) => scene.select_curves(area, angle),
                _ => scene.select_edges(area, angle.map_or(Edges::All, Edges::Creases)),
            };
            sink.take(&write(&selection));
        })
    }
}

/// Each object's index and count come before its parts.
pub fn write(selection: &Selection) -> Vec<u32> {
    let mut numbers = Vec::new();
    for object in selection.objects() {
        numbers.extend([object.index(), 0]);
        let start = numbers.len();
        selection.append_parts(object, &mut numbers);
        numbers[start - 1] = (numbers.len() - start) as u32;
    }
    numbers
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
