//! What is drawn over the scene: pointers and their reach, hits, snaps and areas.

use glam::{DVec2, DVec3, dvec2};
use pick3d::{Area, Hit, Snap, SnapKind};
use tiny_skia::ColorU8;

use super::Picture;
use super::lines::{Rgba, circle, closed};
use crate::camera::Camera;
use crate::outline::Outline;

const WHITE: Rgba = [255, 255, 255, 255];
const GREY: Rgba = [170, 178, 192, 255];
const GREEN: Rgba = [130, 255, 170, 255];
/// An area lightens what it holds by one part in this many.
const VEIL: u8 = 12;

// In pixels.
const RING_RADIUS: f64 = 9.0;
const TICK_LENGTH: f64 = 8.0;
const DOT_RADIUS: f64 = 1.5;
const SNAP_RADIUS: f64 = 5.0;
const NORMAL_LENGTH: f64 = 70.0;

impl Picture {
    /// A sight around the pointer, white for a hit and grey for a miss, and the circle of its reach.
    pub fn mark_pointer(&mut self, pixel: [f64; 2], reach: f64, is_hit: bool) {
        let (centre, radius) = (DVec2::from(pixel), if reach > 0.0 { reach } else { RING_RADIUS });
        let mut lines = circle(centre, radius);
        for outwards in [DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y] {
            lines.push([radius, radius + TICK_LENGTH].map(|length| centre + outwards * length));
        }
        self.stroke(&lines, if is_hit { WHITE } else { GREY });
    }

    /// A dot on the hit, with a line along its normal.
    pub fn mark_hit(&mut self, camera: &Camera, hit: &Hit) {
        let position = DVec3::from(hit.position);
        let Some(spot) = project(camera, position) else { return };
        let length = NORMAL_LENGTH * camera.pixel_size(position);
        let tip = hit.normal.map(|normal| position + DVec3::from(normal) * length);
        let mut lines = circle(spot, DOT_RADIUS);
        lines.extend(tip.and_then(|tip| project(camera, tip)).map(|tip| [spot, tip]));
        self.stroke(&lines, GREEN);
    }

    /// As in CAD: a square on a vertex, a triangle on a midpoint, a ring on a centre, and so on.
    pub fn mark_snap(&mut self, camera: &Camera, snap: &Snap) {
        let Some(spot) = project(camera, snap.position.into()) else { return };
        let shape = |corners: &[[f64; 2]]| {
            closed(corners.iter().map(|&corner| spot + DVec2::from(corner) * SNAP_RADIUS))
        };
        let lines = match snap.kind {
            SnapKind::Vertex => shape(&[[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]),
            SnapKind::Midpoint => shape(&[[0.0, -1.5], [1.3, 0.75], [-1.3, 0.75]]),
            SnapKind::Edge => shape(&[[0.0, -1.3], [1.3, 0.0], [0.0, 1.3], [-1.3, 0.0]]),
            SnapKind::Intersection => shape(&[[-1.0, -1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, 1.0]]),
            SnapKind::Perpendicular => shape(&[[-1.0, -1.3], [-1.0, 1.0], [1.3, 1.0]]),
            SnapKind::Centre => circle(spot, SNAP_RADIUS),
            _ => circle(spot, DOT_RADIUS),
        };
        self.stroke(&lines, GREEN);
    }

    /// The outline, and a veil over the pixels that its `area` holds.
    pub fn mark_area(&mut self, outline: &Outline, area: &Area) {
        let width = self.0.width();
        for (number, pixel) in (0..).zip(self.0.pixels_mut()) {
            if area.contains([number % width, number / width].map(|at| f64::from(at) + 0.5)) {
                let [red, green, blue] = [pixel.red(), pixel.green(), pixel.blue()]
                    .map(|value| value + (u8::MAX - value) / VEIL);
                *pixel = ColorU8::from_rgba(red, green, blue, u8::MAX).premultiply();
            }
        }
        let lines = match *outline {
            Outline::Rectangle { from: [x0, y0], to: [x1, y1] } => {
                closed([dvec2(x0, y0), dvec2(x1, y0), dvec2(x1, y1), dvec2(x0, y1)].into_iter())
            }
            Outline::Circle { centre, radius } => circle(centre.into(), radius),
            Outline::Lasso(ref points) => closed(points.iter().copied().map(DVec2::from)),
        };
        self.stroke(&lines, WHITE);
    }
}

fn project(camera: &Camera, point: DVec3) -> Option<DVec2> {
    camera.view.project(point.to_array()).map(|[x, y, _]| dvec2(x, y))
}
