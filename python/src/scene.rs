//! The scene: its edits, and its queries at a pointer or a position.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::DMat4;
use pick3d::{Edges, Hit, NearestQuery, Object, Ray, SnapKind};
use pyo3::exceptions::{PyUserWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::prelude::*;

use crate::arrays::{self, Any, Rows};
use crate::filter::{self, Filter};
use crate::geometry::{self, Geometry};
use crate::objects::{Entry, Objects, configure};
use crate::values::{OrRaise, choice};
use crate::view::View;
use crate::{answers, threads};

const SNAP_KINDS: [(&str, SnapKind); 7] = [
    ("vertex", SnapKind::Vertex),
    ("intersection", SnapKind::Intersection),
    ("midpoint", SnapKind::Midpoint),
    ("centre", SnapKind::Centre),
    ("perpendicular", SnapKind::Perpendicular),
    ("edge", SnapKind::Edge),
    ("face", SnapKind::Face),
];

/// A query works on a snapshot, so an edit on another thread neither waits for it nor disturbs it.
/// No Python code runs under the lock.
#[pyclass(frozen, module = "pick3d")]
#[derive(Default)]
pub struct Scene(Mutex<Arc<Objects>>);

#[pyfunction]
pub fn load(py: Python, path: PathBuf) -> PyResult<Scene> {
    // Python's own error has the errno and the name that callers expect.
    py.import("io")?.call_method1("open", (&path, "rb"))?.call_method0("close")?;
    let model =
        py.detach(|| pick3d_io::load(&path)).map_err(|it| PyValueError::new_err(it.to_string()))?;
    for warning in model.warnings() {
        let text = CString::new(warning.replace('\0', " "))?;
        PyErr::warn(py, &py.get_type::<PyUserWarning>(), &text, 1)?;
    }
    Ok(Scene(Mutex::new(Objects::of(model).into())))
}

impl Scene {
    fn lock(&self) -> MutexGuard<'_, Arc<Objects>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn edit<R>(&self, change: impl FnOnce(&mut Objects) -> PyResult<R>) -> PyResult<R> {
        change(Arc::make_mut(&mut self.lock()))
    }

    pub fn ask<R: Send>(
        &self,
        py: Python,
        filter: Option<&Filter>,
        query: impl FnOnce(&pick3d::Scene, pick3d::Filter) -> PyResult<R> + Send,
    ) -> PyResult<(Arc<Objects>, R)> {
        let objects = self.lock().clone();
        let answer = py.detach(|| query(&objects.scene, filter::core(filter)))?;
        Ok((objects, answer))
    }

    fn batch<'py>(
        &self,
        py: Python<'py>,
        shape: &[usize],
        query: impl FnOnce(&pick3d::Scene) -> Result<Vec<Option<Hit>>, pick3d::Error> + Send,
    ) -> PyResult<Any<'py>> {
        let pool = threads::pool()?;
        let (objects, hits) =
            self.ask(py, None, |scene, _| pool.install(|| query(scene)).or_raise())?;
        answers::hits(py, &objects, &hits, shape)
    }
}

#[pymethods]
impl Scene {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn __len__(&self) -> usize {
        self.lock().entries.len()
    }

    #[getter]
    fn objects(&self) -> Vec<i64> {
        self.lock().entries.keys().copied().collect()
    }

    #[getter]
    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Option<Any<'py>>> {
        let corners = self.lock().scene.bounds();
        corners.map(|corners| arrays::from_rows(py, corners.into(), &[2])).transpose()
    }

    fn name(&self, object: i64) -> PyResult<Option<String>> {
        Ok(self.lock().entry(object)?.name.clone())
    }

    fn geometry(&self, object: i64) -> PyResult<Geometry> {
        let objects = self.lock();
        let (object, entry) = objects.object(object)?;
        Ok(Geometry { core: object.geometry().clone(), origin: entry.origin })
    }

    fn transform<'py>(&self, py: Python<'py>, object: i64) -> PyResult<Any<'py>> {
        let transform = self.lock().transform(object)?;
        arrays::from_matrix(py, transform)
    }

    fn world_positions<'py>(&self, py: Python<'py>, object: i64) -> PyResult<Any<'py>> {
        let object = self.lock().object(object)?.0.clone();
        let transform = DMat4::from_cols_array_2d(&object.transform());
        geometry::positions(py, object.geometry(), transform)
    }

    fn face(&self, object: i64, primitive: u32) -> PyResult<Option<u32>> {
        let objects = self.lock();
        let id = objects.entry(object)?.id;
        Ok(objects.file.as_ref().and_then(|file| file.face(id, primitive)))
    }

    #[pyo3(signature = (geometry, **settings))]
    fn insert(&self, geometry: &Geometry, settings: Option<&Bound<PyDict>>) -> PyResult<i64> {
        let (origin, mut name) = (geometry.origin, None);
        let placed = Object::new(geometry.core.clone())
            .with_transform(DMat4::from_translation(origin).to_cols_array());
        let object = configure(placed, origin, &mut name, settings)?;
        self.edit(|objects| {
            let id = objects.scene.insert(object).or_raise()?;
            Ok(objects.enter(Entry { id, origin, name }))
        })
    }

    #[pyo3(signature = (object, *, geometry=None, **settings))]
    fn update(
        &self,
        object: i64,
        geometry: Option<&Geometry>,
        settings: Option<&Bound<PyDict>>,
    ) -> PyResult<()> {
        let (old, mut entry) =
            self.lock().object(object).map(|(it, entry)| (it.clone(), entry.clone()))?;
        let new = configure(old, entry.origin, &mut entry.name, settings)?;
        self.edit(|objects| {
            objects
                .scene
                .update(entry.id, |it| new.with_geometry(it.geometry().clone()))
                .or_raise()?;
            objects.entries.insert(object, entry);
            geometry.map_or(Ok(()), |geometry| objects.set_geometry(object, geometry.clone()))
        })
    }

    fn remove(&self, object: i64) -> PyResult<()> {
        self.edit(|objects| {
            objects.scene.remove(objects.entry(object)?.id).or_raise()?;
            objects.entries.remove(&object);
            Ok(())
        })
    }

    fn set_positions(&self, object: i64, positions: &Any) -> PyResult<()> {
        let (positions, origin) = arrays::vertices(positions)?.narrowed().or_raise()?;
        self.edit(|objects| {
            let core = objects.object(object)?.0.geometry().with_positions(positions).or_raise()?;
            objects.set_geometry(object, Geometry { core, origin })
        })
    }

    fn set_vertices(&self, object: i64, vertices: &Any, positions: &Any) -> PyResult<()> {
        let vertices = arrays::numbers(vertices, "vertices", 1, None)?;
        let positions = arrays::vertices(positions)?;
        self.edit(|objects| {
            let &Entry { id, origin, .. } = objects.entry(object)?;
            objects.scene.set_vertices(id, vertices, &positions.measured_from(origin)).or_raise()
        })
    }

    fn build_index(&self, py: Python) -> PyResult<()> {
        let (pool, objects) = (threads::pool()?, self.lock().clone());
        py.detach(|| pool.install(|| objects.scene.build_index()));
        Ok(())
    }

    #[pyo3(signature = (view, pixel, *, radius=0.0, filter=None))]
    fn pick<'py>(
        &self,
        view: &View,
        pixel: &Any<'py>,
        radius: f64,
        filter: Option<&Filter>,
    ) -> PyResult<Option<Any<'py>>> {
        let (py, pixel) = (pixel.py(), arrays::vector(pixel, "pixel")?);
        let (objects, hit) = self.ask(py, filter, |scene, filter| {
            Ok(scene.pick(&view.0.at(pixel).with_radius(radius).with_filter(filter)))
        })?;
        hit.map(|hit| answers::hit(py, &objects, hit)).transpose()
    }

    #[pyo3(signature = (view, pixel, *, radius=0.0, filter=None))]
    fn pick_all<'py>(
        &self,
        view: &View,
        pixel: &Any<'py>,
        radius: f64,
        filter: Option<&Filter>,
    ) -> PyResult<Vec<Any<'py>>> {
        let (py, pixel) = (pixel.py(), arrays::vector(pixel, "pixel")?);
        let (objects, hits) = self.ask(py, filter, |scene, filter| {
            Ok(scene.pick_all(&view.0.at(pixel).with_radius(radius).with_filter(filter)))
        })?;
        hits.into_iter().map(|hit| answers::hit(py, &objects, hit)).collect()
    }

    #[pyo3(signature = (view, pixels, *, radius=0.0, filter=None))]
    fn pick_pixels<'py>(
        &self,
        view: &View,
        pixels: &Any<'py>,
        radius: f64,
        filter: Option<&Filter>,
    ) -> PyResult<Any<'py>> {
        let Rows { rows, shape } = arrays::rows(pixels, "pixels")?;
        self.batch(pixels.py(), &shape, |scene| {
            let query =
                |pixel| view.0.at(pixel).with_radius(radius).with_filter(filter::core(filter));
            Ok(rows.into_par_iter().map(|pixel| scene.pick(&query(pixel))).collect())
        })
    }

    #[pyo3(signature = (origins, directions, *, near=0.0, far=f64::INFINITY, filter=None))]
    fn pick_rays<'py>(
        &self,
        origins: &Any<'py>,
        directions: &Any<'py>,
        near: f64,
        far: f64,
        filter: Option<&Filter>,
    ) -> PyResult<Any<'py>> {
        let py = origins.py();
        let both = py.import("numpy")?.call_method1("broadcast_arrays", (origins, directions))?;
        let Rows { rows: origins, shape } = arrays::rows(&both.get_item(0)?, "origins")?;
        let directions = arrays::rows(&both.get_item(1)?, "directions")?.rows;
        self.batch(py, &shape, |scene| {
            let ray = |(origin, direction)| Ray::new(origin, direction)?.with_range(near, far);
            let rays: Vec<Ray> =
                origins.into_iter().zip(directions).map(ray).collect::<Result<_, _>>()?;
            Ok(scene.pick_rays(&rays, &filter::core(filter)))
        })
    }

    #[pyo3(signature = (positions, *, within=f64::INFINITY, filter=None))]
    fn nearest<'py>(
        &self,
        positions: &Any<'py>,
        within: f64,
        filter: Option<&Filter>,
    ) -> PyResult<Any<'py>> {
        let Rows { rows, shape } = arrays::rows(positions, "positions")?;
        self.batch(positions.py(), &shape, |scene| {
            let query =
                |at| Ok(NearestQuery::new(at)?.within(within)?.with_filter(filter::core(filter)));
            rows.into_par_iter().map(|at| query(at).map(|query| scene.nearest(&query))).collect()
        })
    }

    #[pyo3(signature = (view, pixel, *, radius=10.0, kinds=None, curves=false, crease_angle=None, all_edges=false, from_=None, filter=None))]
    fn snap<'py>(
        &self,
        view: &View,
        pixel: &Any<'py>,
        radius: f64,
        kinds: Option<Vec<String>>,
        curves: bool,
        crease_angle: Option<f64>,
        all_edges: bool,
        from_: Option<&Any>,
        filter: Option<&Filter>,
    ) -> PyResult<Option<Any<'py>>> {
        let (py, pixel) = (pixel.py(), arrays::vector(pixel, "pixel")?);
        let from = from_.map(|it| arrays::vector(it, "from_")).transpose()?;
        let (objects, snap) = self.ask(py, filter, |scene, filter| {
            let query =
                view.0.snap_at(pixel).with_radius(radius).with_curves(curves).with_filter(filter);
            let mut query = from.map_or(query, |from| query.with_from(from));
            if let Some(kinds) = kinds {
                let kinds = kinds.iter().map(|kind| choice("a kind", &SNAP_KINDS, kind));
                query = query.with_kinds(&kinds.collect::<PyResult<Vec<_>>>()?);
            }
            let query = crease_angle.map_or(query, |angle| query.with_crease_angle(angle));
            Ok(scene.snap(&if all_edges { query.with_edges(Edges::All) } else { query }))
        })?;
        snap.map(|snap| answers::snap(py, &objects, snap)).transpose()
    }

    #[pyo3(signature = (plane, *, filter=None))]
    fn section<'py>(&self, plane: &Any<'py>, filter: Option<&Filter>) -> PyResult<Vec<Any<'py>>> {
        let (py, plane) = (plane.py(), arrays::vector(plane, "plane")?);
        let (objects, outlines) =
            self.ask(py, filter, |scene, filter| scene.section(plane, &filter).or_raise())?;
        outlines.into_iter().map(|outline| answers::outline(py, &objects, outline)).collect()
    }
}
