//! The part of a point's record that picking needs.

use glam::IVec3;

/// Every point format starts with x, y and z.
#[inline]
pub(super) fn coordinates(record: &[u8]) -> IVec3 {
    let (words, _) = record.as_chunks();
    IVec3::from_array([words[0], words[1], words[2]].map(i32::from_le_bytes))
}
