//! Vertex and index arrays, as OpenGL describes them.

use std::ffi::c_void;

use crate::memory::{In, check_length};
use crate::status::{Result, bad};

/// These have OpenGL's values, so `GL_FLOAT` and its kin will do.
pub type pick3d_type = u32;
pub const PICK3D_UNSIGNED_BYTE: pick3d_type = 0x1401;
pub const PICK3D_UNSIGNED_SHORT: pick3d_type = 0x1403;
pub const PICK3D_UNSIGNED_INT: pick3d_type = 0x1405;
pub const PICK3D_FLOAT: pick3d_type = 0x1406;
pub const PICK3D_DOUBLE: pick3d_type = 0x140A;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_vertices {
    /// The first vertex's x.
    pub data: In<c_void>,
    /// Of vertices, not of numbers.
    pub count: usize,
    /// In bytes, from one vertex to the next. Zero means tightly packed.
    pub stride: usize,
    /// Zero means `PICK3D_FLOAT`, which is all that a geometry takes. `GL_SELECT` takes doubles too.
    pub r#type: pick3d_type,
    /// Zero means 3, which is all that a geometry takes. `GL_SELECT` takes 2 and 4 too.
    pub components: u32,
}

/// Where all three fields are zero, the vertices are taken in order. With a type, an empty list is empty.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_indices {
    pub data: In<c_void>,
    /// Of indices, not of triangles.
    pub count: usize,
    /// Zero means `PICK3D_UNSIGNED_INT`.
    pub r#type: pick3d_type,
}

/// The numbers from the first vertex to the end of the last.
pub(crate) struct Strided<'a, T> {
    pub numbers: &'a [T],
    pub stride: usize,
    pub components: usize,
}

impl<T: Copy + Into<f64>> Strided<'_, T> {
    fn homogeneous(&self, vertex: usize) -> [f64; 4] {
        let mut out = [0.0, 0.0, 0.0, 1.0];
        let numbers = &self.numbers[vertex * self.stride..][..self.components];
        out.iter_mut().zip(numbers).for_each(|(out, &number)| *out = number.into());
        out
    }
}

pub(crate) enum IndexSlice<'a> {
    Absent,
    Bytes(&'a [u8]),
    Shorts(&'a [u16]),
    Ints(&'a [u32]),
}

impl pick3d_vertices {
    fn strided<'a, T: Copy>(self) -> Result<Strided<'a, T>> {
        const NAME: &str = "the array of vertices";
        check_length(self.count, NAME)?;
        let components = match self.components {
            0 => 3,
            count @ 2..=4 => count as usize,
            count => return bad(format!("a vertex cannot have {count} components")),
        };
        let stride = if self.stride == 0 { components } else { self.stride / size_of::<T>() };
        if stride < components || !self.stride.is_multiple_of(size_of::<T>()) {
            return bad(format!("a stride of {} bytes does not fit these vertices", self.stride));
        }
        let length = self
            .count
            .checked_sub(1)
            .map(|last| last.saturating_mul(stride).saturating_add(components));
        let numbers = self.data.cast().span(length.unwrap_or(0), NAME)?;
        Ok(Strided { numbers, stride, components })
    }

    pub(crate) fn positions<'a>(self) -> Result<Strided<'a, f32>> {
        if !matches!((self.r#type, self.components), (0 | PICK3D_FLOAT, 0 | 3)) {
            return bad("a geometry takes three floats a vertex");
        }
        self.strided()
    }

    pub(crate) fn copied(self) -> Result<Vec<[f32; 3]>> {
        let Strided { numbers, stride, .. } = self.positions()?;
        Ok(numbers.chunks(stride).map(|it| [it[0], it[1], it[2]]).collect())
    }

    /// The vertices that the indices name, each with its `w`.
    pub(crate) fn drawn(self, indices: pick3d_indices) -> Result<Vec<[f64; 4]>> {
        let vertex: &dyn Fn(usize) -> [f64; 4] = match self.r#type {
            0 | PICK3D_FLOAT => &{
                let floats = self.strided::<f32>()?;
                move |at| floats.homogeneous(at)
            },
            PICK3D_DOUBLE => &{
                let doubles = self.strided::<f64>()?;
                move |at| doubles.homogeneous(at)
            },
            other => return bad(format!("{other:#x} is no type of vertices")),
        };
        let checked = |index: u32| match index as usize {
            at if at < self.count => Ok(vertex(at)),
            _ => bad(format!("index {index} is out of range for {} vertices", self.count)),
        };
        match indices.read()? {
            IndexSlice::Absent => Ok((0..self.count).map(vertex).collect()),
            IndexSlice::Bytes(all) => all.iter().map(|&it| checked(it.into())).collect(),
            IndexSlice::Shorts(all) => all.iter().map(|&it| checked(it.into())).collect(),
            IndexSlice::Ints(all) => all.iter().map(|&it| checked(it)).collect(),
        }
    }
}

impl pick3d_indices {
    pub(crate) fn read<'a>(self) -> Result<IndexSlice<'a>> {
        const NAME: &str = "the array of indices";
        let Self { data, count, r#type } = self;
        Ok(match r#type {
            0 if data.is_null() && count == 0 => IndexSlice::Absent,
            PICK3D_UNSIGNED_BYTE => IndexSlice::Bytes(data.cast().slice(count, NAME)?),
            PICK3D_UNSIGNED_SHORT => IndexSlice::Shorts(data.cast().slice(count, NAME)?),
            0 | PICK3D_UNSIGNED_INT => IndexSlice::Ints(data.cast().slice(count, NAME)?),
            other => return bad(format!("{other:#x} is no type of indices")),
        })
    }
}
