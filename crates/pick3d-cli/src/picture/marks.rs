//! What is drawn over the scene: pointers, their reach and their hits.

use glam::DVec3;
use pick3d::Hit;
use tiny_skia::{LineCap, Paint, PathBuilder, Stroke, Transform};

use super::Picture;
use crate::camera::Camera;

type Rgba = [u8; 4];

const WHITE: Rgba = [255, 255, 255, 255];
const GREY: Rgba = [170, 178, 192, 255];
const GREEN: Rgba = [130, 255, 170, 255];
/// Under every line, so that it shows on any colour.
const HALO: Rgba = [10, 12, 20, 170];

// In pixels.
const LINE_WIDTH: f32 = 2.0;
const HALO_WIDTH: f32 = 4.5;
const RING_RADIUS: f32 = 9.0;
const TICK_END: f32 = 17.0;
const DOT_RADIUS: f32 = 1.5;
const NORMAL_LENGTH: f64 = 70.0;

impl Picture {
    /// A sight around the pointer, white for a hit and grey for a miss, and the circle of its reach.
    pub fn mark_pointer(&mut self, pixel: [f64; 2], reach: f64, is_hit: bool) {
        let [x, y] = pixel.map(|value| value as f32);
        let radius = if reach > 0.0 { reach as f32 } else { RING_RADIUS };
        let end = radius + TICK_END - RING_RADIUS;
        let mut path = PathBuilder::new();
        path.push_circle(x, y, radius);
        for (across, down) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
            path.move_to(x + across * radius, y + down * radius);
            path.line_to(x + across * end, y + down * end);
        }
        self.stroke(path, if is_hit { WHITE } else { GREY });
    }

    /// A dot on the hit, with a line along its normal.
    pub fn mark_hit(&mut self, camera: &Camera, hit: &Hit) {
        let project = |point: DVec3| {
            camera.view.project(point.to_array()).map(|[x, y, _]| (x as f32, y as f32))
        };
        let position = DVec3::from(hit.position);
        let Some((x, y)) = project(position) else { return };
        let mut path = PathBuilder::new();
        path.push_circle(x, y, DOT_RADIUS);
        let length = NORMAL_LENGTH * camera.pixel_size(position);
        if let Some(tip) =
            hit.normal.and_then(|normal| project(position + DVec3::from(normal) * length))
        {
            path.move_to(x, y);
            path.line_to(tip.0, tip.1);
        }
        self.stroke(path, GREEN);
    }

    fn stroke(&mut self, path: PathBuilder, color: Rgba) {
        // A path too far outside the picture to be finite has nothing to draw.
        let Some(path) = path.finish() else { return };
        for ([red, green, blue, alpha], width) in [(HALO, HALO_WIDTH), (color, LINE_WIDTH)] {
            let mut paint = Paint::default();
            paint.set_color_rgba8(red, green, blue, alpha);
            let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
            self.0.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
        }
    }
}
