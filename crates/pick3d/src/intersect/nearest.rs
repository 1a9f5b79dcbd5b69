//! The spot on a primitive that is nearest to the pointer on screen.

use std::ops::ControlFlow;

use glam::{DVec2, DVec3};

use super::find::Touch;
use super::{Contact, Corner, Find, Placed};
use crate::geometry::Primitive;
use crate::math::{NOISE, denoise};
use crate::query::Beam;
use crate::view::Lens;
use crate::{Cull, Kind};

impl<'a> Placed<'a> {
    /// The nearest spot on the outline of what is drawn, if it is in reach.
    ///
    /// The object must be placed from the origin of the beam's lens.
    pub fn beside(&self, beam: &Beam, primitive: &Primitive) -> Option<Find<'a>> {
        let halo = beam.halo(self.object);
        let (reach, frustum) = beam.around(self.object);
        let mut nearest = Nearest::new(&beam.lens, beam.centre);
        _ = self.pieces(&beam.lens, &frustum, primitive, &mut |piece| nearest.offer(piece));
        let mut find = self.find_beside(&beam.lens, primitive, nearest.within(reach)?);
        find.contact.gap = (find.contact.gap - halo).max(0.0);
        Some(find)
    }

    /// A find that only says where a spot is. A sphere's spot is its centre.
    pub fn find_at(&self, primitive: &Primitive, corner: Corner) -> Find<'a> {
        let spot = if self.kind == Kind::Sphere {
            Corner { coords: DVec3::ZERO, ..corner }
        } else {
            corner
        };
        self.find(
            primitive,
            Contact { spot, distance: 0.0, gap: 0.0, back: false, touch: Touch::Beside },
        )
    }

    /// A find at a spot that is `gap` from the pointer.
    pub fn find_beside(
        &self,
        lens: &Lens,
        primitive: &Primitive,
        (gap, spot): (f64, Corner),
    ) -> Find<'a> {
        let back = match self.kind {
            Kind::Triangle => self.shows_back(lens, primitive).unwrap_or(false),
            Kind::Sphere if self.object.cull() == Cull::None => {
                self.ellipsoid(primitive).is_past_silhouette(lens, spot.coords)
            }
            _ => self.culls(false),
        };
        self.find(
            primitive,
            Contact { spot, distance: lens.distance(spot.at), gap, back, touch: Touch::Beside },
        )
    }
}

/// Keeps the spot nearest to a screen position among the outlines that it is offered.
pub(crate) struct Nearest<'a> {
    lens: &'a Lens,
    pointer: DVec2,
    best: Option<(f64, Corner)>,
}

impl<'a> Nearest<'a> {
    pub fn new(lens: &'a Lens, pointer: DVec2) -> Self {
        Self { lens, pointer, best: None }
    }

    pub fn offer(&mut self, piece: &[Corner]) -> ControlFlow<()> {
        // A segment has one edge, not two.
        let edges = if piece.len() == 2 { 1 } else { piece.len() };
        for (from, to) in piece.iter().zip(piece.iter().cycle().skip(1)).take(edges) {
            let (gap, spot) =
                if from.precedes(to) { self.on_edge(from, to) } else { self.on_edge(to, from) };
            let is_better = |&(least, best): &(f64, Corner)| {
                // Seen edge on, two sides are equally near but for rounding, and the eye sees the first.
                let is_tie =
                    (gap - least).abs() <= NOISE * (least + self.pointer.abs().max_element());
                if is_tie {
                    self.lens.distance(spot.at) < self.lens.distance(best.at)
                } else {
                    gap < least
                }
            };
            if self.best.as_ref().is_none_or(is_better)
                && (gap + self.lens.distance(spot.at)).is_finite()
            {
                self.best = Some((gap, spot));
            }
        }
        ControlFlow::Continue(())
    }

    /// The spot and its distance on screen.
    pub fn within(self, reach: f64) -> Option<(f64, Corner)> {
        self.best.filter(|&(gap, _)| gap <= reach)
    }

    fn on_edge(&self, from: &Corner, to: &Corner) -> (f64, Corner) {
        let lens = self.lens;
        let (start, end) = (lens.screen(from.at), lens.screen(to.at));
        let edge = end - start;
        let noise = NOISE * start.abs().max(self.pointer.abs()).max_element();
        let along = if edge.abs().max_element() > noise {
            ((self.pointer - start).dot(edge) / edge.length_squared()).clamp(0.0, 1.0)
        } else {
            // It points at the eye, which sees its nearer end.
            f64::from(lens.distance(to.at) < lens.distance(from.at))
        };
        let on_screen = if along < 1.0 { start + edge * along } else { end };
        (denoise(on_screen.distance(self.pointer)), from.lerp_on_screen(to, along, lens))
    }
}
