//! The eigenvalues of a symmetric matrix, by Jacobi's rotations.

use glam::{DMat3, DVec3};

/// The eigenvalues, and a rotation whose columns are their eigenvectors.
pub(crate) fn symmetric_eigen(mut matrix: DMat3) -> (DVec3, DMat3) {
    /// Convergence is quadratic, and five sweeps reach the precision of f64.
    const SWEEPS: usize = 6;
    let mut vectors = DMat3::IDENTITY;
    for (p, q) in [[(0, 1), (0, 2), (1, 2)]; SWEEPS].into_iter().flatten() {
        let (first, second, across) = (matrix.col(p)[p], matrix.col(q)[q], matrix.col(p)[q]);
        if across.abs() > f64::EPSILON * (first * second).abs().sqrt() {
            let cotangent = (second - first) / (2.0 * across);
            let tangent = cotangent.signum() / (cotangent.abs() + cotangent.hypot(1.0));
            let cosine = tangent.hypot(1.0).recip();
            let mut turn = DMat3::IDENTITY;
            *turn.col_mut(p) = (DVec3::AXES[p] - DVec3::AXES[q] * tangent) * cosine;
            *turn.col_mut(q) = (DVec3::AXES[q] + DVec3::AXES[p] * tangent) * cosine;
            (matrix, vectors) = (turn.transpose() * matrix * turn, vectors * turn);
        }
    }
    (DVec3::new(matrix.x_axis.x, matrix.y_axis.y, matrix.z_axis.z), vectors)
}
