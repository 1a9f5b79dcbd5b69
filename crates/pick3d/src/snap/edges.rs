//! Finding the edges near a pointer: segments, boundaries and creases.
//!
//! The triangles at an edge in reach are all in reach themselves, so no adjacency is kept. They are
//! matched by position, which works on unwelded meshes too.

use std::f64::consts::PI;

use glam::{DVec3, Vec3};

use super::Contest;
use crate::geometry::Primitive;
use crate::intersect::{Corner, Nearest, Placed};
use crate::math::sort_by_key;
use crate::pick::Gatherer;
use crate::query::Beam;
use crate::{Filter, Kind, Object, ObjectId, Scene};

/// One side of one primitive.
pub(super) struct Side<'a> {
    id: ObjectId,
    object: &'a Object,
    /// The bits of the ends, in an order that every primitive there agrees on.
    key: [[u32; 3]; 2],
    primitive: Primitive,
    first_corner: usize,
}

impl<'a> Side<'a> {
    fn ends(&self, placed: &Placed) -> [Corner; 2] {
        let corners = placed.corners(&self.primitive);
        [corners[self.first_corner], corners[(self.first_corner + 1) % 3]]
    }

    /// The direction in which a triangle leaves this side, and the angle that rounding may add.
    fn wing(&self, placed: &Placed) -> (DVec3, f64) {
        let corner =
            |step: usize| self.primitive.corners[(self.first_corner + step) % 3].as_dvec3();
        let [edge, spoke] = [1, 2].map(|step| placed.placement.linear * (corner(step) - corner(0)));
        let wing = spoke.reject_from(edge);
        let rounding = placed.placement.uncertainty(self.primitive.magnitude());
        (wing, rounding / wing.length())
    }

    /// Enters the middle of the side, or else its spot nearest to the pointer.
    pub fn enter(&self, contest: &mut Contest<'_, 'a>, midpoint: bool) {
        let lens = &contest.beam.lens;
        let placed = Placed::new(self.id, self.object, lens.origin, contest.filter);
        let [from, to] = self.ends(&placed);
        let middle =
            Corner { at: from.at.midpoint(to.at), coords: from.coords.midpoint(to.coords) };
        let part: &[Corner] = if midpoint { &[middle] } else { &[from, to] };
        contest.enter(&placed, &self.primitive, part);
    }
}

/// The sides in reach that are edges, once for each primitive there.
pub(super) fn in_reach<'a>(
    scene: &'a Scene,
    beam: &Beam,
    filter: &Filter<'a>,
    crease_angle: f64,
) -> Vec<Side<'a>> {
    let mut sides = Sides(Vec::new());
    scene.gather(beam, filter, &mut sides);
    let mut sides = sides.0;
    sort_by_key(&mut sides, |side| (side.id, side.key, side.primitive.id));
    let groups = sides.chunk_by(|a, b| (a.id, a.key) == (b.id, b.key));
    let verdicts: Vec<bool> = groups
        .flat_map(|group| {
            let placed = Placed::new(group[0].id, group[0].object, beam.lens.origin, filter);
            let is_edge = placed.kind == Kind::Segment || !is_smooth(group, &placed, crease_angle);
            std::iter::repeat_n(is_edge, group.len())
        })
        .collect();
    sides.into_iter().zip(verdicts).filter_map(|(side, is_edge)| is_edge.then_some(side)).collect()
}

/// Whether the surface carries on across a side, and does nothing else there.
///
/// Winding plays no part, and a triangle that is stored twice counts once.
fn is_smooth(group: &[Side], placed: &Placed, crease_angle: f64) -> bool {
    let (first, first_rounding) = group[0].wing(placed);
    let mut carries_on = false;
    for (wing, rounding) in group[1..].iter().map(|side| side.wing(placed)) {
        let (angle, rounding) =
            (first.cross(wing).length().atan2(first.dot(wing)), rounding + first_rounding);
        if PI - angle <= crease_angle + rounding {
            carries_on = true;
        } else if angle > crease_angle + rounding {
            return false;
        }
    }
    carries_on
}

struct Sides<'a>(Vec<Side<'a>>);

impl<'a> Gatherer<'a> for Sides<'a> {
    fn reach(&self, beam: &Beam, object: &Object) -> Option<f64> {
        matches!(object.geometry().kind(), Kind::Triangle | Kind::Segment).then_some(beam.radius)
    }

    fn offer(&mut self, beam: &Beam, placed: &Placed<'a>, primitive: &Primitive) -> bool {
        let count = if placed.kind == Kind::Triangle { 3 } else { 1 };
        for first_corner in (0..count).filter(|_| placed.is_proper(primitive)) {
            // Adding zero turns -0 into 0.
            let bits = |step: usize| {
                (primitive.corners[(first_corner + step) % 3] + Vec3::ZERO)
                    .to_array()
                    .map(f32::to_bits)
            };
            let key = [bits(0).min(bits(1)), bits(0).max(bits(1))];
            let side = Side {
                id: placed.id,
                object: placed.object,
                key,
                primitive: *primitive,
                first_corner,
            };
            let (reach, frustum) = beam.around(placed.object);
            let mut nearest = Nearest::new(&beam.lens, beam.centre);
            _ = placed.trim_solid(&side.ends(placed), &frustum, &mut |piece| nearest.offer(piece));
            if nearest.within(reach).is_some() {
                self.0.push(side);
            }
        }
        false
    }
}
