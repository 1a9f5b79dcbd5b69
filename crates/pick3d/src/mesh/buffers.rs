//! The caller's arrays, taken or shared. Only an edit of shared positions copies them.

use std::fmt;
use std::sync::Arc;

use bytemuck::Pod;

use crate::Error;

type Shared<T> = Arc<dyn AsRef<[T]> + Send + Sync>;

macro_rules! from {
    ($name:ident: $source:ty $(, $n:ident)? => $target:ident::$new:ident($buffer:expr)) => {
        impl$(<const $n: usize>)? From<$source> for $target {
            fn from($name: $source) -> Self {
                Self::$new($buffer)
            }
        }
    };
}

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
    buffer: Floats,
    /// The offset and the stride, unless the buffer holds nothing else.
    layout: Option<(usize, usize)>,
}

#[derive(Clone)]
enum Floats {
    Shared(Shared<f32>),
    /// These are packed, and can be edited where they are.
    Owned(Arc<Vec<f32>>),
}

impl Floats {
    fn as_slice(&self) -> &[f32] {
        match self {
            Self::Shared(floats) => (**floats).as_ref(),
            Self::Owned(floats) => floats,
        }
    }
}

impl Positions {
    /// Positions interleaved with other attributes. `offset` and `stride` count floats, not bytes.
    pub fn strided(
        buffer: impl AsRef<[f32]> + Send + Sync + 'static,
        offset: usize,
        stride: usize,
    ) -> Self {
        Self { buffer: Floats::Shared(Arc::new(buffer)), layout: Some((offset, stride)) }
    }

    fn packed(buffer: impl AsRef<[f32]> + Send + Sync + 'static) -> Self {
        Self { buffer: Floats::Shared(Arc::new(buffer)), layout: None }
    }

    fn owned(floats: Vec<f32>) -> Self {
        Self { buffer: Floats::Owned(Arc::new(floats)), layout: None }
    }

    /// Changes the positions, after copying them if anything else can see them.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut [[f32; 3]])) {
        if let Floats::Shared(_) = self.buffer {
            let (floats, stride) = self.floats();
            let each = floats.chunks(stride).filter_map(|it| it.first_chunk::<3>().copied());
            *self = each.collect::<Vec<_>>().into();
        }
        if let Floats::Owned(floats) = &mut self.buffer {
            change(Arc::make_mut(floats).as_chunks_mut().0);
        }
    }

    pub(crate) fn count(&self) -> Result<usize, Error> {
        let length = self.buffer.as_slice().len();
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
        (self.buffer.as_slice().get(offset..).unwrap_or_default(), stride)
    }
}

from!(floats: Vec<f32> => Positions::owned(floats));
from!(floats: Arc<[f32]> => Positions::packed(floats));
from!(points: Vec<[f32; 3]> => Positions::owned(points.into_flattened()));
from!(points: Arc<[[f32; 3]]> => Positions::packed(Flattened(points)));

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

from!(indices: Vec<u16> => Indices::shared_u16(indices));
from!(indices: Arc<[u16]> => Indices::shared_u16(indices));
from!(indices: Vec<[u16; N]>, N => Indices::shared_u16(indices.into_flattened()));
from!(indices: Arc<[[u16; N]]>, N => Indices::shared_u16(Flattened(indices)));
from!(indices: Vec<u32> => Indices::shared_u32(indices));
from!(indices: Arc<[u32]> => Indices::shared_u32(indices));
from!(indices: Vec<[u32; N]>, N => Indices::shared_u32(indices.into_flattened()));
from!(indices: Arc<[[u32; N]]>, N => Indices::shared_u32(Flattened(indices)));

impl fmt::Debug for Indices {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Indices").finish_non_exhaustive()
    }
}
