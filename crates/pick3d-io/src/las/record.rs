//! The part of a point's record that picking needs.

use glam::IVec3;
use las::raw::Header;

use crate::error::Result;
use crate::limits::reserve;

pub(super) const COMPRESSION_BITS: u8 = 0b1100_0000;
/// From this format on, a class has a byte to itself.
const FIRST_EXTENDED_FORMAT: u8 = 6;
const FLAGS: usize = 15;
/// It stands for a point that is marked as deleted, so that the others keep their numbers.
pub(super) const WITHHELD: IVec3 = IVec3::MIN;

pub(super) struct Points {
    pub coordinates: Vec<IVec3>,
    pub classes: Vec<u32>,
    /// Where a record has its class, and the bits that hold it.
    class_field: (usize, u8),
    withheld_bit: u8,
    pub withheld: usize,
}

impl Points {
    pub fn new(header: &Header) -> Self {
        let is_extended =
            header.point_data_record_format & !COMPRESSION_BITS >= FIRST_EXTENDED_FORMAT;
        let class_field = if is_extended { (16, 0xFF) } else { (15, 0x1F) };
        let withheld_bit = if is_extended { 1 << 2 } else { 1 << 7 };
        Self {
            coordinates: Vec::new(),
            classes: Vec::new(),
            class_field,
            withheld_bit,
            withheld: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.coordinates.len()
    }

    pub fn reserve(&mut self, count: usize) -> Result<()> {
        reserve(&mut self.coordinates, count)?;
        reserve(&mut self.classes, count)
    }

    /// Every point format starts with x, y and z.
    #[inline]
    pub fn push(&mut self, record: &[u8]) {
        let ((words, _), (place, bits)) = (record.as_chunks(), self.class_field);
        let point = IVec3::from_array([words[0], words[1], words[2]].map(i32::from_le_bytes));
        let is_withheld = record[FLAGS] & self.withheld_bit != 0;
        self.withheld += usize::from(is_withheld);
        self.coordinates.push(if is_withheld { WITHHELD } else { point });
        self.classes.push((record[place] & bits).into());
    }
}
