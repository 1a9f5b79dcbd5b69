//! Narrows f64 coordinates to f32 about an origin that keeps their precision.

use glam::{DMat4, DVec3};
use pick3d::{Geometry, Object};

use crate::error::{Result, bail};

/// A file moves to an origin of its own when it lies this many of its sizes from zero.
const FILE_REMOTENESS: f64 = 4.0;
/// The parts of a file share its origin for longer, so that the vertices that they have in common
/// round alike and leave no cracks.
const PART_REMOTENESS: f64 = 64.0;
const SAMPLES: usize = 1000;
/// One sample in this many is ignored at each end of an axis. Scanners write 0 0 0 for a failed
/// reading, which must not drag the origin away from the survey.
const OUTLIER_SHARE: usize = 20;
const TOO_WIDE: &str = "the coordinates span more than 32-bit floats can hold";

/// Vertices that lie at `origin + position`.
pub(crate) struct Narrowed {
    pub origin: DVec3,
    pub positions: Vec<[f32; 3]>,
}

impl Narrowed {
    /// Data that is f32 in its file.
    pub fn exact(positions: Vec<[f32; 3]>) -> Self {
        Self { origin: DVec3::ZERO, positions }
    }

    /// All the points of a file. `widen` gives the coordinates of one.
    pub fn whole<T>(points: Vec<T>, widen: impl Fn(&T) -> DVec3) -> Result<Self> {
        Self::about(origin_of(&points, &widen), points, widen)
    }

    /// Some points of a file whose [`origin_of`] is `shared`.
    pub fn part(points: Vec<DVec3>, shared: DVec3) -> Result<Self> {
        let widen = |point: &DVec3| *point;
        Self::about(choose_origin(&points, widen, shared, PART_REMOTENESS), points, widen)
    }

    fn about<T>(
        origin: DVec3,
        points: impl IntoIterator<Item = T>,
        widen: impl Fn(&T) -> DVec3,
    ) -> Result<Self> {
        let mut overflows = false;
        let narrow = |point: T| {
            let wide = widen(&point);
            let narrow = (wide - origin).as_vec3();
            overflows |= !narrow.is_finite() && wide.is_finite();
            narrow.to_array()
        };
        let mut positions: Vec<_> = points.into_iter().map(narrow).collect();
        if overflows {
            bail!("{TOO_WIDE}");
        }
        positions.shrink_to_fit();
        Ok(Self { origin, positions })
    }
}

/// Narrows coordinates as a file's are: to positions, and the origin that they are measured from.
///
/// The origin is zero unless the points are far from it, as on a map grid. Translate the object by it.
///
/// # Errors
/// If the points span more than `f32` can hold.
pub fn narrow(
    points: &[[f64; 3]],
) -> std::result::Result<(Vec<[f32; 3]>, [f64; 3]), pick3d::Error> {
    let widen = |point: &[f64; 3]| DVec3::from(*point);
    let narrowed = Narrowed::about(origin_of(points, widen), points.iter().copied(), widen);
    let Narrowed { origin, positions } = narrowed.or(Err(pick3d::Error::Invalid(TOO_WIDE)))?;
    Ok((positions, origin.into()))
}

/// An object that puts geometry made of narrowed positions back where it was.
pub(crate) fn placed(geometry: Geometry, origin: DVec3) -> Object {
    Object::new(geometry).with_transform(DMat4::from_translation(origin).to_cols_array())
}

pub(crate) fn origin_of<T>(points: &[T], widen: impl Fn(&T) -> DVec3) -> DVec3 {
    choose_origin(points, widen, DVec3::ZERO, FILE_REMOTENESS)
}

fn choose_origin<T>(
    points: &[T],
    widen: impl Fn(&T) -> DVec3,
    usual: DVec3,
    remoteness: f64,
) -> DVec3 {
    let finite = |step| points.iter().step_by(step).map(&widen).filter(|point| point.is_finite());
    if finite(1).all(|point| (point - usual).as_vec3().as_dvec3() == point - usual) {
        return usual;
    }
    let Some([low, high]) = bulk(finite(points.len().div_ceil(SAMPLES)).collect()) else {
        return usual;
    };
    let centre = low / 2.0 + high / 2.0;
    let is_remote = (centre - usual).abs().max_element() > remoteness * (high - low).max_element();
    if is_remote { centre } else { usual }
}

/// The box around all but the outliers.
fn bulk(mut sample: Vec<DVec3>) -> Option<[DVec3; 2]> {
    let outliers = sample.len() / OUTLIER_SHARE;
    let ranks = [outliers, sample.len().checked_sub(outliers + 1)?];
    Some(ranks.map(|rank| {
        DVec3::from_array(std::array::from_fn(|axis| {
            sample.select_nth_unstable_by(rank, |a, b| a[axis].total_cmp(&b[axis])).1[axis]
        }))
    }))
}
