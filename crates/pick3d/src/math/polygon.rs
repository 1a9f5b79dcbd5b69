//! Polygons of any kind of corner.

/// The sides of a polygon. A segment has one, and so has a point.
pub(crate) fn sides<T: Copy>(polygon: &[T]) -> impl Iterator<Item = [T; 2]> {
    let count = if polygon.len() == 2 { 1 } else { polygon.len() };
    (0..count).map(move |side| [polygon[side], polygon[(side + 1) % polygon.len()]])
}

/// The part where an affine function is not negative (Sutherland and Hodgman 1974).
#[inline(never)]
pub(crate) fn clip<T: Copy, Out: Default + Extend<T>>(
    polygon: &[T],
    value: &dyn Fn(&T) -> f64,
    lerp: impl Fn(&T, &T, f64) -> T,
) -> Out {
    let mut kept = Out::default();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (value(from), value(to));
        // From the kept end, so that an edge gives one point in either direction.
        if start >= 0.0 {
            kept.extend([*from]);
            kept.extend((end < 0.0).then(|| lerp(from, to, start / (start - end))));
        } else if start < 0.0 && end >= 0.0 {
            kept.extend([lerp(to, from, end / (end - start))]);
        }
    }
    kept
}
