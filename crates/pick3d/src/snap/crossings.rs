//! Where curves cross in space.

use glam::DVec3;

use crate::math::{Plane, sort_by};

/// A straight part of a curve.
#[derive(Clone, Copy)]
pub(super) struct Line {
    /// What tells its curve from others.
    pub curve: (usize, u32),
    pub ends: [DVec3; 2],
    /// How far rounding may have moved it.
    pub noise: f64,
}

/// Each line that a line of another curve crosses, by its place, and how far along it that is.
///
/// Curves that run along one another do not cross, though their polygons meet at every vertex.
pub(super) fn crossings(lines: &[Line], depth: &Plane) -> Vec<(usize, f64)> {
    // All of them are near the pointer on screen, so only their depths keep them apart.
    let span = |Line { ends: [from, to], noise, .. }: &Line| {
        let (a, b) = (depth.at(*from), depth.at(*to));
        [a.min(b) - 2.0 * noise, a.max(b) + 2.0 * noise]
    };
    let mut order: Vec<_> = lines.iter().map(span).zip(0..).collect();
    sort_by(&mut order, |a, b| a.0[0].total_cmp(&b.0[0]));
    let (mut found, mut overlapping) = (Vec::new(), Vec::new());
    for (done, &([_, far], first)) in order.iter().enumerate() {
        for &(_, second) in order[done + 1..].iter().take_while(|it| it.0[0] <= far) {
            let (a, b): (&Line, &Line) = (&lines[first], &lines[second]);
            let pair = [a.curve.min(b.curve), a.curve.max(b.curve)];
            match (a.curve != b.curve).then(|| meeting(a, b)).flatten() {
                Some(Meeting::Cross([s, t])) => found.extend([(pair, first, s), (pair, second, t)]),
                Some(Meeting::Overlap) => overlapping.push(pair),
                None => {}
            }
        }
    }
    sort_by(&mut overlapping, Ord::cmp);
    found
        .into_iter()
        .filter(|it| overlapping.binary_search(&it.0).is_err())
        .map(|it| (it.1, it.2))
        .collect()
}

enum Meeting {
    Cross([f64; 2]),
    Overlap,
}

fn meeting(a: &Line, b: &Line) -> Option<Meeting> {
    let ([p, p_end], [q, q_end], noise) = (a.ends, b.ends, 2.0 * (a.noise + b.noise));
    if (p.min(p_end) - noise).cmpgt(q.max(q_end)).any()
        || (q.min(q_end) - noise).cmpgt(p.max(p_end)).any()
    {
        return None;
    }
    let (u, v) = (p_end - p, q_end - q);
    let along =
        |point: DVec3, from: DVec3, step: DVec3| (point - from).dot(step) / step.length_squared();
    let normal = u.cross(v);
    if normal.length() <= noise * u.length().max(v.length()) {
        let [s, t] = [q, q_end].map(|end| along(end, p, u).clamp(0.0, 1.0));
        let middle = p + u * s.midpoint(t);
        let is_shared =
            (s - t).abs() * u.length() > noise && (middle - q).reject_from(v).length() <= noise;
        return is_shared.then_some(Meeting::Overlap);
    }
    let s = ((q - p).cross(v).dot(normal) / normal.length_squared()).clamp(0.0, 1.0);
    let t = along(p + u * s, q, v).clamp(0.0, 1.0);
    let s = along(q + v * t, p, u).clamp(0.0, 1.0);
    ((p + u * s).distance(q + v * t) <= noise).then_some(Meeting::Cross([s, t]))
}
