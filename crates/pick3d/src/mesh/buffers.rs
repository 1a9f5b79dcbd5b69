//! The caller's arrays, taken or shared but never copied.

use std::fmt;
use std::sync::Arc;

use bytemuck::Pod;

use crate::Error;

type Shared<T> = Arc<dyn AsRef<[T]> + Send + Sync>;

/// Shows a shared slice of arrays as one flat slice.
struct Flattened<T, const N: usize>(Arc<[[T; N]]>);

impl<T: Pod, const N: usize> AsRef<[T]> for Flattened<T, N> {
    fn as_ref(&self) -> &[T] {
        self.0.as_flattened()
    }
}

/// Vertex positions in object space.
///
/// Made with `into()` from a `Vec` or an `Arc` of `[f32; 3]` or of flat `f32`, or by
/// [`Positions::strided`] from any other buffer.
#[derive(Clone)]
pub struct Positions {
    buffer: Shared<f32>,
    /// The offset and the stride, unless the buffer holds nothing else.
    layout: Option<(usize, usize)>,
}

impl Positions {
    /// Positions interleaved with other attributes. `offset` and `stride` count floats, not bytes.
    pub fn strided(
        buffer: impl AsRef<[f32]> + Send + Sync + 'static,
        offset: usize,
        stride: usize,
    ) -> Self {
        Self { buffer: Arc::new(buffer), layout: Some((offset, stride)) }
    }

    fn packed(buffer: impl AsRef<[f32]> + Send + Sync + 'static) -> Self {
        Self { buffer: Arc::new(buffer), layout: None }
    }

    pub(crate) fn count(&self) -> Result<usize, Error> {
        let length = (*self.buffer).as_ref().len();
        match self.layout {
            None => Error::elements("the position array", length, 3),
            Some((_, 0..3)) => Err(Error::Invalid("a position's stride must be at least 3 floats")),
            Some(_) if length == 0 => Ok(0),
            Some((offset, stride)) => match length.saturating_sub(offset).checked_sub(3) {
                Some(after_first) => Ok(after_first / stride + 1),
                None => Err(Error::Invalid("the position offset is past the end of its buffer")),
            },
        }
    }

    /// The floats from the first position on, and the stride.
    pub(crate) fn floats(&self) -> (&[f32], usize) {
        let (offset, stride) = self.layout.unwrap_or((0, 3));
        ((*self.buffer).as_ref().get(offset..).unwrap_or_default(), stride)
    }
}

impl From<Vec<f32>> for Positions {
    fn from(floats: Vec<f32>) -> Self {
        Self::packed(floats)
    }
}

impl From<Arc<[f32]>> for Positions {
    fn from(floats: Arc<[f32]>) -> Self {
        Self::packed(floats)
    }
}

impl From<Vec<[f32; 3]>> for Positions {
    fn from(points: Vec<[f32; 3]>) -> Self {
        Self::packed(points.into_flattened())
    }
}

impl From<Arc<[[f32; 3]]>> for Positions {
    fn from(points: Arc<[[f32; 3]]>) -> Self {
        Self::packed(Flattened(points))
    }
}

impl fmt::Debug for Positions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Positions").field("count", &self.count()).finish_non_exhaustive()
    }
}

/// The vertices of each triangle or segment.
///
/// Made with `into()` from a `Vec` or an `Arc` of `u32` or `u16`, flat or in arrays.
#[derive(Clone)]
pub struct Indices(Storage);

#[derive(Clone)]
enum Storage {
    Sequential,
    U16(Shared<u16>),
    U32(Shared<u32>),
}

#[derive(Clone, Copy)]
pub(crate) enum IndexSlice<'a> {
    Sequential,
    U16(&'a [u16]),
    U32(&'a [u32]),
}

impl Indices {
    /// No index buffer: each primitive takes the next vertices.
    pub const SEQUENTIAL: Self = Self(Storage::Sequential);

    /// Shares any buffer of 32-bit indices.
    pub fn shared_u32(buffer: impl AsRef<[u32]> + Send + Sync + 'static) -> Self {
        Self(Storage::U32(Arc::new(buffer)))
    }

    /// Shares any buffer of 16-bit indices.
    pub fn shared_u16(buffer: impl AsRef<[u16]> + Send + Sync + 'static) -> Self {
        Self(Storage::U16(Arc::new(buffer)))
    }

    pub(crate) fn slice(&self) -> IndexSlice<'_> {
        match &self.0 {
            Storage::Sequential => IndexSlice::Sequential,
            Storage::U16(buffer) => IndexSlice::U16((**buffer).as_ref()),
            Storage::U32(buffer) => IndexSlice::U32((**buffer).as_ref()),
        }
    }
}

macro_rules! indices_from {
    ($($integer:ty => $share:ident),*) => {$(
        impl From<Vec<$integer>> for Indices {
            fn from(indices: Vec<$integer>) -> Self {
                Self::$share(indices)
            }
        }

        impl From<Arc<[$integer]>> for Indices {
            fn from(indices: Arc<[$integer]>) -> Self {
                Self::$share(indices)
            }
        }

        impl<const N: usize> From<Vec<[$integer; N]>> for Indices {
            fn from(indices: Vec<[$integer; N]>) -> Self {
                Self::$share(indices.into_flattened())
            }
        }

        impl<const N: usize> From<Arc<[[$integer; N]]>> for Indices {
            fn from(indices: Arc<[[$integer; N]]>) -> Self {
                Self::$share(Flattened(indices))
            }
        }
    )*};
}
indices_from!(u16 => shared_u16, u32 => shared_u32);

impl fmt::Debug for Indices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Indices").finish_non_exhaustive()
    }
}
