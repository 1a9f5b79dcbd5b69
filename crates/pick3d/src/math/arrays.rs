//! Callers' arrays to glam, which stays private.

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

#[inline]
pub(crate) fn matrix(matrix: impl Matrix) -> DMat4 {
    DMat4::from_cols_array_2d(&matrix.columns())
}

/// `None` if the matrix is projective or not finite.
#[inline]
pub(crate) fn affine(columns: impl Matrix) -> Option<DAffine3> {
    let mut matrix = matrix(columns);
    // An inverse taken in f32 often has 0.99999994 in its corner.
    if matrix.w_axis.w != 1.0 {
        std::hint::cold_path();
        matrix /= matrix.w_axis.w;
    }
    // Only a finite value times zero is zero.
    let DMat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = matrix * 0.0;
    let is_finite = ((x + y) + (z + w)).element_sum() == 0.0;
    (is_finite && matrix.row(3).truncate() == DVec3::ZERO).then(|| DAffine3::from_mat4(matrix))
}

pub(crate) fn vec2(point: [impl Into<f64>; 2]) -> DVec2 {
    DVec2::from_array(point.map(Into::into))
}

pub(crate) fn vec3(point: [impl Into<f64>; 3]) -> DVec3 {
    DVec3::from_array(point.map(Into::into))
}
