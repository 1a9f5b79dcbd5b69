//! Curves and sections. A list of points follows its length.

use pick3d::{Curve, Curves};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::filter::Filter;
use crate::numbers::{ABSENT, exactly};
use crate::scene::Scene;

#[wasm_bindgen]
impl Scene {
    pub fn curves(&self, index: u32, angle: f64, filter: &Filter) -> Result<Vec<f64>> {
        let (id, mut numbers) = (self.handle(index)?, Vec::new());
        let curves =
            filter.lend(&self.handles, |filter| self.core.curves(id, angle, &filter))??;
        curves.iter().for_each(|curve| write(&mut numbers, &curve, &curves));
        Ok(numbers)
    }

    pub fn section(&self, plane: &[f64], filter: &Filter) -> Result<Vec<f64>> {
        let (plane, mut numbers) = (exactly("a plane", plane)?, Vec::new());
        for outline in filter.lend(&self.handles, |filter| self.core.section(plane, &filter))?? {
            numbers.extend([outline.object.index().into(), outline.closed.into(), outline.length]);
            write_list(&mut numbers, outline.points.as_flattened());
            write_list(&mut numbers, &outline.primitives);
        }
        Ok(numbers)
    }
}

pub fn write(numbers: &mut Vec<f64>, curve: &Curve, all: &Curves) {
    numbers.extend([curve.number.into(), curve.closed.into(), curve.length]);
    numbers.extend(curve.ends.as_flattened());
    let (radius, vectors) =
        curve.circle.map_or((ABSENT, [[ABSENT; 3]; 2]), |it| (it.radius, [it.centre, it.axis]));
    numbers.push(radius);
    numbers.extend(vectors.as_flattened());
    write_list(numbers, all.points(curve.number).as_flattened());
}

fn write_list<T: Copy + Into<f64>>(numbers: &mut Vec<f64>, list: &[T]) {
    numbers.push(list.len() as f64);
    numbers.extend(list.iter().map(|&it| it.into()));
}
