//! The curves of a body, and the places on them that a pointer can snap to.

use glam::DVec3;

use super::drawn::edges;
use super::{Body, CLOSE, Oracle, Reach, Spot};
use crate::{Kind, SnapKind};

/// Its points in order. A closed one ends on its first.
pub type Strip = Vec<DVec3>;

impl Oracle<'_> {
    /// Each edge once, with the lowest number of its sides. A primitive's feature is its number over `run`.
    pub fn edges(&self, body: &Body, angle: Option<f64>, run: u32) -> Vec<(u32, [DVec3; 2])> {
        let mut found: Vec<(u32, [DVec3; 2])> = Vec::new();
        for shape in body.shapes.iter().filter(|_| body.kind().arity() > 1) {
            for (side, (a, b)) in
                (0..).zip(edges(&shape.corners).take([0, 1, 3][shape.corners.len() - 1]))
            {
                let mut others = body
                    .shapes
                    .iter()
                    .filter(|it| it.corners.contains(&a) && it.corners.contains(&b));
                let is_edge = others.any(|it| it.number / run != shape.number / run)
                    || angle.is_none_or(|angle| self.is_edge(body, [a, b], angle));
                if is_edge && !found.iter().any(|it| it.1 == [a, b] || it.1 == [b, a]) {
                    found.push((3 * shape.number + side, [a, b]));
                }
            }
        }
        found
    }

    pub fn curves(&self, body: &Body, angle: f64, run: u32) -> Vec<(Strip, bool)> {
        let all: Vec<_> = self.edges(body, Some(angle), run).into_iter().map(|it| it.1).collect();
        let next = |before: DVec3, at: DVec3| {
            let meeting: Vec<_> = all.iter().filter(|it| it.contains(&at)).collect();
            let after =
                meeting.iter().copied().flatten().copied().find(|&it| it != at && it != before)?;
            let excess = (at - before).angle_between(after - at) - angle;
            self.doubt_if(meeting.len() == 2 && excess.abs() < 1e-3);
            (meeting.len() == 2 && excess < 0.0).then_some(after)
        };
        let (mut left, mut curves) = (all.clone(), Vec::new());
        while let Some(edge) = left.pop() {
            let (mut strip, mut is_closed) = (edge.to_vec(), false);
            for _ in 0..2 {
                while let Some(after) = next(strip[strip.len() - 2], strip[strip.len() - 1]) {
                    let Some(place) = left
                        .iter()
                        .position(|it| it.contains(&after) && it.contains(&strip[strip.len() - 1]))
                    else {
                        is_closed = true;
                        break;
                    };
                    left.remove(place);
                    strip.push(after);
                }
                strip.reverse();
            }
            curves.push((strip, is_closed));
        }
        curves
    }

    /// Like [`Self::snap`], for a vertex, a midpoint or an edge of a curve.
    pub fn snap_to_curves(
        &self,
        reach: &Reach,
        kind: SnapKind,
        curves: &[Vec<(Strip, bool)>],
    ) -> Vec<Spot> {
        let mut spots = Vec::new();
        for body in self.targets() {
            // Each place is an edge, and where on it the place is.
            let mut places: Vec<([DVec3; 2], Vec<f64>)> = Vec::new();
            for (strip, is_closed) in &curves[body.number] {
                let mut sides = strip.array_windows().copied();
                match kind {
                    SnapKind::Edge => places.extend(sides.map(|side| (side, vec![0.0, 1.0]))),
                    _ if *is_closed => {}
                    SnapKind::Vertex => places.extend([
                        (sides.clone().next().unwrap(), vec![0.0]),
                        (sides.next_back().unwrap(), vec![1.0]),
                    ]),
                    _ => {
                        let mut rest = sides.clone().map(|[a, b]| a.distance(b)).sum::<f64>() / 2.0;
                        for [a, b] in sides {
                            let along = rest / a.distance(b);
                            self.doubt_if(along.abs() < 1e-4);
                            places.extend(
                                (0.0..=1.0).contains(&along).then(|| ([a, b], vec![along])),
                            );
                            rest -= a.distance(b);
                        }
                    }
                }
            }
            let limit = reach.radius + reach.half_width(body);
            for shape in body.shapes_near(reach.pointer, limit) {
                let corner =
                    |end: DVec3| Some(DVec3::AXES[shape.corners.iter().position(|&it| it == end)?]);
                let on_shape = places.iter().filter_map(|([a, b], along)| {
                    let (a, b) = (corner(*a)?, corner(*b)?);
                    Some(along.iter().map(|&it| a.lerp(b, it)).collect())
                });
                let point = ((body.kind(), kind) == (Kind::Point, SnapKind::Vertex))
                    .then(|| vec![DVec3::X]);
                let nearest = on_shape.chain(point).filter_map(|place| {
                    self.nearest_of(body, shape, &self.parts(body, shape, place), reach.pointer)
                });
                spots.extend(
                    nearest.filter(|it| self.is_positive(limit - it.gap) && !self.is_hidden(it)),
                );
            }
        }
        self.keep_least(&mut spots, |spot| spot.gap, |spot| reach.tolerance(spot));
        self.keep_least(&mut spots, |spot| self.eye.distance(spot.position), |_| CLOSE);
        spots
    }
}
