//! Errors, and the names of choices.

use pick3d::{Clip, Error};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{self, Any};

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            PyValueError::new_err(match error {
                Error::NotAffine(what) => format!(
                    "{what} must be finite, with a last row of 0 0 0 1; one from OpenGL needs .T"
                ),
                error => error.to_string(),
            })
        })
    }
}

pub fn choice<T: Copy>(what: &str, choices: &[(&str, T)], name: &str) -> PyResult<T> {
    choices.iter().find(|it| it.0 == name).map(|it| it.1).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|it| it.0).collect();
        PyValueError::new_err(format!("{what} must be one of {names:?}, not {name:?}"))
    })
}

pub fn clip(planes: Option<&Any>, is_union: bool) -> PyResult<Option<Clip>> {
    let Some(planes) = planes else { return Ok(None) };
    match arrays::rows::<4>(planes, "clip")?.rows {
        planes if planes.is_empty() => Ok(None),
        planes if is_union => Clip::union(planes).map(Some).or_raise(),
        planes => Clip::intersection(planes).map(Some).or_raise(),
    }
}
