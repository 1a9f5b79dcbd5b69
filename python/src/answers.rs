//! Answers, as the dataclasses of `pick3d.answers`.

use pick3d::{Circle, Curve, Hit, SectionOutline, Selection, Snap};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Any, flat, from_rows, shaped};
use crate::objects::Objects;

macro_rules! answer {
    ($py:expr, $class:literal { $($field:ident: $value:expr,)* }) => {{
        let fields = PyDict::new($py);
        $(fields.set_item(stringify!($field), $value)?;)*
        $py.import("pick3d.answers")?.call_method($class, (), Some(&fields))
    }};
}

fn lower_case(kind: impl std::fmt::Debug) -> String {
    format!("{kind:?}").to_lowercase()
}

pub fn hit<'py>(py: Python<'py>, objects: &Objects, hit: Hit) -> PyResult<Any<'py>> {
    let number = objects.number(hit.object);
    answer!(py, "Hit" {
        object: number,
        name: &objects.entry(number)?.name,
        tag: hit.tag,
        kind: lower_case(hit.kind),
        primitive: hit.primitive,
        feature: hit.feature,
        position: flat(py, hit.position),
        distance: hit.distance,
        pixel_distance: hit.pixel_distance,
        normal: hit.normal.map(|it| flat(py, it)),
        side: hit.side.map(lower_case),
        barycentric: hit.barycentric.map(|it| flat(py, it)),
        uv: hit.uv.map(|it| flat(py, it)),
    })
}

pub fn hits<'py>(
    py: Python<'py>,
    objects: &Objects,
    hits: &[Option<Hit>],
    shape: &[usize],
) -> PyResult<Any<'py>> {
    fn column<T: Copy>(hits: &[Option<Hit>], none: T, of: impl Fn(&Hit) -> Option<T>) -> Vec<T> {
        hits.iter().map(|hit| hit.as_ref().and_then(&of).unwrap_or(none)).collect()
    }
    const NONE: [f64; 3] = [f64::NAN; 3];
    answer!(py, "Hits" {
        found: shaped(py, column(hits, false, |_| Some(true)), shape)?,
        object: shaped(py, column(hits, -1, |hit| Some(objects.number(hit.object))), shape)?,
        primitive: shaped(py, column(hits, -1, |hit| hit.primitive.map(i64::from)), shape)?,
        feature: shaped(py, column(hits, -1, |hit| hit.feature.map(i64::from)), shape)?,
        distance: shaped(py, column(hits, f64::INFINITY, |hit| Some(hit.distance)), shape)?,
        position: from_rows(py, column(hits, NONE, |hit| Some(hit.position)), shape)?,
        normal: from_rows(py, column(hits, NONE, |hit| hit.normal), shape)?,
        barycentric: from_rows(py, column(hits, NONE, |hit| hit.barycentric), shape)?,
    })
}

pub fn snap<'py>(py: Python<'py>, objects: &Objects, snap: Snap) -> PyResult<Any<'py>> {
    answer!(py, "Snap" {
        kind: lower_case(snap.kind),
        object: objects.number(snap.object),
        tag: snap.tag,
        primitive: snap.primitive,
        feature: snap.feature,
        vertex: snap.vertex,
        edge: snap.edge,
        position: flat(py, snap.position),
        distance: snap.distance,
        pixel_distance: snap.pixel_distance,
        curve: snap.curve.map(|it| curve(py, it)).transpose()?,
    })
}

fn curve(py: Python<'_>, curve: Curve) -> PyResult<Any<'_>> {
    let circle = |Circle { centre, axis, radius, .. }| answer!(py, "Circle" { centre: flat(py, centre), axis: flat(py, axis), radius: radius, });
    answer!(py, "Curve" {
        closed: curve.closed,
        length: curve.length,
        ends: from_rows(py, curve.ends.into(), &[2])?,
        circle: curve.circle.map(circle).transpose()?,
    })
}

pub fn outline<'py>(
    py: Python<'py>,
    objects: &Objects,
    outline: SectionOutline,
) -> PyResult<Any<'py>> {
    let count = outline.points.len();
    answer!(py, "SectionOutline" {
        object: objects.number(outline.object),
        points: from_rows(py, outline.points, &[count])?,
        closed: outline.closed,
        length: outline.length,
    })
}

pub fn objects<'py>(
    py: Python<'py>,
    objects: &Objects,
    selection: &Selection,
) -> PyResult<Any<'py>> {
    Ok(flat(py, selection.objects().map(|id| objects.number(id))))
}

/// A dictionary from each object to an array of its parts.
pub fn parts<'py>(py: Python<'py>, objects: &Objects, selection: &Selection) -> PyResult<Any<'py>> {
    let parts = PyDict::new(py);
    for id in selection.objects() {
        let mut numbers = Vec::new();
        selection.append_parts(id, &mut numbers);
        parts.set_item(objects.number(id), flat(py, numbers.into_iter().map(i64::from)))?;
    }
    Ok(parts.into_any())
}
