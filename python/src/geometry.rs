//! Meshes, lines, clouds and spheres.

use glam::{DMat4, DVec3, Vec3};
use pick3d::{Error, Indices};
use pyo3::prelude::*;

use crate::arrays::{self, Any};
use crate::values::OrRaise;

#[pyclass(frozen, module = "pick3d")]
#[derive(Clone)]
pub struct Geometry {
    pub core: pick3d::Geometry,
    /// What its positions are measured from, so that doubles on a map grid keep their precision.
    pub origin: DVec3,
}

fn indices_of(indices: Option<&Any>, arity: usize) -> PyResult<Indices> {
    indices.map_or(Ok(Indices::SEQUENTIAL), |it| {
        Ok(arrays::numbers(it, "indices", arity, None)?.into())
    })
}

pub fn positions<'py>(
    py: Python<'py>,
    of: &pick3d::Geometry,
    transform: DMat4,
) -> PyResult<Any<'py>> {
    let stored = (0..).map_while(|vertex| of.position(vertex));
    let rows = stored.map(|it| transform.transform_point3(Vec3::from(it).as_dvec3()).to_array());
    arrays::from_rows(py, rows.collect(), &[of.vertex_count()])
}

fn features_of(features: &Any) -> PyResult<Vec<u32>> {
    arrays::numbers(features, "features", 1, Some(pick3d::Geometry::NO_FEATURE))
}

impl Geometry {
    fn new(
        positions: &Any,
        features: Option<&Any>,
        make: impl FnOnce(Vec<[f32; 3]>) -> Result<pick3d::Geometry, Error> + Send,
    ) -> PyResult<Self> {
        let (vertices, features) =
            (arrays::vertices(positions)?, features.map(features_of).transpose()?);
        let build = || {
            let (positions, origin) = vertices.narrowed()?;
            let core = make(positions)?;
            let core =
                features.map_or(Ok(core.clone()), |features| core.with_features(features))?;
            Ok(Self { core, origin })
        };
        positions.py().detach(build).or_raise()
    }
}

#[pymethods]
impl Geometry {
    #[staticmethod]
    #[pyo3(signature = (positions, indices=None, *, features=None, uvs=None))]
    fn triangles(
        positions: &Any,
        indices: Option<&Any>,
        features: Option<&Any>,
        uvs: Option<&Any>,
    ) -> PyResult<Self> {
        let (indices, uvs) =
            (indices_of(indices, 3)?, uvs.map(|it| arrays::rows(it, "uvs")).transpose()?);
        Self::new(positions, features, |positions| {
            let plain = pick3d::Geometry::triangles(positions, indices)?;
            let Some(uvs) = uvs else { return Ok(plain) };
            plain.with_uvs(uvs.rows.into_iter().map(|uv| uv.map(|it| it as f32)).collect())
        })
    }

    #[staticmethod]
    #[pyo3(signature = (positions, indices=None, *, features=None))]
    fn segments(positions: &Any, indices: Option<&Any>, features: Option<&Any>) -> PyResult<Self> {
        let indices = indices_of(indices, 2)?;
        Self::new(positions, features, |positions| pick3d::Geometry::segments(positions, indices))
    }

    #[staticmethod]
    #[pyo3(signature = (positions, *, features=None))]
    fn points(positions: &Any, features: Option<&Any>) -> PyResult<Self> {
        Self::new(positions, features, pick3d::Geometry::points)
    }

    #[staticmethod]
    #[pyo3(signature = (centres, radii, *, features=None))]
    fn spheres(centres: &Any, radii: &Any, features: Option<&Any>) -> PyResult<Self> {
        let radii = arrays::floats(radii, "radii")?;
        Self::new(centres, features, |centres| {
            let radii = if let [radius] = radii[..] { vec![radius; centres.len()] } else { radii };
            pick3d::Geometry::spheres(centres, radii)
        })
    }

    fn with_features(&self, features: &Any) -> PyResult<Self> {
        Ok(Self { core: self.core.with_features(features_of(features)?).or_raise()?, ..*self })
    }

    #[pyo3(signature = (angle=pick3d::Curves::DEFAULT_ANGLE))]
    fn with_face_angle(&self, py: Python, angle: f64) -> PyResult<Self> {
        Ok(Self { core: py.detach(|| self.core.with_face_angle(angle)).or_raise()?, ..*self })
    }

    #[getter]
    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        positions(py, &self.core, DMat4::from_translation(self.origin))
    }

    #[getter]
    fn indices<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let count = self.core.primitive_count();
        let all = (0..count as u32).flat_map(|primitive| self.core.vertices_of(primitive));
        arrays::shaped(py, all.map(i64::from).collect(), &[count, self.core.vertices_of(0).count()])
    }

    #[getter]
    fn features<'py>(&self, py: Python<'py>) -> Option<Any<'py>> {
        let signed = |&it| if it == pick3d::Geometry::NO_FEATURE { -1 } else { i64::from(it) };
        Some(arrays::flat(py, self.core.features()?.iter().map(signed)))
    }

    fn edge_vertices(&self, edge: u32) -> Option<(u32, u32)> {
        self.core.edge_vertices(edge).map(Into::into)
    }

    fn __len__(&self) -> usize {
        self.core.primitive_count()
    }
}
