//! Cameras.

use glam::dcamera::rh::{proj, view::look_at_mat4};
use glam::{DMat4, DVec3};
use pick3d::{ClipSpace, Viewport};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{self, Any, Rows};
use crate::shapes::{Area, Outline};
use crate::values::{OrRaise, choice};

const CLIP_SPACES: [(&str, ClipSpace); 4] = [
    ("opengl", ClipSpace::OPENGL),
    ("opengl-reversed", ClipSpace::OPENGL_REVERSED),
    ("wgpu", ClipSpace::WGPU),
    ("wgpu-reversed", ClipSpace::WGPU_REVERSED),
];

#[pyclass(frozen, module = "pick3d")]
pub struct View(pub pick3d::View);

fn viewport(size: &Any, origin: Option<&Any>) -> PyResult<Viewport> {
    let [width, height] = arrays::vector(size, "size")?;
    let origin = origin.map_or(Ok([0.0; 2]), |origin| arrays::vector(origin, "origin"))?;
    Ok(Viewport::new(width, height).with_origin(origin))
}

#[pymethods]
impl View {
    #[new]
    #[pyo3(signature = (view_from_world, clip_from_view, clip_space, size, *, origin=None))]
    fn new(
        view_from_world: Option<&Any>,
        clip_from_view: &Any,
        clip_space: &str,
        size: &Any,
        origin: Option<&Any>,
    ) -> PyResult<Self> {
        let lens = arrays::matrix(clip_from_view, "clip_from_view")?.to_cols_array();
        let (depths, viewport) =
            (choice("clip_space", &CLIP_SPACES, clip_space)?, viewport(size, origin)?);
        let view = match view_from_world {
            Some(camera) => {
                let camera = arrays::matrix(camera, "view_from_world")?.to_cols_array();
                pick3d::View::new(camera, lens, depths, viewport)
            }
            None => pick3d::View::from_combined(lens, depths, viewport),
        };
        view.map(Self).or_raise()
    }

    #[staticmethod]
    #[pyo3(signature = (eye, target, size, *, up=None, fov=std::f64::consts::FRAC_PI_4, ortho=None))]
    fn look_at(
        eye: &Any,
        target: &Any,
        size: &Any,
        up: Option<&Any>,
        fov: f64,
        ortho: Option<f64>,
    ) -> PyResult<Self> {
        /// As a share of the distance to the target.
        const NEAR: f64 = 1e-4;
        let point = |value, name| arrays::vector(value, name).map(DVec3::from);
        let (eye, target) = (point(eye, "eye")?, point(target, "target")?);
        let camera = look_at_mat4(eye, target, up.map_or(Ok(DVec3::Y), |up| point(up, "up"))?);
        if !camera.is_finite() {
            return Err(PyValueError::new_err("eye and target must differ, and not lie along up"));
        }
        if !(fov > 0.0 && fov < std::f64::consts::PI) {
            return Err(PyValueError::new_err("fov must be between 0 and pi radians"));
        }
        let viewport = viewport(size, None)?;
        let [width, height] = viewport.size();
        let (aspect, distance) = (width / height, eye.distance(target));
        let lens = match ortho.map(|height| 0.5 * height) {
            None => proj::directx::perspective_infinite_reverse(fov, aspect, NEAR * distance),
            Some(y) if y > 0.0 => {
                proj::directx::orthographic(-y * aspect, y * aspect, -y, y, distance / NEAR, 0.0)
            }
            Some(_) => return Err(PyValueError::new_err("ortho must be a positive height")),
        };
        let depths = ClipSpace::WGPU_REVERSED;
        pick3d::View::new(camera.to_cols_array(), lens.to_cols_array(), depths, viewport)
            .map(Self)
            .or_raise()
    }

    fn clip_from_world<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        arrays::from_matrix(py, DMat4::from_cols_array_2d(&self.0.clip_from_world()))
    }

    fn project<'py>(&self, positions: &Any<'py>) -> PyResult<Any<'py>> {
        let Rows { rows, shape } = arrays::rows::<3>(positions, "positions")?;
        let pixels = rows.into_iter().map(|at| self.0.project(at).unwrap_or([f64::NAN; 3]));
        arrays::from_rows(positions.py(), pixels.collect(), &shape)
    }

    fn rays<'py>(&self, pixels: &Any<'py>) -> PyResult<(Any<'py>, Any<'py>)> {
        let Rows { rows, shape } = arrays::rows::<2>(pixels, "pixels")?;
        let none = ([f64::NAN; 3], [f64::NAN; 3]);
        let ray = |pixel| self.0.ray(pixel).map_or(none, |ray| (ray.origin(), ray.direction()));
        let (origins, directions) = rows.into_iter().map(ray).unzip();
        let array = |rows| arrays::from_rows(pixels.py(), rows, &shape);
        Ok((array(origins)?, array(directions)?))
    }

    fn rectangle(&self, corner: &Any, opposite: &Any) -> PyResult<Area> {
        let corners = [arrays::vector(corner, "corner")?, arrays::vector(opposite, "opposite")?];
        Area::new(&self.0, Outline::Rectangle(corners))
    }

    fn circle(&self, centre: &Any, radius: f64) -> PyResult<Area> {
        Area::new(&self.0, Outline::Circle(arrays::vector(centre, "centre")?, radius))
    }

    fn lasso(&self, outline: &Any) -> PyResult<Area> {
        Area::new(&self.0, Outline::Lasso(arrays::rows(outline, "outline")?.rows))
    }
}
