//! Occlusion culling by shadow frusta (Hudson et al. 1997).
//!
//! The space that one triangle hides is a few planes, which settle whole boxes without a ray.

use glam::{DVec2, DVec3};

use crate::Kind;
use crate::instance::{Instance, Intersection};
use crate::math::{DAabb, Flow, NOISE, Plane, Rect, sides};
use crate::view::Camera;

pub(crate) struct Shadow {
    priority: i32,
    /// They are for points measured from the camera's origin. One through an edge has that edge's key.
    planes: Vec<(Plane, Option<[[u32; 3]; 2]>)>,
}

impl Shadow {
    /// What the first drawn piece of a triangle hides, in a window on the screen.
    pub fn new(eye: &Camera, window: Rect, of: &Intersection, on: &Instance) -> Option<Self> {
        let normal = of.normal().filter(|_| of.kind == Kind::Triangle)?;
        let away = if on.shows_back(eye, &of.primitive)? { normal } else { -normal };
        let depth = away.dot(on.transform.point(of.primitive.corners[0])) + 2.0 * of.uncertainty();
        let mut planes = vec![(Plane::new(away, -depth), None)];

        let (Rect { min, max }, margin, mut polygon) = (window, window.size(), Vec::new());
        let wider = eye.frustum(Rect { min: min - margin, max: max + margin });
        _ = on.pieces(eye, &wider, &of.primitive, &mut |piece| {
            polygon.extend(piece.iter().map(|corner| (eye.screen(corner.at), corner.coords)));
            Flow::Break(())
        });
        // The sides are drawn in by far more than the rounding of the corners.
        let inset = (margin / 1024.0 + 1024.0 * NOISE * max.abs().max(min.abs())).max_element();
        let middle = polygon.iter().map(|it| it.0).sum::<DVec2>() / polygon.len() as f64;
        for [(from, start), (to, end)] in sides(&polygon) {
            let across = (to - from).try_normalize()?.perp();
            // A sliver is no use, and its sides may face the wrong way.
            let inward =
                across * Some(across.dot(middle - from)).filter(|it| it.abs() > inset)?.signum();
            let offset = -inward.dot(from) - inset;
            // A side that misses the window does not limit the shadow there.
            if (inward * min).min(inward * max).element_sum() + offset <= 0.0 {
                let Camera { x, y, w, .. } = eye;
                let edge = (0..3).find(|&side| (start + end)[(side + 2) % 3] == 0.0);
                let key = edge.map(|side| of.primitive.sides()[side].0);
                planes.push((x.scaled(inward.x).plus(inward.y, y).plus(offset, w), key));
            }
        }
        (polygon.len() > 2).then_some(Self { priority: of.object.priority(), planes })
    }

    /// Whether it covers the whole window.
    pub fn is_whole(&self) -> bool {
        self.planes.len() == 1
    }

    /// One shadow for two of an object's triangles that lie either side of an edge, as a wall's do.
    pub fn joined(&self, other: &Self) -> Option<Self> {
        let mut pairs = self.planes.iter().flat_map(|a| other.planes.iter().map(move |b| (a, b)));
        let (seam, _) =
            pairs.find(|(a, b)| a.1.is_some() && a.1 == b.1 && a.0.normal.dot(b.0.normal) < 0.0)?;
        let rest = self.planes.iter().chain(&other.planes).filter(|it| it.1 != seam.1);
        Some(Self { planes: rest.map(|it| (it.0, None)).collect(), ..*self })
    }

    /// Whether all between some corners, which are off by at most `noise`, is hidden in the window.
    pub fn hides_corners(&self, corners: &[DVec3; 3], noise: f64, priority: i32) -> bool {
        let is_behind = |plane: &Plane| {
            let margin = noise * plane.normal.abs().element_sum();
            corners.iter().all(|&corner| plane.at(corner) > margin)
        };
        priority <= self.priority && self.planes.iter().all(|it| is_behind(&it.0))
    }

    /// Whether all of a box is hidden in the window. It must have room for its contents' uncertainty.
    pub fn hides(&self, aabb: &DAabb, origin: DVec3, priority: i32) -> bool {
        priority <= self.priority && self.planes.iter().all(|it| aabb.least(&it.0, origin) > 0.0)
    }
}
