//! Callers' arrays to glam, which stays private.

use fearless_simd::{f64x4, prelude::*};
use glam::{DAffine3, DMat4, DVec2, DVec3};

/// A column-major 4×4 matrix: `[T; 16]` or `[[T; 4]; 4]` of `f32` or `f64`, or a reference to one.
///
/// With glam, pass `matrix.to_cols_array()`; with nalgebra, `matrix.data.0`; with mint,
/// `<[f32; 16]>::from(matrix)` of a `ColumnMatrix4`.
pub trait Matrix: sealed::Columns {}

mod sealed {
    pub trait Columns {
        fn columns(&self) -> [[f64; 4]; 4];
    }
}

macro_rules! matrices_of {
    ($($scalar:ty),*) => {$(
        impl Matrix for [[$scalar; 4]; 4] {}
        impl sealed::Columns for [[$scalar; 4]; 4] {
            #[inline]
            fn columns(&self) -> [[f64; 4]; 4] {
                self.map(|column| column.map(f64::from))
            }
        }

        impl Matrix for [$scalar; 16] {}
        impl sealed::Columns for [$scalar; 16] {
            #[inline]
            fn columns(&self) -> [[f64; 4]; 4] {
                bytemuck::cast(self.map(f64::from))
            }
        }
    )*};
}
matrices_of!(f32, f64);

impl<M: Matrix> Matrix for &M {}
impl<M: Matrix> sealed::Columns for &M {
    #[inline]
    fn columns(&self) -> [[f64; 4]; 4] {
        (**self).columns()
    }
}

pub(crate) fn matrix(matrix: impl Matrix) -> DMat4 {
    DMat4::from_cols_array_2d(&matrix.columns())
}

/// `None` if the matrix is projective or not finite.
#[inline(always)]
pub(crate) fn affine<S: Simd>(simd: S, matrix: impl Matrix) -> Option<DAffine3> {
    let ([x, y, z, w], wide) = (matrix.columns(), |column| f64x4::simd_from(simd, column));
    let [mut x, mut y, mut z, mut w] = [wide(x), wide(y), wide(z), wide(w)];
    // An inverse taken in f32 often has 0.99999994 in its corner.
    if w[3] != 1.0 {
        [x, y, z, w] = [x / w[3], y / w[3], z / w[3], w / w[3]];
    }
    // Only a finite value times zero is zero, and the bottom row must be zero as it is.
    let factors = wide([0.0, 0.0, 0.0, 1.0]);
    let sum = (x * factors).abs() + (y * factors).abs() + (z * factors).abs() + w * 0.0;
    let affine = DAffine3::from_mat4(DMat4::from_cols_array_2d(&[*x, *y, *z, *w]));
    sum.simd_eq(0.0).all_true().then_some(affine)
}

pub(crate) fn vec2(point: [impl Into<f64>; 2]) -> DVec2 {
    DVec2::from_array(point.map(Into::into))
}

pub(crate) fn vec3(point: [impl Into<f64>; 3]) -> DVec3 {
    DVec3::from_array(point.map(Into::into))
}
