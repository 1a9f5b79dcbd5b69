//! The circle that a curve's vertices lie on.

use glam::{DMat2, DVec2, DVec3};

const MIN_VERTICES: usize = 5;
/// How far a vertex may be from the circle, as a share of the radius.
const TOLERANCE: f64 = 1e-3;
/// An arc must stand this many times higher than its errors. Any line that is nearly straight is
/// near a huge circle.
const MIN_HEIGHT: f64 = 16.0;

#[derive(Clone, Copy)]
pub(crate) struct Fit {
    pub centre: DVec3,
    pub normal: DVec3,
    pub radius: f64,
    /// How far the centre may be from the plane that the curve was meant to lie in.
    pub error: f64,
}

/// Each point may be off by `noise`. The first of a closed curve is repeated at its end.
pub(super) fn fit(points: &[DVec3], is_closed: bool, noise: f64) -> Option<Fit> {
    let distinct = &points[usize::from(is_closed)..];
    fit_all(distinct, noise).or_else(|| {
        // A cut across a faceted cylinder also has a vertex on each facet's diagonal.
        let wrap = points.get(1).filter(|_| is_closed);
        let path: Vec<_> = points.iter().chain(wrap).copied().collect();
        let is_corner =
            |[a, b, c]: &&[DVec3; 3]| (*b - *a).reject_from(*c - *a).length() > 4.0 * noise;
        let corners: Vec<_> = path.array_windows().filter(is_corner).map(|it| it[1]).collect();
        let inner = distinct.len() - if is_closed { 0 } else { 2 };
        let fit = (corners.len() < inner).then(|| fit_all(&corners, noise))??;
        // The rest must lie on chords no longer than those between the corners, and not on a tangent.
        let sides = corners.array_windows().map(|[a, b]| a.distance(*b));
        let sagitta = sides.fold(0.0, f64::max).powi(2) / (8.0 * fit.radius);
        let band = -1.1 * sagitta - TOLERANCE * fit.radius..=TOLERANCE * fit.radius;
        points
            .iter()
            .all(|it| band.contains(&(it.distance(fit.centre) - fit.radius)))
            .then_some(fit)
    })
}

/// By least squares on the squared distances (Kåsa 1976), in the plane of the points.
fn fit_all(points: &[DVec3], noise: f64) -> Option<Fit> {
    let first = *points.first().filter(|_| points.len() >= MIN_VERTICES)?;
    let mean = first + points.iter().map(|&it| it - first).sum::<DVec3>() / points.len() as f64;
    let area: DVec3 = points.array_windows().map(|&[a, b]| (a - first).cross(b - first)).sum();
    let normal = area.try_normalize()?;
    let (x, y) = normal.any_orthonormal_pair();
    let (mut moments, mut skew, mut spread) = (DMat2::ZERO, DVec2::ZERO, 0.0);
    for point in points.iter().map(|&it| DVec2::new(x.dot(it - mean), y.dot(it - mean))) {
        moments += DMat2::from_cols(point * point.x, point * point.y);
        (skew, spread) = (skew + point * point.length_squared(), spread + point.length_squared());
    }
    let offset = moments.try_inverse()? * skew * 0.5;
    let radius = (offset.length_squared() + spread / points.len() as f64).sqrt();
    let centre = mean + x * offset.x + y * offset.y;

    let (mut deviation, mut tilt) = (0.0_f64, 0.0_f64);
    for spoke in points.iter().map(|&it| it - centre) {
        let lift = spoke.dot(normal).abs();
        let radial = (spoke - normal * spoke.dot(normal)).length() - radius;
        (deviation, tilt) = (deviation.max((radial * radial + lift * lift).sqrt()), tilt.max(lift));
    }
    let chord = (points[points.len() - 1] - first).normalize_or_zero();
    let height = points
        .iter()
        .map(|&it| (it - first).reject_from_normalized(chord).length())
        .fold(0.0, f64::max);
    let error = (tilt + noise) * (1.0 + 2.0 * radius / height);
    let fits = deviation <= TOLERANCE * radius && height > MIN_HEIGHT * deviation.max(noise);
    (fits && centre.is_finite()).then_some(Fit { centre, normal, radius, error })
}
