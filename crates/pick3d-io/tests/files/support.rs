//! Ways to look at a loaded model.

use glam::{DMat4, DVec3, Vec3};
use pick3d::{Hit, Object, ObjectId, Query, Ray};
use pick3d_io::{Model, load_bytes};

pub const TRIANGLE: [[f64; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

#[track_caller]
pub fn loaded(name: &str, bytes: impl AsRef<[u8]>) -> Model {
    load_bytes(name, bytes.as_ref()).unwrap()
}

#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let message = load_bytes(name, bytes.as_ref()).unwrap_err().to_string();
    assert!(message.starts_with(name) && message.contains(cause), "{message:?} lacks {cause:?}");
}

#[track_caller]
pub fn assert_warns(model: &Model, about: &str) {
    assert!(
        model.warnings().iter().any(|warning| warning.contains(about)),
        "{:?}",
        model.warnings()
    );
}

pub fn id(model: &Model, number: usize) -> ObjectId {
    model.scene.iter().nth(number).unwrap().0
}

pub fn object(model: &Model, number: usize) -> &Object {
    model.scene.get(id(model, number)).unwrap()
}

pub fn names(model: &Model) -> Vec<&str> {
    model.scene.iter().map(|(id, _)| model.name(id).unwrap()).collect()
}

/// The vertex numbers of all of an object's primitives, end to end.
pub fn indices(model: &Model, number: usize) -> Vec<u32> {
    let geometry = object(model, number).geometry();
    (0..geometry.primitive_count() as u32)
        .flat_map(|primitive| geometry.vertices_of(primitive))
        .collect()
}

/// The same vertices, in the world.
pub fn corners(model: &Model, number: usize) -> Vec<[f64; 3]> {
    let object = object(model, number);
    let world_from_object = DMat4::from_cols_array_2d(&object.transform());
    let local = |vertex| Vec3::from(object.geometry().position(vertex).unwrap()).as_dvec3();
    indices(model, number)
        .into_iter()
        .map(|vertex| world_from_object.transform_point3(local(vertex)).into())
        .collect()
}

#[track_caller]
pub fn assert_near(got: &[[f64; 3]], wanted: &[[f64; 3]], tolerance: f64) {
    let is_near = |(&a, &b): (&[f64; 3], &[f64; 3])| DVec3::from(a).distance(b.into()) <= tolerance;
    assert!(
        got.len() == wanted.len() && got.iter().zip(wanted).all(is_near),
        "{got:?} is not {wanted:?}"
    );
}

/// What a ray down the z axis through x, y meets.
pub fn from_above(model: &Model, x: f64, y: f64) -> Option<Hit> {
    model.scene.pick(&Query::along(Ray::new([x, y, 100.0], [0.0, 0.0, -1.0]).unwrap()))
}

/// The same text as various systems and editors save it.
pub fn savings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let mut forms = vec![
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let texts = [
        text.to_owned(),
        marked,
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \n\n  "),
        text.replace(' ', "\t "),
        text.trim_end().to_owned(),
        format!("{text}\x1a"),
        format!("\n{text}\0"),
    ];
    forms.extend(texts.map(String::into_bytes));
    forms
}

/// No cut and no changed byte may panic, and every cut before `whole_from` must be refused or
/// warned of.
pub fn assert_survives_damage(name: &str, bytes: &[u8], whole_from: usize) {
    for length in 0..whole_from {
        assert!(
            load_bytes(name, &bytes[..length])
                .ok()
                .is_none_or(|it| it.warnings().concat().contains("may be cut off")),
            "{name} loads when cut to {length} bytes"
        );
    }
    for place in 0..bytes.len() {
        for value in [0, b'9', 0x7f, 0xff] {
            let mut damaged = bytes.to_vec();
            damaged[place] = value;
            if let Err(error) = load_bytes(name, &damaged) {
                assert!(!error.reason().contains(char::is_control), "{error:?}");
            }
        }
    }
}
