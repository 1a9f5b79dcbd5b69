//! Where a query looks: in the world, and carried into the space of one tree.

use fearless_simd::{i32x16, prelude::*, u8x32};
use glam::{DVec3, Mat3A, Vec3A};

use super::ball::Ball;
use super::frustum::Frustum;
use super::ray::LocalRay;
use super::{Axis, BoxRows, VertexRow};
use crate::Ray;
use crate::math::{Aabb, NOISE, Plane, ROUNDING_F32, Rect, Transform};
use crate::view::Camera;

#[derive(Clone, Copy)]
pub(crate) enum Region<'a> {
    /// A ray up to a distance, its `t_max`.
    Ray(&'a Ray, f64),
    /// What a camera sees in a rectangle on its screen.
    Window(&'a Camera, Rect),
    /// What some half-spaces keep, for points measured from an origin.
    Planes(DVec3, &'a [Plane; 6]),
    /// A centre and a radius.
    Ball(DVec3, f64),
}

impl Region<'_> {
    /// The point from which the query measures.
    pub fn origin(&self) -> DVec3 {
        match self {
            Self::Ray(ray, _) => ray.origin,
            Self::Window(camera, _) => camera.origin,
            Self::Planes(origin, _) | Self::Ball(origin, _) => *origin,
        }
    }
}

/// A region in a tree's space.
#[derive(Clone)]
pub(crate) struct Volume {
    pub shape: Shape,
    /// Nothing further on is wanted. It is negative once the traversal is over.
    pub t_max: f32,
}

#[derive(Clone)]
pub(crate) enum Shape {
    Ray(LocalRay),
    Frustum(Frustum),
    Ball(Ball),
}

impl Volume {
    pub const EVERYTHING: Self = Self::of(Frustum::EVERYTHING);

    /// `None` if the region misses `aabb`. The transform must be relative to the region's origin.
    #[inline(always)]
    pub fn new(region: Region, transform: &Transform, aabb: &Aabb) -> Option<Self> {
        let planes = match region {
            _ if aabb.is_empty() => return None,
            Region::Window(camera, rect) => camera.frustum(rect),
            Region::Planes(_, planes) => *planes,
            Region::Ball(_, radius) => return Self::ball(radius, transform, aabb),
            Region::Ray(ray, t_max) => match LocalRay::new(ray, transform, aabb) {
                Ok(local) => {
                    let local = local?;
                    let t_max = local.t_at(if t_max < ray.far { t_max } else { ray.far });
                    return Some(Self { t_max, shape: Shape::Ray(local) });
                }
                // Planes need no inverse, so they follow a ray into a flattened object too.
                Err(_) => Camera::tube(ray).frustum(Rect::default()),
            },
        };
        let frustum = Frustum::new(&planes, transform, aabb);
        frustum.overlaps(aabb).then_some(Self::of(frustum))
    }

    #[inline(never)]
    fn ball(radius: f64, transform: &Transform, aabb: &Aabb) -> Option<Self> {
        let volume = match Ball::new(transform, aabb) {
            Some(ball) => Self { t_max: ball.t_at(radius), shape: Shape::Ball(ball) },
            None => Self::of(Frustum::new(&cube(radius), transform, aabb)),
        };
        volume.overlaps(aabb).then_some(volume)
    }

    pub const fn of(frustum: Frustum) -> Self {
        Self { shape: Shape::Frustum(frustum), t_max: f32::INFINITY }
    }

    /// Follows the region as it shrinks. `None` ends the traversal.
    #[inline(always)]
    pub fn narrow(&mut self, region: Option<Region>, transform: &Transform, aabb: &Aabb) {
        match (region, &mut self.shape) {
            (None, _) => self.stop(),
            (Some(Region::Ray(_, t)), Shape::Ray(ray)) => self.t_max = self.t_max.min(ray.t_at(t)),
            (Some(Region::Window(camera, rect)), Shape::Frustum(frustum)) => {
                *frustum = Frustum::new(&camera.frustum(rect), transform, aabb);
            }
            (Some(Region::Ball(_, radius)), Shape::Ball(ball)) => {
                self.t_max = self.t_max.min(ball.t_at(radius));
            }
            (Some(Region::Ball(_, radius)), Shape::Frustum(frustum)) => {
                *frustum = Frustum::new(&cube(radius), transform, aabb);
            }
            _ => {}
        }
    }

    pub fn stop(&mut self) {
        self.t_max = -1.0;
    }

    pub fn is_stopped(&self) -> bool {
        self.t_max < 0.0
    }

    /// The scalar twin of [`Self::boxes`].
    pub fn overlaps(&self, aabb: &Aabb) -> bool {
        match &self.shape {
            Shape::Ray(ray) => ray.slabs.overlaps(aabb, self.t_max),
            Shape::Frustum(frustum) => !self.is_stopped() && frustum.overlaps(aabb),
            Shape::Ball(ball) => ball.distance(aabb) <= self.t_max,
        }
    }

    /// A bit for each box that the volume may reach, and the bits of the distance at which it does.
    #[inline(always)]
    pub fn boxes<S: Simd>(&self, simd: S, rows: &BoxRows, space: Space) -> (u64, i32x16<S>) {
        match (&self.shape, space) {
            (Shape::Ray(ray), Space::Same) => ray.slabs.boxes(simd, rows, self.t_max),
            (Shape::Ray(ray), Space::Shifted(by)) => ray.shifted(by).boxes(simd, rows, self.t_max),
            (Shape::Ray(ray), Space::Rotated(by)) => ray.rotated(by).boxes(simd, rows, self.t_max),
            (Shape::Frustum(frustum), Space::Same) => frustum.boxes(simd, rows),
            (Shape::Frustum(frustum), Space::Shifted(by)) => frustum.shifted(by).boxes(simd, rows),
            (Shape::Frustum(frustum), Space::Rotated(by)) => frustum.rotated(by).boxes(simd, rows),
            (Shape::Ball(ball), space) => match space {
                Space::Same => *ball,
                Space::Shifted(by) => ball.shifted(by),
                Space::Rotated(by) => ball.rotated(by),
            }
            .boxes(simd, rows, self.t_max),
        }
    }

    /// For each vertex, a bit for each of up to eight half-spaces that it is surely outside of.
    ///
    /// A primitive whose vertices share a bit misses the volume (Cohen and Sutherland).
    #[inline(always)]
    pub fn outcodes<'a, S: Simd>(&self, simd: S, row: impl Fn(Axis) -> &'a VertexRow) -> u8x32<S> {
        let frustum = match &self.shape {
            Shape::Ray(ray) => return ray.outcodes(simd, row),
            Shape::Frustum(frustum) => frustum,
            Shape::Ball(ball) => &ball.cube(Vec3A::ZERO, self.t_max),
        };
        frustum.outcodes(simd, [row(Axis::X), row(Axis::Y), row(Axis::Z)])
    }
}

/// The sides of the cube around a ball. They need no inverse, so they follow it into a flattened object.
fn cube(radius: f64) -> [Plane; 6] {
    let [x, y, z] = DVec3::AXES;
    [x, -x, y, -y, z, -z].map(|normal| Plane::new(normal, radius * (1.0 + NOISE)))
}

/// How the coordinates of a node's boxes relate to the volume's.
#[derive(Clone, Copy)]
pub(crate) enum Space<'a> {
    Same,
    /// They are measured from this point.
    Shifted(Vec3A),
    /// They are this rotation of the volume's.
    Rotated(&'a Mat3A),
}

impl Space<'_> {
    /// A box around one in these coordinates, with any rotation undone.
    pub fn restore(self, aabb: Aabb) -> Aabb {
        let Self::Rotated(frame) = self else { return aabb };
        // The way there and the way back each sum three products, and the rotation is a few ulps off.
        let (back, error) = (frame.transpose(), 16.0 * ROUNDING_F32 * aabb.magnitude());
        let (centre, reach) = (back * aabb.centre(), back.abs() * aabb.size() * 0.5 + error);
        Aabb { min: centre - reach, max: centre + reach }
    }
}
