//! Areas on screen and volumes in the world, and what they take.

use glam::DMat4;
use pick3d::{Edges, Error, Filter, OverlapQuery, Scene, Selection, View};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{self, Any};
use crate::values::{OrRaise, choice};

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Objects,
    Primitives,
    Vertices,
    Features,
    Edges(Edges),
}

impl Level {
    pub fn named(name: &str, edges: Edges) -> PyResult<Self> {
        let levels = [
            ("objects", Self::Objects),
            ("primitives", Self::Primitives),
            ("vertices", Self::Vertices),
            ("features", Self::Features),
            ("edges", Self::Edges(edges)),
        ];
        choice("level", &levels, name)
    }
}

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
        area.core().or_raise()?;
        Ok(area)
    }

    fn core(&self) -> Result<pick3d::Area<'_>, Error> {
        match self.1 {
            Outline::Rectangle([from, to]) => self.0.rectangle(from, to),
            Outline::Circle(centre, radius) => self.0.circle(centre, radius),
            Outline::Lasso(ref points) => self.0.lasso(points),
        }
    }

    pub fn select(
        &self,
        scene: &Scene,
        filter: Filter,
        level: Level,
        [enclosed, visible, by_tag]: [bool; 3],
    ) -> PyResult<Selection> {
        let area = self.core().or_raise()?.with_filter(filter);
        let area = if enclosed { area.enclosed() } else { area };
        let area = if visible { area.visible() } else { area };
        let area = &if by_tag { area.by_tag() } else { area };
        Ok(match level {
            Level::Objects => scene.select(area),
            Level::Primitives => scene.select_primitives(area),
            Level::Vertices => scene.select_vertices(area),
            Level::Features => scene.select_features(area),
            Level::Edges(edges) => scene.select_edges(area, edges),
        })
    }
}

enum Solid {
    Sphere([f64; 3], f64),
    Box([[f64; 3]; 2], DMat4),
}

#[pyclass(frozen, module = "pick3d")]
pub struct Volume(Solid);

#[pymethods]
impl Volume {
    #[staticmethod]
    fn sphere(centre: &Any, radius: f64) -> PyResult<Self> {
        Self(Solid::Sphere(arrays::vector(centre, "centre")?, radius)).checked()
    }

    #[staticmethod]
    #[pyo3(name = "box", signature = (corner, opposite, transform=None))]
    fn cuboid(corner: &Any, opposite: &Any, transform: Option<&Any>) -> PyResult<Self> {
        let corners = [arrays::vector(corner, "corner")?, arrays::vector(opposite, "opposite")?];
        let transform =
            transform.map_or(Ok(DMat4::IDENTITY), |it| arrays::matrix(it, "transform"))?;
        Self(Solid::Box(corners, transform)).checked()
    }
}

impl Volume {
    fn checked(self) -> PyResult<Self> {
        self.core().or_raise().map(|_| self)
    }

    fn core<'a>(&self) -> Result<OverlapQuery<'a>, Error> {
        match self.0 {
            Solid::Sphere(centre, radius) => OverlapQuery::sphere(centre, radius),
            Solid::Box([from, to], transform) => {
                OverlapQuery::obb(from, to, transform.to_cols_array())
            }
        }
    }

    pub fn overlap(
        &self,
        scene: &Scene,
        filter: Filter,
        level: Level,
        enclosed: bool,
    ) -> PyResult<Selection> {
        let query = self.core().or_raise()?.with_filter(filter);
        let query = &if enclosed { query.enclosed() } else { query };
        Ok(match level {
            Level::Objects => scene.overlap(query),
            Level::Primitives => scene.overlap_primitives(query),
            Level::Vertices => scene.overlap_vertices(query),
            Level::Features => scene.overlap_features(query),
            Level::Edges(_) => return Err(PyValueError::new_err("a volume takes no edges")),
        })
    }
}
