//! Accessors to arrays: strided, sparse, and quantized ones too.

use std::sync::Arc;

use super::buffers::Buffers;
use super::schema::{Accessor, Sparse, find};
use crate::error::{Locate, Result, bail, fault, quote};

/// An accessor with no data is all zeros. It may have this many elements more than the file has
/// bytes, which is ample for the morph targets that use it.
const FREE_ZEROS: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub(super) enum Component {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    F32,
}

impl Component {
    pub fn from_code(code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            // This one is not glTF, but some tools write it.
            5124 => Self::I32,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => bail!("unknown component type {code}"),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
        }
    }

    /// The stored bits of the `n`th component of an element.
    #[inline]
    fn bits(self, element: &[u8], n: usize) -> u32 {
        match self {
            Self::I8 | Self::U8 => element[n].into(),
            Self::I16 | Self::U16 => u16::from_le_bytes(element.as_chunks().0[n]).into(),
            Self::I32 | Self::U32 | Self::F32 => u32::from_le_bytes(element.as_chunks().0[n]),
        }
    }

    #[inline]
    fn float(self, element: &[u8], n: usize) -> f32 {
        let bits = self.bits(element, n);
        match self {
            Self::I8 => f32::from(bits as i8),
            Self::I16 => f32::from(bits as i16),
            Self::I32 => bits as i32 as f32,
            Self::U8 | Self::U16 | Self::U32 => bits as f32,
            Self::F32 => f32::from_bits(bits),
        }
    }

    /// Maps the range of an integer type to 0..1 or -1..1.
    #[inline]
    pub fn normalize(self, value: f32) -> f32 {
        let largest = match self {
            Self::I8 => i8::MAX.into(),
            Self::U8 => u8::MAX.into(),
            Self::I16 => i16::MAX.into(),
            Self::U16 => u16::MAX.into(),
            Self::I32 => i32::MAX as f32,
            Self::U32 => u32::MAX as f32,
            Self::F32 => return value,
        };
        (value / largest).max(-1.0)
    }
}

/// Elements whose bytes are known to lie inside their view.
struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    size: usize,
}

impl<'a> Elements<'a> {
    fn new(
        view: &'a [u8],
        offset: usize,
        stride: usize,
        size: usize,
        count: usize,
    ) -> Result<Self> {
        if stride < size {
            bail!("its stride of {stride} bytes is less than its elements' {size}");
        }
        let length =
            count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = view.get(offset..).and_then(|rest| rest.get(..length));
        Ok(Self {
            bytes: bytes.ok_or_else(|| fault!("its {count} elements run past its buffer view"))?,
            stride,
            size,
        })
    }

    #[inline]
    fn get(&self, n: usize) -> &'a [u8] {
        &self.bytes[n * self.stride..][..self.size]
    }
}

impl Buffers<'_> {
    pub fn floats<const N: usize>(&self, index: usize) -> Result<Arc<[[f32; N]]>> {
        let accessor = find(&self.root.accessors, index, "accessor")?;
        let convert = |component: Component, element: &[u8]| {
            let values = std::array::from_fn(|n| component.float(element, n));
            if accessor.normalized {
                values.map(|value| component.normalize(value))
            } else {
                values
            }
        };
        self.elements(accessor, N, [0.0; N], convert).at(format_args!("accessor {index}"))
    }

    pub fn indices(&self, index: usize) -> Result<Arc<[u32]>> {
        let accessor = find(&self.root.accessors, index, "accessor")?;
        if let Ok(Component::F32) = Component::from_code(accessor.component_type) {
            bail!("accessor {index}: indices must be integers");
        }
        let convert = |component: Component, element: &[u8]| component.bits(element, 0);
        self.elements(accessor, 1, 0, convert).at(format_args!("accessor {index}"))
    }

    fn elements<T: Copy>(
        &self,
        accessor: &Accessor,
        width: usize,
        zero: T,
        convert: impl Fn(Component, &[u8]) -> T,
    ) -> Result<Arc<[T]>> {
        check_shape(&accessor.shape, width)?;
        let component = Component::from_code(accessor.component_type)?;
        let (count, size) = (accessor.count, width * component.size());
        let stored = accessor.buffer_view.map(|view| {
            let bytes = self.view(view)?;
            let stride = self.root.buffer_views[view].byte_stride.filter(|&stride| stride > 0);
            Elements::new(bytes, accessor.byte_offset, stride.unwrap_or(size), size, count)
        });
        let stored = stored.transpose()?;
        if stored.is_none() && count as u64 > FREE_ZEROS + self.budget.input_bytes() {
            bail!("it declares {count} elements, but has no data");
        }
        self.budget.spend(count, size_of::<T>())?;
        let mut items: Arc<[T]> = match stored {
            Some(stored) => (0..count).map(|n| convert(component, stored.get(n))).collect(),
            None => std::iter::repeat_n(zero, count).collect(),
        };
        if let Some(sparse) = &accessor.sparse {
            self.patch(Arc::make_mut(&mut items), sparse, size, |element| {
                convert(component, element)
            })
            .at("sparse")?;
        }
        Ok(items)
    }

    fn patch<T>(
        &self,
        items: &mut [T],
        sparse: &Sparse,
        size: usize,
        convert: impl Fn(&[u8]) -> T,
    ) -> Result<()> {
        let Sparse { count, indices, values } = sparse;
        if *count > items.len() {
            bail!("it replaces {count} of only {} elements", items.len());
        }
        let index = Component::from_code(indices.component_type)?;
        let places = self.view(indices.buffer_view)?;
        let places =
            Elements::new(places, indices.byte_offset, index.size(), index.size(), *count)?;
        let values =
            Elements::new(self.view(values.buffer_view)?, values.byte_offset, size, size, *count)?;
        for n in 0..*count {
            let place = index.bits(places.get(n), 0);
            let item = items
                .get_mut(place as usize)
                .ok_or_else(|| fault!("there is no element {place}"))?;
            *item = convert(values.get(n));
        }
        Ok(())
    }
}

fn check_shape(shape: &str, width: usize) -> Result<()> {
    match (shape, width) {
        ("SCALAR", 1) | ("VEC2", 2) | ("VEC3", 3) | ("VEC4", 4) | ("MAT4", 16) => Ok(()),
        _ => bail!("its type is {}, where elements of {width} are needed", quote(shape)),
    }
}
