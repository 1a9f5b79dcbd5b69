//! The numbers after a PLY header, in any of its encodings.

use super::header::{Property, Scalar};
use crate::error::{Fault, Result, fault};
use crate::stream::Stream;
use crate::text::{self, Tokens};

pub(super) trait Values {
    /// Whether a value of this type is stored as an f32, or as something that fits in one.
    fn fits_f32(scalar: Scalar) -> bool;
    fn least_bytes(property: &Property) -> usize;
    fn bytes_left(&self) -> usize;
    fn read(&mut self, scalar: Scalar) -> Result<f64>;
    fn skip(&mut self, scalar: Scalar, count: u32) -> Result<()>;
    /// The number of the line that the last value was on. Binary has only one.
    fn line(&self) -> usize;
    /// Skips the rest of a line, and tells whether that held any value.
    fn end_record(&mut self) -> bool;

    /// A list's length, or a vertex number.
    #[inline]
    fn read_index(&mut self, scalar: Scalar) -> Result<u32> {
        index(self.read(scalar)?)
    }

    #[inline]
    fn skip_property(&mut self, property: &Property) -> Result<()> {
        let count = property.length.map_or(Ok(1), |length| self.read_index(length))?;
        self.skip(property.value, count)
    }
}

#[inline]
pub(super) fn index(value: f64) -> Result<u32> {
    #[cold]
    fn invalid(value: f64) -> Fault {
        fault!("{value:?} is not a valid vertex number or list length")
    }
    let index = value as u32;
    if f64::from(index) == value { Ok(index) } else { Err(invalid(value)) }
}

impl Values for Tokens<'_> {
    fn fits_f32(_: Scalar) -> bool {
        false
    }

    fn least_bytes(_: &Property) -> usize {
        1
    }

    fn bytes_left(&self) -> usize {
        self.lines.rest().len()
    }

    #[inline]
    fn read(&mut self, _: Scalar) -> Result<f64> {
        text::number(self.require()?)
    }

    #[inline]
    fn skip(&mut self, _: Scalar, count: u32) -> Result<()> {
        (0..count).try_for_each(|_| self.require().map(drop))
    }

    fn line(&self) -> usize {
        self.lines.number()
    }

    #[inline]
    fn end_record(&mut self) -> bool {
        !matches!(self.take_rest_of_line(), [] | [b'#', ..])
    }
}

pub(super) struct Binary<'a, const BIG_ENDIAN: bool>(pub Stream<'a>);

impl<const BIG_ENDIAN: bool> Binary<'_, BIG_ENDIAN> {
    /// The next bytes, least significant first.
    #[inline]
    fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = self.0.take()?;
        if BIG_ENDIAN {
            bytes.reverse();
        }
        Ok(bytes)
    }
}

impl<const BIG_ENDIAN: bool> Values for Binary<'_, BIG_ENDIAN> {
    fn fits_f32(scalar: Scalar) -> bool {
        scalar == Scalar::F32 || scalar.size() < size_of::<f32>()
    }

    fn least_bytes(property: &Property) -> usize {
        property.length.unwrap_or(property.value).size()
    }

    fn bytes_left(&self) -> usize {
        self.0.bytes_left()
    }

    #[inline]
    fn read(&mut self, scalar: Scalar) -> Result<f64> {
        Ok(match scalar {
            Scalar::I8 => i8::from_le_bytes(self.take()?).into(),
            Scalar::U8 => u8::from_le_bytes(self.take()?).into(),
            Scalar::I16 => i16::from_le_bytes(self.take()?).into(),
            Scalar::U16 => u16::from_le_bytes(self.take()?).into(),
            Scalar::I32 => i32::from_le_bytes(self.take()?).into(),
            Scalar::U32 => u32::from_le_bytes(self.take()?).into(),
            Scalar::I64 => i64::from_le_bytes(self.take()?) as f64,
            Scalar::U64 => u64::from_le_bytes(self.take()?) as f64,
            Scalar::F32 => f32::from_le_bytes(self.take()?).into(),
            Scalar::F64 => f64::from_le_bytes(self.take()?),
        })
    }

    #[inline]
    fn skip(&mut self, scalar: Scalar, count: u32) -> Result<()> {
        self.0.skip(scalar.size().saturating_mul(count as usize))
    }

    fn line(&self) -> usize {
        0
    }

    fn end_record(&mut self) -> bool {
        false
    }
}
