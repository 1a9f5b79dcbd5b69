//! The spot on a primitive that is nearest to the pointer on screen.

use glam::DVec2;

use super::contact::SurfacePoint;
use crate::math::{Flow, NOISE, denoise, sides};
use crate::view::Camera;

/// Keeps the spot nearest to a screen position among the outlines that it is offered.
pub(crate) struct Nearest<'a> {
    camera: &'a Camera,
    pointer: DVec2,
    best: Option<(f64, SurfacePoint)>,
}

impl<'a> Nearest<'a> {
    pub fn new(camera: &'a Camera, pointer: DVec2) -> Self {
        Self { camera, pointer, best: None }
    }

    pub fn offer(&mut self, piece: &[SurfacePoint]) -> Flow {
        for [from, to] in sides(piece) {
            let (gap, spot) =
                if from.precedes(&to) { self.on_edge(from, to) } else { self.on_edge(to, from) };
            let is_better = |&(least, best): &(f64, SurfacePoint)| {
                // Seen edge on, two sides are equally near but for rounding, and the eye sees the first.
                let is_tie =
                    (gap - least).abs() <= NOISE * (least + self.pointer.abs().max_element());
                if is_tie {
                    self.camera.distance(spot.at) < self.camera.distance(best.at)
                } else {
                    gap < least
                }
            };
            if self.best.as_ref().is_none_or(is_better)
                && (gap + self.camera.distance(spot.at)).is_finite()
            {
                self.best = Some((gap, spot));
            }
        }
        Flow::Continue(())
    }

    /// The spot and its distance on screen.
    pub fn within(self, reach: f64) -> Option<(f64, SurfacePoint)> {
        self.best.filter(|&(gap, _)| gap <= reach)
    }

    fn on_edge(&self, from: SurfacePoint, to: SurfacePoint) -> (f64, SurfacePoint) {
        let camera = self.camera;
        let (start, end) = (camera.screen(from.at), camera.screen(to.at));
        let edge = end - start;
        let noise = NOISE * start.abs().max(self.pointer.abs()).max_element();
        let along = if edge.abs().max_element() > noise {
            ((self.pointer - start).dot(edge) / edge.length_squared()).clamp(0.0, 1.0)
        } else {
            // It points at the eye, which sees its nearer end.
            f64::from(camera.distance(to.at) < camera.distance(from.at))
        };
        let on_screen = if along < 1.0 { start + edge * along } else { end };
        (denoise(on_screen.distance(self.pointer)), from.lerp_on_screen(&to, along, camera))
    }
}
