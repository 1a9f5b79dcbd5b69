//! A query's region in one index's space, in f32: it may admit too much, but never too little.

mod frustum;
mod line;

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use frustum::Frustum;
use glam::DVec2;
pub(super) use line::Line;

use super::tree::Node;
use crate::math::{Bounds, Placement, Plane};
use crate::view::{Lens, Ray};

/// Bounds the relative error of the few f32 operations in any test here.
const SLACK: f32 = 4.0 * f32::EPSILON;

/// Where a query looks, for points measured from its origin.
#[derive(Clone, Copy)]
pub(crate) enum Region<'a> {
    Ray(&'a Ray),
    /// The near plane comes first.
    Frustum(&'a [Plane; 6]),
}

pub(crate) struct Sieve {
    shape: Shape,
    /// Nothing further on than this is wanted. Negative once the search is over.
    pub(super) limit: f32,
}

enum Shape {
    Line(Line),
    Frustum(Frustum),
}

impl Sieve {
    /// `None` if the region misses `bounds`.
    #[inline(always)]
    pub fn new(region: Region, placement: &Placement, bounds: &Bounds) -> Option<Self> {
        let frustum = match region {
            _ if bounds.is_empty() => return None,
            Region::Frustum(planes) => Frustum::new(planes, placement, bounds),
            Region::Ray(ray) => match Line::carry(ray, placement, bounds) {
                Some(carried) => {
                    let line = Line::new(&carried, ray, bounds)?;
                    return Some(Self { limit: line.limit_at(ray.far), shape: Shape::Line(line) });
                }
                None => Frustum::new(
                    &Lens::tube(ray).frustum(DVec2::ZERO, DVec2::ZERO),
                    placement,
                    bounds,
                ),
            },
        };
        frustum
            .admits(bounds)
            .then_some(Self { shape: Shape::Frustum(frustum), limit: f32::INFINITY })
    }

    /// A sieve for boxes alone, which takes each as larger by `margin` on every side.
    pub fn widened(&self, margin: f32) -> Self {
        let margin = margin * (1.0 + 2.0 * SLACK);
        let shape = match &self.shape {
            Shape::Line(line) => Shape::Line(line.widened(margin)),
            Shape::Frustum(frustum) => Shape::Frustum(frustum.widened(margin)),
        };
        Self { shape, limit: self.limit }
    }

    /// Lets the search skip what is further along the ray. Negative infinity ends any search.
    #[inline(always)]
    pub fn stop_at(&mut self, distance: f64) {
        if distance == f64::NEG_INFINITY {
            self.limit = -1.0;
        } else if let Shape::Line(line) = &self.shape
            && distance < f64::INFINITY
        {
            self.limit = self.limit.min(line.limit_at(distance));
        }
    }

    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.limit < 0.0
    }

    #[inline(always)]
    pub(super) fn as_line(&self) -> Option<&Line> {
        match &self.shape {
            Shape::Line(line) => Some(line),
            Shape::Frustum(_) => None,
        }
    }

    /// The scalar twin of [`Self::children`].
    #[inline(always)]
    pub fn admits(&self, bounds: &Bounds) -> bool {
        match &self.shape {
            Shape::Line(line) => line.admits(bounds, self.limit),
            Shape::Frustum(frustum) => !self.is_over() && frustum.admits(bounds),
        }
    }

    /// Which of a node's boxes the region may reach, and how far on each begins.
    #[inline(always)]
    pub(super) fn children<S: Simd>(&self, simd: S, node: &Node) -> (mask32x16<S>, f32x16<S>) {
        match &self.shape {
            Shape::Line(line) => line.children(simd, node, self.limit),
            Shape::Frustum(frustum) => frustum.children(simd, node),
        }
    }

    /// The order in which [`Self::outcodes`] takes the coordinates.
    #[inline(always)]
    pub(super) fn axes(&self) -> [usize; 3] {
        self.as_line().map_or([0, 1, 2], Line::axes)
    }

    /// For each vertex, a bit for each of up to eight half-spaces that it is surely outside of.
    ///
    /// A primitive whose vertices share a bit misses the region. NaN gives no bits.
    #[inline(always)]
    pub(super) fn outcodes<S: Simd>(&self, simd: S, rows: [f32x16<S>; 3]) -> u32x16<S> {
        match &self.shape {
            Shape::Line(line) => line.outcodes(simd, rows),
            Shape::Frustum(frustum) => frustum.outcodes(simd, rows),
        }
    }
}
