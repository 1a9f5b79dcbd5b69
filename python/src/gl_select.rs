//! `GL_SELECT`.

use pick3d::{Cull, GlMode};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{self, Any};
use crate::values::{OrRaise, choice};

#[pyclass(module = "pick3d")]
pub struct GlSelect(pick3d::GlSelect);

/// Two, three or four numbers each, as `glVertex` takes.
fn homogeneous(vertices: &Any) -> PyResult<Vec<[f64; 4]>> {
    const NAME: &str = "vertices";
    let shape: Vec<usize> =
        vertices.py().import("numpy")?.call_method1("shape", (vertices,))?.extract()?;
    Ok(match shape.last() {
        Some(2) => {
            arrays::rows(vertices, NAME)?.rows.into_iter().map(|[x, y]| [x, y, 0.0, 1.0]).collect()
        }
        Some(4) => arrays::rows(vertices, NAME)?.rows,
        _ => {
            arrays::rows(vertices, NAME)?.rows.into_iter().map(|[x, y, z]| [x, y, z, 1.0]).collect()
        }
    })
}

#[pymethods]
impl GlSelect {
    #[new]
    fn new() -> Self {
        Self(pick3d::GlSelect::new(usize::MAX))
    }

    fn set_pick_region(
        &mut self,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
        viewport: &Any,
    ) -> PyResult<()> {
        self.0
            .set_pick_region([x, y], [width, height], arrays::vector(viewport, "viewport")?)
            .or_raise()
    }

    fn set_projection(&mut self, matrix: &Any) -> PyResult<()> {
        self.0.set_projection(arrays::matrix(matrix, "the matrix")?.to_cols_array()).or_raise()
    }

    fn set_model_view(&mut self, matrix: &Any) -> PyResult<()> {
        self.0.set_model_view(arrays::matrix(matrix, "the matrix")?.to_cols_array()).or_raise()
    }

    fn set_depth_range(&mut self, near: f64, far: f64) -> PyResult<()> {
        self.0.set_depth_range(near, far).or_raise()
    }

    fn set_cull(&mut self, cull: &str) -> PyResult<()> {
        let sides = [
            ("none", Some(Cull::None)),
            ("back", Some(Cull::Back)),
            ("front", Some(Cull::Front)),
            ("both", None),
        ];
        match choice("cull", &sides, cull)? {
            Some(cull) => self.0.set_cull(cull),
            None => self.0.set_cull_front_and_back(),
        }
        Ok(())
    }

    fn set_clip_plane(&mut self, index: usize, plane: Option<&Any>) -> PyResult<()> {
        self.0
            .set_clip_plane(index, plane.map(|it| arrays::vector(it, "plane")).transpose()?)
            .or_raise()
    }

    fn init_names(&mut self) {
        self.0.init_names();
    }

    fn push_name(&mut self, name: u32) {
        self.0.push_name(name);
    }

    fn load_name(&mut self, name: u32) -> PyResult<()> {
        self.0.load_name(name).or_raise()
    }

    fn pop_name(&mut self) -> PyResult<()> {
        self.0.pop_name().or_raise()
    }

    fn draw(&mut self, mode: usize, vertices: &Any) -> PyResult<()> {
        let unknown = || PyValueError::new_err(format!("{mode} is no mode of glBegin"));
        self.0
            .draw_homogeneous(*GlMode::ALL.get(mode).ok_or_else(unknown)?, homogeneous(vertices)?);
        Ok(())
    }

    fn finish<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Any<'py>>> {
        let class = py.import("pick3d.answers")?.getattr("GlRecord")?;
        let depth = |word| f64::from(word) / f64::from(u32::MAX);
        let records = std::mem::replace(self, Self::new()).0.finish();
        records
            .iter()
            .map(|it| class.call1((depth(it.min_depth), depth(it.max_depth), it.names)))
            .collect()
    }
}
