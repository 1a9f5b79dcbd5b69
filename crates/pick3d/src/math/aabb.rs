//! Axis-aligned bounding boxes: f32 in an object's space, f64 in the world.

use glam::{DVec3, Vec3A, Vec3Swizzles};

use super::{NOISE, Plane, ROUNDING_F32};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Aabb {
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    pub fn point(point: Vec3A) -> Self {
        Self { min: point, max: point }
    }

    pub fn around([a, b, c]: [Vec3A; 3]) -> Self {
        Self { min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    pub fn union_of(boxes: impl IntoIterator<Item = Self>) -> Self {
        boxes.into_iter().fold(Self::EMPTY, Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub fn size(&self) -> Vec3A {
        self.max - self.min
    }

    pub fn centre(&self) -> Vec3A {
        self.min * 0.5 + self.max * 0.5
    }

    /// The largest absolute coordinate.
    #[inline]
    pub fn magnitude(&self) -> f32 {
        self.max.max(-self.min).max_element()
    }

    pub fn half_area(&self) -> f32 {
        self.size().dot(self.size().yzx())
    }

    /// The same box in the world, if this one is measured from `origin`.
    pub fn at(&self, origin: DVec3) -> DAabb {
        // Each sum rounds by half an ulp. Those of the box's own size are far inside f32's rounding.
        let error = origin.abs() * f64::EPSILON;
        let (min, max) = (self.min.as_dvec3() + origin, self.max.as_dvec3() + origin);
        DAabb { min: min - error, max: max + error }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DAabb {
    pub min: DVec3,
    pub max: DVec3,
}

impl DAabb {
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// An overflow gives the largest finite box.
    #[inline]
    pub fn new(centre: DVec3, half_size: DVec3) -> Self {
        let (min, max) = (centre - half_size, centre + half_size);
        Self { min: min.max(DVec3::MIN), max: max.min(DVec3::MAX) }
    }

    #[inline]
    pub fn grown(&self, margin: f64) -> Self {
        Self { min: (self.min - margin).max(DVec3::MIN), max: (self.max + margin).min(DVec3::MAX) }
    }

    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// An f32 box, measured from `origin`, that holds this one. Past f32's range it is infinite.
    #[inline]
    pub fn relative_to(&self, origin: DVec3) -> Aabb {
        let min = (self.min - origin).as_vec3a().min(Vec3A::MAX);
        let max = (self.max - origin).as_vec3a().max(Vec3A::MIN);
        // Narrowing rounds by half an ulp, and so does moving outwards.
        let error = |corner: Vec3A| corner.abs() * (2.0 * f32::EPSILON) + f32::MIN_POSITIVE;
        Aabb { min: min - error(min), max: max + error(max) }
    }

    /// The least that a function of points measured from `origin` can be in the box.
    pub fn least(&self, plane: &Plane, origin: DVec3) -> f64 {
        let corner = DVec3::select(plane.normal.cmplt(DVec3::ZERO), self.max, self.min) - origin;
        plane.at(corner) - NOISE * plane.normal.abs().dot(corner.abs())
    }

    /// Whether a line surely misses the box, by separating axes. The direction is at least 1 long.
    #[inline(always)]
    pub fn is_missed_by(&self, point: DVec3, direction: DVec3) -> bool {
        let [min, max] = [(self.min - point).as_vec3a(), (self.max - point).as_vec3a()];
        let (offset, size, direction) = (min + max, max - min, direction.as_vec3a());
        let spread = direction.abs();
        // Each side is five roundings from its inputs. If any product overflows, so does this one.
        let most = ((offset.abs() + size).element_sum() + f32::MIN_POSITIVE) * spread.element_sum();
        let reach = size.yzx() * spread.zxy() + size.zxy() * spread.yzx();
        offset.cross(direction).abs().cmpgt(reach + most * (2.0 * ROUNDING_F32)).any()
    }
}
