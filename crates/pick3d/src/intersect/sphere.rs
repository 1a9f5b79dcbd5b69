//! Spheres, which a transform makes ellipsoids. All is worked out on the unit sphere, with no inverse.

use std::f64::consts::TAU;

use glam::{DMat3, DVec2, DVec3, Vec3};

use super::contact::{Contact, SurfacePoint, Touch};
use crate::math::{NOISE, Plane, ROUNDING, Transform, symmetric_eigen};
use crate::view::{Camera, Projection};

/// A circle's chords then stay within 2e-5 of its radius: a hundredth of a pixel at 500 pixels.
const CHORDS: u32 = 512;

pub(crate) struct Ellipsoid(Transform);

impl Ellipsoid {
    pub fn new(transform: &Transform, centre: Vec3, radius: f64) -> Self {
        Self(Transform::new(transform.linear * radius, transform.point(centre)))
    }

    fn corner(&self, unit: DVec3) -> SurfacePoint {
        SurfacePoint { at: self.0.linear * unit + self.0.offset, coords: unit }
    }

    /// Where the line from the origin enters and leaves.
    pub fn cross(&self, direction: DVec3) -> Option<[Contact; 2]> {
        let (x, y) = direction.any_orthonormal_pair();
        let [x, y] = [x, y].map(|normal| self.0.pull_back(&Plane::new(normal, 0.0)));
        let along = x.normal.cross(y.normal);
        let closest =
            (x.normal * y.offset - y.normal * x.offset).cross(along) / along.length_squared();
        let half_chord_squared = 1.0 - closest.length_squared();
        (half_chord_squared >= -ROUNDING).then(|| {
            let half_chord =
                along.normalize() * half_chord_squared.max(0.0).sqrt() * self.0.winding();
            [(closest - half_chord, false), (closest + half_chord, true)].map(|(unit, back)| {
                Contact::crossing(self.corner(unit), direction, back, Touch::Through)
            })
        })
    }

    /// The points nearest to the origin and furthest from it, and then the one other of each that may be
    /// so among its neighbours (Martínez 1994). A clip can leave just that one.
    ///
    /// Along the principal axes, each is where a Lagrange multiplier puts it on the unit sphere.
    pub fn extremes(&self) -> [SurfacePoint; 4] {
        let Transform { linear, offset, .. } = self.0;
        let (squares, axes) = symmetric_eigen(linear.transpose() * linear);
        let pull = axes.transpose() * (linear.transpose() * offset);
        [(1.0, true), (-1.0, true), (1.0, false), (-1.0, false)].map(|(sign, is_global)| {
            let (gaps, pull) = (squares * sign - (squares * sign).min_element(), pull * sign);
            let unit_at = |multiplier: f64| -pull / (gaps + multiplier + f64::MIN_POSITIVE);
            let (length, widest) = (pull.length(), gaps.max_element());
            let middle_gap = gaps.element_sum() - widest;
            let least = f64::EPSILON * if is_global { length } else { length.max(middle_gap) };
            let (mut low, mut high) = match is_global {
                true => ((length - widest).max(0.0), length),
                false => (-middle_gap, -least - 2.0 * f64::MIN_POSITIVE),
            };
            while high - low > least.max(f64::MIN_POSITIVE) {
                let middle = low.midpoint(high);
                let unit = unit_at(middle);
                let is_long = unit.length_squared() > 1.0;
                // Below zero the length falls and rises again, and the root on the rise is wanted.
                let is_rising = unit.dot(unit / (gaps + middle)) < 0.0;
                let is_below = if is_global { is_long } else { !(is_long && is_rising) };
                *if is_below { &mut low } else { &mut high } = middle;
            }
            // With no pull along the least axis, that axis makes up the length.
            let (mut unit, axis) = (unit_at(high), gaps.min_position());
            let lack = 1.0 - unit.length_squared();
            if lack > ROUNDING {
                unit[axis] = (lack + unit[axis] * unit[axis]).sqrt().copysign(unit[axis]);
            }
            self.corner(axes * unit.normalize_or(DVec3::X))
        })
    }

    /// The point that lies furthest against a plane's normal.
    pub fn lowest(&self, plane: &Plane) -> SurfacePoint {
        self.corner(-self.0.pull_back(plane).normal.normalize_or(DVec3::X))
    }

    /// A function on the unit sphere that is positive on the side turned away from the eye.
    pub fn facing(&self, camera: &Camera) -> Plane {
        let adjugate: DMat3 = self.0.cofactors().transpose();
        let facing = match camera.projection {
            Projection::Perspective => {
                Plane::new(adjugate * self.0.offset, self.0.linear.determinant())
            }
            Projection::Orthographic { direction, .. } => Plane::new(adjugate * direction, 0.0),
        };
        facing.scaled(self.0.winding())
    }

    /// Whether a point of the unit sphere shows its inside. The silhouette itself shows the outside.
    pub fn is_past_silhouette(&self, camera: &Camera, unit: DVec3) -> bool {
        let facing = self.facing(camera);
        facing.at(unit) > NOISE * facing.normal.length()
    }

    /// A half-space on the unit sphere, drawn in a little so that rounding cannot clip its own circle.
    pub fn section(&self, plane: &Plane) -> Plane {
        const INSET: f64 = 1e-9;
        let local = self.0.pull_back(plane);
        Plane::new(local.normal, local.offset - INSET * local.normal.length())
    }

    /// The chords of the circle in which a plane cuts the unit sphere.
    pub fn circle(&self, plane: Plane) -> impl Iterator<Item = [SurfacePoint; 2]> {
        let length = plane.normal.length();
        let (axis, height) = (plane.normal / length, -plane.offset / length);
        let (x, y) =
            if height.abs() < 1.0 { axis.any_orthonormal_pair() } else { Default::default() };
        let (step, mut spoke) =
            (DVec2::from_angle(TAU / f64::from(CHORDS)), DVec2::X * (1.0 - height * height).sqrt());
        let at = move |spoke: DVec2| self.corner(axis * height + x * spoke.x + y * spoke.y);
        (0..if height.abs() < 1.0 { CHORDS } else { 0 }).map(move |_| {
            let from = at(spoke);
            spoke = step.rotate(spoke);
            [from, at(spoke)]
        })
    }
}
