//! Meshes, lines, clouds and spheres.

use glam::DVec3;
use pick3d::{Error, Indices};
use pyo3::prelude::*;

use crate::arrays::{self, Any};
use crate::values::OrRaise;

#[pyclass(frozen, module = "pick3d")]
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

impl Geometry {
    fn new(
        positions: &Any,
        features: Option<&Any>,
        make: impl FnOnce(Vec<[f32; 3]>) -> Result<pick3d::Geometry, Error> + Send,
    ) -> PyResult<Self> {
        let (vertices, none) = (arrays::vertices(positions)?, Some(pick3d::Geometry::NO_FEATURE));
        let features = features.map(|it| arrays::numbers(it, "features", 1, none)).transpose()?;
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

    #[pyo3(signature = (crease_angle=pick3d::Curves::DEFAULT_ANGLE))]
    fn with_faces(&self, py: Python, crease_angle: f64) -> PyResult<Self> {
        Ok(Self {
            core: py.detach(|| self.core.with_faces(crease_angle)).or_raise()?,
            origin: self.origin,
        })
    }

    fn __len__(&self) -> usize {
        self.core.primitive_count()
    }
}
