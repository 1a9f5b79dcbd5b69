//! Areas on screen and volumes in the world.

use glam::DMat4;
use pick3d::{Filter, OverlapQuery, View};
use pyo3::prelude::*;

use crate::arrays::{self, Any};
use crate::values::OrRaise;

pub enum Outline {
    Rectangle([[f64; 2]; 2]),
    Circle([f64; 2], f64),
    Lasso(Vec<[f64; 2]>),
}

#[pyclass(frozen, module = "pick3d")]
pub struct Area(View, Outline);

impl Area {
    pub fn new(view: &View, outline: Outline) -> PyResult<Self> {
        let area = Self(view.clone(), outline);
        area.core(false, false, Filter::new())?;
        Ok(area)
    }

    pub fn core<'a>(
        &'a self,
        enclosed: bool,
        visible: bool,
        filter: Filter<'a>,
    ) -> PyResult<pick3d::Area<'a>> {
        let area = match self.1 {
            Outline::Rectangle([from, to]) => self.0.rectangle(from, to),
            Outline::Circle(centre, radius) => self.0.circle(centre, radius),
            Outline::Lasso(ref points) => self.0.lasso(points),
        };
        let area = area.or_raise()?.with_filter(filter);
        let area = if enclosed { area.enclosed() } else { area };
        Ok(if visible { area.visible() } else { area })
    }
}

enum Shape {
    Sphere([f64; 3], f64),
    Box([[f64; 3]; 2], DMat4),
}

#[pyclass(frozen, module = "pick3d")]
pub struct Volume(Shape);

#[pymethods]
impl Volume {
    #[staticmethod]
    fn sphere(centre: &Any, radius: f64) -> PyResult<Self> {
        Self(Shape::Sphere(arrays::vector(centre, "centre")?, radius)).checked()
    }

    #[staticmethod]
    #[pyo3(name = "box", signature = (corner, opposite, transform=None))]
    fn cuboid(corner: &Any, opposite: &Any, transform: Option<&Any>) -> PyResult<Self> {
        let corners = [arrays::vector(corner, "corner")?, arrays::vector(opposite, "opposite")?];
        let transform =
            transform.map_or(Ok(DMat4::IDENTITY), |it| arrays::matrix(it, "transform"))?;
        Self(Shape::Box(corners, transform)).checked()
    }
}

impl Volume {
    fn checked(self) -> PyResult<Self> {
        self.core(false, Filter::new()).map(|_| self)
    }

    pub fn core<'a>(&self, enclosed: bool, filter: Filter<'a>) -> PyResult<OverlapQuery<'a>> {
        let query = match self.0 {
            Shape::Sphere(centre, radius) => OverlapQuery::sphere(centre, radius),
            Shape::Box([from, to], transform) => {
                OverlapQuery::obb(from, to, transform.to_cols_array())
            }
        };
        let query = query.or_raise()?.with_filter(filter);
        Ok(if enclosed { query.enclosed() } else { query })
    }
}
