//! Small values that cross by copy.

use pick3d::{Clip, Curves, Edges, Kind, ObjectId};

use crate::memory::In;
use crate::status::{Result, bad};

/// Stands for no number. A `double` that is absent is NaN.
pub const PICK3D_NONE: u32 = 0xFFFFFFFF;

pub type pick3d_kind = u32;
pub const PICK3D_KIND_TRIANGLE: pick3d_kind = 0;
pub const PICK3D_KIND_SEGMENT: pick3d_kind = 1;
pub const PICK3D_KIND_POINT: pick3d_kind = 2;
pub const PICK3D_KIND_SPHERE: pick3d_kind = 3;
/// The cut face of a capped object.
pub const PICK3D_KIND_CAP: pick3d_kind = 4;

/// What the numbers of a selection, or of some roles, count.
pub type pick3d_level = u32;
pub const PICK3D_LEVEL_OBJECTS: pick3d_level = 0;
pub const PICK3D_LEVEL_PRIMITIVES: pick3d_level = 1;
pub const PICK3D_LEVEL_VERTICES: pick3d_level = 2;
pub const PICK3D_LEVEL_FEATURES: pick3d_level = 3;
/// Edge `3 p + c` runs from corner `c` of primitive `p` to its next corner.
pub const PICK3D_LEVEL_EDGES: pick3d_level = 4;

/// Sixteen numbers. Set one of the two pointers, or neither for the identity.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_matrix {
    pub floats: In<f32>,
    pub doubles: In<f64>,
}

/// Keeps where `a x + b y + c z + d >= 0` for every plane, or in a union for any. Four numbers a plane.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_clip {
    pub planes: In<f64>,
    pub count: usize,
    pub is_union: bool,
}

/// Names an object in its scene. Two are the same if their serials are, and zero is none.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct pick3d_object_id {
    pub serial: u64,
    /// 0, 1, 2 and so on, for your own arrays. It passes to a new object once this one is removed.
    pub index: u32,
}

impl pick3d_matrix {
    pub(crate) fn read(self) -> Result<[f64; 16]> {
        match (self.floats.is_null(), self.doubles.is_null()) {
            (true, true) => Ok(std::array::from_fn(|at| u8::from(at % 5 == 0).into())),
            (true, false) => self.doubles.array("a matrix"),
            (false, true) => Ok(self.floats.array("a matrix")?.map(f64::from)),
            (false, false) => bad("a matrix has both floats and doubles"),
        }
    }
}

impl pick3d_clip {
    pub(crate) fn read(self) -> Result<Option<Clip>> {
        let planes = self.planes.cast::<[f64; 4]>().slice(self.count, "the array of planes")?;
        let planes = planes.iter().copied();
        Ok(match self.count {
            0 => None,
            _ if self.is_union => Some(Clip::union(planes)?),
            _ => Some(Clip::intersection(planes)?),
        })
    }
}

impl From<ObjectId> for pick3d_object_id {
    fn from(id: ObjectId) -> Self {
        Self { serial: (id.to_bits() >> 32) as u64 + 1, index: id.index() }
    }
}

impl From<pick3d_object_id> for ObjectId {
    fn from(id: pick3d_object_id) -> Self {
        Self::from_bits(u128::from(id.serial.wrapping_sub(1)) << 32 | u128::from(id.index))
    }
}

/// C may pass any number for an enumeration. `choices` are in the order of its constants.
pub(crate) fn decode<T: Copy>(choices: &[T], value: u32, name: &str) -> Result<T> {
    choices.get(value as usize).map_or_else(|| bad(format!("{value} is no {name}")), |&it| Ok(it))
}

pub(crate) fn encode<T: PartialEq>(choices: &[T], value: T) -> u32 {
    choices.iter().position(|it| *it == value).map_or(PICK3D_NONE, |place| place as u32)
}

pub(crate) fn kind_of(kind: Kind) -> pick3d_kind {
    encode(&[Kind::Triangle, Kind::Segment, Kind::Point, Kind::Sphere, Kind::Cap], kind)
}

pub(crate) fn unless_zero<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

pub(crate) fn crease_angle(angle: f64) -> f64 {
    unless_zero(angle).unwrap_or(Curves::DEFAULT_ANGLE)
}

pub(crate) fn edges(all: bool, angle: f64) -> Edges {
    if all { Edges::All } else { Edges::Creases(crease_angle(angle)) }
}
