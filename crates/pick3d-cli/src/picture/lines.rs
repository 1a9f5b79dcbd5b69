//! Lines over a picture. They are cut to it first: tiny-skia panics on a path far outside.

use std::f64::consts::TAU;

use glam::{DVec2, uvec2};
use tiny_skia::{LineCap, Paint, PathBuilder, Stroke, Transform};

use super::Picture;

pub type Rgba = [u8; 4];
pub type Line = [DVec2; 2];

/// Under every line, so that it shows on any colour.
const HALO: Rgba = [10, 12, 20, 170];
// In pixels.
const LINE_WIDTH: f32 = 2.0;
const HALO_WIDTH: f32 = 4.5;
/// Short paths keep a lasso that crosses itself thousands of times quick to draw.
const LINES_A_PATH: usize = 256;

impl Picture {
    pub(super) fn stroke(&mut self, lines: &[Line], color: Rgba) {
        let size = uvec2(self.0.width(), self.0.height()).as_dvec2();
        let path = |lines: &[Line]| {
            let mut path = PathBuilder::new();
            for line in lines.iter().filter_map(|&line| within(line, size)) {
                let [from, to] = line.map(|end| end.as_vec2());
                path.move_to(from.x, from.y);
                path.line_to(to.x, to.y);
            }
            path.finish()
        };
        let paths: Vec<_> = lines.chunks(LINES_A_PATH).filter_map(path).collect();
        for ([red, green, blue, alpha], width) in [(HALO, HALO_WIDTH), (color, LINE_WIDTH)] {
            let mut paint = Paint::default();
            paint.set_color_rgba8(red, green, blue, alpha);
            let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
            for path in &paths {
                self.0.stroke_path(path, &paint, &stroke, Transform::identity(), None);
            }
        }
    }
}

/// The sides of a polygon.
pub fn closed(corners: impl Iterator<Item = DVec2> + Clone) -> Vec<Line> {
    corners.clone().zip(corners.cycle().skip(1)).map(Line::from).collect()
}

/// True to a tenth of a pixel, up to a radius of some millions.
pub fn circle(centre: DVec2, radius: f64) -> Vec<Line> {
    let sides = (8.0 * radius.sqrt()).clamp(12.0, 16_384.0) as u32;
    let corner =
        |side| centre + DVec2::from_angle(TAU * f64::from(side) / f64::from(sides)) * radius;
    closed((0..sides).map(corner))
}

/// The part of a line that can show in a picture of this size.
fn within([from, to]: Line, size: DVec2) -> Option<Line> {
    let margin = DVec2::splat(HALO_WIDTH.into());
    let (low, high) = (-margin, size + margin);
    let [at_low, at_high] = [low, high].map(|side| (side - from) / (to - from));
    let enters = at_low.min(at_high).max_element().max(0.0);
    let leaves = at_low.max(at_high).min_element().min(1.0);
    let line = [enters, leaves].map(|along| from.lerp(to, along).clamp(low, high));
    (enters <= leaves && (to - from).is_finite()).then_some(line)
}
