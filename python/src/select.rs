//! What an area or a volume takes of a scene.

use pick3d::{Curves, Edges};
use pyo3::prelude::*;

use crate::answers;
use crate::arrays::Any;
use crate::filter::Filter;
use crate::scene::Scene;
use crate::shapes::{Area, Volume};

/// Each line is a method of the core's, with its shape, its switches and the form of its answer.
macro_rules! methods {
    ($($name:ident($shape:ident: $Shape:ty, $($switch:ident),*) -> $answer:ident;)*) => {
        #[pymethods]
        impl Scene {$(
            #[pyo3(signature = ($shape, *, $($switch=false,)* filter=None))]
            fn $name<'py>(
                &self,
                py: Python<'py>,
                $shape: &$Shape,
                $($switch: bool,)*
                filter: Option<&Filter>,
            ) -> PyResult<Any<'py>> {
                let (objects, selection) = self.ask(py, filter, |scene, filter| {
                    Ok(scene.$name(&$shape.core($($switch,)* filter)?))
                })?;
                answers::$answer(py, &objects, &selection)
            }
        )*}
    };
}

methods! {
    select_primitives(area: Area, enclosed, visible) -> parts;
    select_vertices(area: Area, enclosed, visible) -> parts;
    select_features(area: Area, enclosed, visible) -> parts;
    overlap(volume: Volume, enclosed) -> objects;
    overlap_primitives(volume: Volume, enclosed) -> parts;
    overlap_vertices(volume: Volume, enclosed) -> parts;
    overlap_features(volume: Volume, enclosed) -> parts;
}

#[pymethods]
impl Scene {
    #[pyo3(signature = (area, *, enclosed=false, visible=false, by_tag=false, filter=None))]
    fn select<'py>(
        &self,
        py: Python<'py>,
        area: &Area,
        enclosed: bool,
        visible: bool,
        by_tag: bool,
        filter: Option<&Filter>,
    ) -> PyResult<Any<'py>> {
        let (objects, selection) = self.ask(py, filter, |scene, filter| {
            let area = area.core(enclosed, visible, filter)?;
            Ok(scene.select(&if by_tag { area.by_tag() } else { area }))
        })?;
        answers::objects(py, &objects, &selection)
    }

    #[pyo3(signature = (area, *, enclosed=false, visible=false, crease_angle=Curves::DEFAULT_ANGLE, all_edges=false, filter=None))]
    fn select_edges<'py>(
        &self,
        py: Python<'py>,
        area: &Area,
        enclosed: bool,
        visible: bool,
        crease_angle: f64,
        all_edges: bool,
        filter: Option<&Filter>,
    ) -> PyResult<Any<'py>> {
        let edges = if all_edges { Edges::All } else { Edges::Creases(crease_angle) };
        let (objects, selection) = self.ask(py, filter, |scene, filter| {
            Ok(scene.select_edges(&area.core(enclosed, visible, filter)?, edges))
        })?;
        answers::parts(py, &objects, &selection)
    }
}
