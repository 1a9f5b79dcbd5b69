//! Looking for a primitive with rays, where the tiles left it open.

use std::ops::ControlFlow;

use glam::{DMat3, DVec2, DVec3};

use super::Candidate;
use crate::geometry::Primitive;
use crate::index::Budget;
use crate::intersect::{Corner, Find, Nearest};
use crate::math::Plane;
use crate::select::Area;
use crate::select::exact::stop_if;
use crate::select::outline::Share;
use crate::select::outline::flat::{Rect, sides};
use crate::select::subject::Subject;
use crate::{Kind, Scene};

impl Candidate<'_> {
    pub(super) fn probe(&mut self, scene: &Scene, area: &Area, by_object: bool) {
        let subject = &Subject::new(area, self.id, self.object);
        let Rect { min, max } = area.outline.bounds.grown(-0.5 * area.outline.slack);
        let frustum = subject.lens.frustum(min, max);
        let arrays = self.object.geometry().primitives();
        if by_object && !self.is_seen {
            let is_unhidden = |cap: &Find| !scene.hides(subject.lens, &area.filter, cap);
            self.is_seen = subject.any_cap_inside(&Budget::for_area(), &is_unhidden);
        }
        self.judged.toggle_range(..);
        self.judged.intersect_with(&self.primitives);
        for id in self.judged.ones() {
            if by_object && self.is_seen {
                return;
            }
            if (Probe { scene, area, subject, frustum: &frustum, primitive: arrays.get(id as u32) })
                .sees()
            {
                self.seen.insert(id);
                self.is_seen = true;
            }
        }
    }
}

struct Probe<'a> {
    scene: &'a Scene,
    area: &'a Area<'a>,
    subject: &'a Subject<'a>,
    frustum: &'a [Plane; 6],
    primitive: Primitive,
}

/// A sum of places on a primitive, as barycentric weights, each times an area or a length.
#[derive(Clone, Copy, Default)]
struct Mass(DVec3);

impl Mass {
    fn of_polygon(corners: &[DVec3]) -> Self {
        let triangles =
            sides(corners).map(|[b, c]| (corners[0] + b + c) * corners[0].dot(b.cross(c)));
        let sum: DVec3 = triangles.sum();
        Self(sum * sum.element_sum().signum())
    }

    fn amount(self) -> f64 {
        self.0.element_sum()
    }
}

impl Probe<'_> {
    fn sees(&self) -> bool {
        let Subject { placed, lens, .. } = self.subject;
        let at_centroid = match placed.kind {
            Kind::Point => self.sees_at(DVec3::X),
            Kind::Sphere => self.sees_at_point(self.subject.screen(self.primitive.corners[0])),
            _ => {
                let (mut total, mut largest) = (Mass::default(), Mass::default());
                self.each_part(&mut |part| {
                    total.0 += part.0;
                    largest = if part.amount() > largest.amount() { part } else { largest };
                });
                // The centroid of a concave part, or of several, can lie outside them.
                [total, largest].into_iter().find_map(|mass| self.sees_at(mass.0 / mass.amount()))
            }
        };
        at_centroid.or_else(|| self.sees_at_point(self.subject.touch(&self.primitive)?))
            == Some(true)
            || (placed.kind == Kind::Segment
                && placed
                    .pieces(lens, self.frustum, &self.primitive, &mut |piece| {
                        self.along_pixels(piece)
                    })
                    .is_break())
    }

    /// Reports the parts of a triangle or a segment that are drawn in the area.
    fn each_part(&self, report: &mut dyn FnMut(Mass)) {
        let Subject { placed, lens, outline, .. } = self.subject;
        let rows = [lens.x, lens.y, lens.w];
        let [a, b, c] = placed
            .corners(&self.primitive)
            .map(|corner| DVec3::from(rows.map(|row| row.at(corner.at))));
        // The adjugate of the projection takes a point on screen to its weights.
        let weights_from_screen = DMat3::from_cols(b.cross(c), c.cross(a), a.cross(b)).transpose();
        _ = placed.pieces(lens, self.frustum, &self.primitive, &mut |piece| {
            let polygon = self.subject.on_screen(piece);
            if placed.kind == Kind::Segment {
                sides(piece).take(1).for_each(|ends| self.each_stretch(ends, report));
            } else if outline.share(&Rect::around(&polygon)) == Share::All
                || outline.is_rectangle()
                || placed.shows_back(lens, &self.primitive).is_none()
            {
                report(Mass::of_polygon(
                    &piece.iter().map(|corner| corner.coords).collect::<Weights>(),
                ));
            } else {
                let lift = |point: &DVec2| {
                    let weights = weights_from_screen * point.extend(1.0);
                    weights / weights.element_sum()
                };
                report(Mass::of_polygon(
                    &outline.part_within(&polygon).iter().map(lift).collect::<Weights>(),
                ));
            }
            ControlFlow::Continue(())
        });
    }

    fn each_stretch(&self, [from, to]: [Corner; 2], report: &mut dyn FnMut(Mass)) {
        let Subject { lens, outline, .. } = self.subject;
        let stretches = outline.stretches([from, to].map(|end| lens.screen(end.at)));
        for (ends, _) in stretches.filter(|&(_, is_inside)| is_inside) {
            let [start, end] = ends.map(|along| from.lerp_on_screen(&to, along, lens).coords);
            report(Mass((start + end) * (end.y - start.y).abs()));
        }
    }

    /// Whether a spot is unhidden; `None` if it is not drawn in the area.
    fn sees_at(&self, coords: DVec3) -> Option<bool> {
        let placed = &self.subject.placed;
        let [a, b, c] = placed.corners(&self.primitive).map(|corner| corner.at);
        let spot = Corner { at: a + (b - a) * coords.y + (c - a) * coords.z, coords };
        let is_drawn = coords.is_finite() && placed.keeps(&self.primitive, &spot);
        (is_drawn && self.is_inside(&spot))
            .then(|| self.is_unhidden(&placed.find_at(&self.primitive, spot)))
    }

    /// The same for the spot that is drawn at a point of the screen, or nearest to it.
    fn sees_at_point(&self, point: DVec2) -> Option<bool> {
        let Subject { placed, lens, outline, .. } = self.subject;
        let beside = || {
            let mut nearest = Nearest::new(lens, point);
            _ = placed.pieces(lens, &self.subject.surroundings(), &self.primitive, &mut |piece| {
                nearest.offer(piece)
            });
            Some(placed.find_beside(lens, &self.primitive, nearest.within(outline.slack)?))
        };
        let find = outline
            .contains(point)
            .then(|| self.subject.crossing(&self.primitive, point).or_else(beside))??;
        Some(self.is_unhidden(&find))
    }

    /// Breaks if a piece of a segment is seen from the centre of a pixel that it is drawn in.
    fn along_pixels(&self, piece: &[Corner]) -> ControlFlow<()> {
        let Subject { placed, lens, view, .. } = self.subject;
        let (halo, offset) = (0.5 * placed.object.width(), view.viewport().centre());
        let half_size = 0.5 * DVec2::from(view.viewport().size());
        let [from, to] = [piece[0], piece[piece.len().min(2) - 1]].map(|end| lens.screen(end.at));
        let screen = Rect { min: -half_size, max: half_size };
        let centres = |rect: Rect, axis: usize| {
            let [low, high] = [rect.min, rect.max].map(|corner| corner[axis] + offset[axis] - 0.5);
            (low.ceil() as i64..=high.floor() as i64)
                .map(move |pixel| pixel as f64 + 0.5 - offset[axis])
        };
        let Some(bounds) = Rect::around(&[from, to]).grown(halo).intersection(&screen) else {
            return ControlFlow::Continue(());
        };
        centres(bounds, 1).try_for_each(|y| {
            let row = Rect { min: bounds.min.with_y(y), max: bounds.max.with_y(y) };
            let near = row.grown(halo).span([from, to]).and_then(|span| {
                Rect::around(&span.map(|along| from.lerp(to, along))).grown(halo).intersection(&row)
            });
            near.into_iter().flat_map(|near| centres(near, 0)).try_for_each(|x| {
                let mut nearest = Nearest::new(lens, DVec2::new(x, y));
                _ = nearest.offer(piece);
                stop_if(nearest.within(halo).is_some_and(|(gap, spot)| {
                    self.is_inside(&spot)
                        && self.is_unhidden(&placed.find_beside(lens, &self.primitive, (gap, spot)))
                }))
            })
        })
    }

    fn is_inside(&self, spot: &Corner) -> bool {
        self.subject.outline.contains(self.subject.lens.screen(spot.at))
    }

    fn is_unhidden(&self, find: &Find) -> bool {
        !self.scene.hides(self.subject.lens, &self.area.filter, find)
    }
}

type Weights = smallvec::SmallVec<[DVec3; 8]>;
