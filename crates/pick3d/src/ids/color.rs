//! An id as a flat colour.

use crate::Error;

/// An id as the colour that stands for it: red is its lowest byte, then green, then blue.
///
/// Id 0 is the background, so number your objects from 1.
///
/// ```
/// let color = pick3d::IdColor::new(0x03_02_01)?;
/// assert_eq!(color.bytes(), [1, 2, 3, 255]);
/// assert_eq!(pick3d::IdColor::from_bytes([1, 2, 3, 255]).id(), 0x03_02_01);
/// # Ok::<(), pick3d::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct IdColor(u32);

impl IdColor {
    /// The largest id that fits: 16,777,215.
    pub const MAX_ID: u32 = (1 << 24) - 1;

    /// The colour of an id.
    ///
    /// # Errors
    /// If the id is past [`Self::MAX_ID`].
    pub fn new(id: u32) -> Result<Self, Error> {
        Error::check_limit("ids for a 24-bit colour", id as usize, Self::MAX_ID as usize)?;
        Ok(Self(id))
    }

    /// From a pixel as it was read. Alpha is ignored.
    pub fn from_bytes([red, green, blue, _]: [u8; 4]) -> Self {
        Self(u32::from_le_bytes([red, green, blue, 0]))
    }

    /// From channels of 0 to 1, each rounded to its nearest byte. Alpha is ignored.
    pub fn from_floats(channels: [f32; 4]) -> Self {
        Self::from_bytes(channels.map(|channel| (channel * 255.0).round() as u8))
    }

    /// The id, which is 0 for the background.
    pub fn id(self) -> u32 {
        self.0
    }

    /// Red, green, blue and an alpha of 255.
    pub fn bytes(self) -> [u8; 4] {
        let [red, green, blue, _] = self.0.to_le_bytes();
        [red, green, blue, u8::MAX]
    }

    /// Red, green, blue and an alpha of 1, for a uniform or a vertex attribute.
    pub fn floats(self) -> [f32; 4] {
        self.bytes().map(|channel| f32::from(channel) / 255.0)
    }
}
