//! From whatever NumPy takes for an array, and back. All is copied, so that the GIL can be released.

use glam::{DMat4, DVec3};
use numpy::{
    Element, PyArray1, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods, PyUntypedArray,
    PyUntypedArrayMethods,
};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

pub type Any<'py> = Bound<'py, PyAny>;

/// An array whose last axis has `N` numbers.
pub struct Rows<T, const N: usize> {
    pub rows: Vec<[T; N]>,
    /// The other axes.
    pub shape: Vec<usize>,
}

fn numeric<'py>(value: &Any<'py>, name: &str) -> PyResult<Bound<'py, PyUntypedArray>> {
    let array = value.py().import("numpy")?.call_method1("asarray", (value,))?;
    let array = array.cast_into::<PyUntypedArray>()?;
    if !b"fiu".contains(&array.dtype().kind()) {
        let found = array.dtype();
        return Err(PyTypeError::new_err(format!(
            "{name} must hold floats or integers, not {found}"
        )));
    }
    Ok(array)
}

fn with_slice<T: Element, R>(
    array: &Bound<PyUntypedArray>,
    read: impl FnOnce(&[T]) -> R,
) -> PyResult<R> {
    let py = array.py();
    // Aligned, in C's order and in this machine's byte order. It copies only if need be.
    let plain = py.import("numpy")?.call_method1("require", (array, T::get_dtype(py), "CA"))?;
    Ok(read(plain.cast::<PyArrayDyn<T>>()?.try_readonly()?.as_slice()?))
}

fn wrong_shape<T>(name: &str, wanted: &str, found: &[usize]) -> PyResult<T> {
    Err(PyValueError::new_err(format!("{name} must have the shape {wanted}, not {found:?}")))
}

fn rows_of<T: Element + Copy, const N: usize>(
    array: &Bound<PyUntypedArray>,
    name: &str,
) -> PyResult<Rows<T, N>> {
    let shape = match array.shape() {
        [0] => vec![0],
        [others @ .., last] if *last == N => others.to_vec(),
        found => return wrong_shape(name, &format!("[..., {N}]"), found),
    };
    Ok(Rows { rows: with_slice(array, |all: &[T]| all.as_chunks().0.to_vec())?, shape })
}

pub fn rows<const N: usize>(value: &Any, name: &str) -> PyResult<Rows<f64, N>> {
    rows_of(&numeric(value, name)?, name)
}

pub fn vector<const N: usize>(value: &Any, name: &str) -> PyResult<[f64; N]> {
    let array = numeric(value, name)?;
    if array.shape() != [N] {
        return wrong_shape(name, &format!("[{N}]"), array.shape());
    }
    Ok(rows_of(&array, name)?.rows[0])
}

/// As NumPy writes it, to multiply a column: the translation is in the last column.
pub fn matrix(value: &Any, name: &str) -> PyResult<DMat4> {
    const ROUNDING: f64 = 1024.0 * f64::EPSILON;
    let array = numeric(value, name)?;
    if array.shape() != [4, 4] {
        return wrong_shape(name, "[4, 4]", array.shape());
    }
    let mut matrix = with_slice(&array, |all| DMat4::from_cols_slice(all).transpose())?;
    // `numpy.linalg.inv` may leave rounding where the last row should have zeros.
    for column in [&mut matrix.x_axis, &mut matrix.y_axis, &mut matrix.z_axis] {
        if column.w.abs() <= ROUNDING * column.truncate().abs().max_element() {
            column.w = 0.0;
        }
    }
    Ok(matrix)
}

pub fn floats(value: &Any, name: &str) -> PyResult<Vec<f32>> {
    with_slice(&numeric(value, name)?, <[f32]>::to_vec)
}

/// Vertices as they came: narrowing doubles needs an origin.
pub enum Vertices {
    Single(Vec<[f32; 3]>),
    Double(Vec<[f64; 3]>),
}

impl Vertices {
    /// The positions, and the origin that they are measured from.
    pub fn narrowed(self) -> Result<(Vec<[f32; 3]>, DVec3), pick3d::Error> {
        match self {
            Self::Single(positions) => Ok((positions, DVec3::ZERO)),
            Self::Double(all) => pick3d_io::narrow(&all).map(|(all, origin)| (all, origin.into())),
        }
    }

    pub fn measured_from(self, origin: DVec3) -> Vec<[f32; 3]> {
        let narrow = |position: DVec3| (position - origin).as_vec3().to_array();
        match self {
            Self::Single(all) => {
                all.into_iter().map(|it| narrow(it.map(f64::from).into())).collect()
            }
            Self::Double(all) => all.into_iter().map(|it| narrow(it.into())).collect(),
        }
    }
}

pub fn vertices(value: &Any) -> PyResult<Vertices> {
    let array = numeric(value, "positions")?;
    Ok(match (array.dtype().kind(), array.dtype().itemsize()) {
        (b'f', ..=4) => Vertices::Single(rows_of(&array, "positions")?.rows),
        _ => Vertices::Double(rows_of(&array, "positions")?.rows),
    })
}

/// Flat, or `arity` to a row. With `none`, that stands for -1.
pub fn numbers(value: &Any, name: &str, arity: usize, none: Option<u32>) -> PyResult<Vec<u32>> {
    let array = numeric(value, name)?;
    if !matches!(array.shape(), [] | [_]) && array.shape().last() != Some(&arity) {
        return wrong_shape(name, &format!("[n] or [n, {arity}]"), array.shape());
    }
    let convert = |value: f64| match none {
        _ if f64::from(value as u32) == value => Ok(value as u32),
        Some(none) if value == -1.0 => Ok(none),
        _ => Err(value),
    };
    let converted: Result<Vec<_>, _> = match (array.dtype().kind(), array.dtype().itemsize()) {
        (b'u', ..=4) => Ok(with_slice(&array, <[u32]>::to_vec)?),
        (b'i', ..=4) => {
            with_slice(&array, |all: &[i32]| all.iter().map(|&it| convert(it.into())).collect())?
        }
        (b'i', _) => {
            with_slice(&array, |all: &[i64]| all.iter().map(|&it| convert(it as f64)).collect())?
        }
        _ => with_slice(&array, |all| all.iter().copied().map(convert).collect())?,
    };
    converted.map_err(|value| {
        PyValueError::new_err(format!(
            "{name} must hold whole numbers from 0 to 2**32 - 1, not {value}"
        ))
    })
}

pub fn shaped<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    shape: &[usize],
) -> PyResult<Any<'py>> {
    Ok(PyArray1::from_vec(py, values).reshape(shape)?.into_any())
}

/// One more axis than `shape`.
pub fn from_rows<'py, const N: usize>(
    py: Python<'py>,
    rows: Vec<[f64; N]>,
    shape: &[usize],
) -> PyResult<Any<'py>> {
    shaped(py, rows.into_flattened(), &[shape, &[N]].concat())
}

pub fn from_matrix(py: Python<'_>, matrix: DMat4) -> PyResult<Any<'_>> {
    from_rows(py, matrix.transpose().to_cols_array_2d().into(), &[4])
}

pub fn flat<T: Element>(py: Python<'_>, values: impl IntoIterator<Item = T>) -> Any<'_> {
    PyArray1::from_iter(py, values).into_any()
}
