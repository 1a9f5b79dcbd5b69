//! The pixels that were read back.

use std::fmt;

use glam::DVec2;

use super::{IdColor, IdRegion};
use crate::Error;
use crate::math::vec2;

/// What a selection buffer holds for each pixel. Zeros are the background.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IdFormat {
    /// An [`IdColor`] in four bytes. It works on every GPU.
    Rgba8,
    /// Four `u32`: the id, the primitive, the bits of the `f32` window depth, and one unused.
    ///
    /// A primitive of `u32::MAX` means that the host does not know it.
    Wide,
}

impl IdFormat {
    /// The size of a pixel.
    pub fn bytes_per_pixel(self) -> usize {
        match self {
            Self::Rgba8 => 4,
            Self::Wide => 16,
        }
    }
}

/// One pixel of a selection buffer that is not background.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct IdSample {
    /// The id that the host drew. It is never 0.
    pub id: u32,
    /// Where it was sampled, in window pixels from the top left.
    pub pixel: [f64; 2],
    /// From the pointer, or from the middle pixel of a rectangle.
    pub pixel_distance: f64,
    /// The primitive that the host drew, with [`IdFormat::Wide`].
    pub primitive: Option<u32>,
    /// In world space, from the depth, with [`IdFormat::Wide`].
    pub position: Option<[f64; 3]>,
}

/// The answer of a selection buffer: the ids in a region, as of the request.
#[derive(Clone, PartialEq)]
pub struct Ids {
    region: IdRegion,
    format: IdFormat,
    bytes: Vec<u8>,
}

/// A sample before the work of unprojecting it.
#[derive(Clone, Copy)]
pub(super) struct Texel {
    pub id: u32,
    pub primitive: Option<u32>,
    depth: Option<f32>,
    from_pointer: DVec2,
}

impl Ids {
    /// For a back end: from the rows that it read, top row first. Padding after a row is ignored.
    ///
    /// # Errors
    /// If the rows are too short, too few or too many for the region.
    pub fn from_rows<'a>(
        region: IdRegion,
        format: IdFormat,
        rows: impl IntoIterator<Item = &'a [u8]>,
    ) -> Result<Self, Error> {
        let [width, height] = region.size().map(|side| side as usize);
        let row_bytes = width.saturating_mul(format.bytes_per_pixel());
        let (mut bytes, mut row_count) = (Vec::new(), 0);
        for row in rows.into_iter().take(height.saturating_add(1)) {
            Error::check_count("bytes in a row", row.len().min(row_bytes), row_bytes)?;
            bytes.extend_from_slice(&row[..row_bytes]);
            row_count += 1;
        }
        Error::check_count("rows", row_count, height)?;
        Ok(Self { region, format, bytes })
    }

    /// The pixels that were read, and the view that they were drawn with.
    pub fn region(&self) -> &IdRegion {
        &self.region
    }

    /// The sample nearest to the pointer. Of equals, the nearest in depth, else the lowest id.
    pub fn nearest(&self) -> Option<IdSample> {
        let clip_space = self.region.clip_space();
        let away = (clip_space.far() - clip_space.near()) as f32;
        let key = |texel: &Texel| {
            (texel.from_pointer.length_squared(), texel.depth.map(|depth| depth * away), texel.id)
        };
        let nearest = self.texels().reduce(|a, b| if key(&b) < key(&a) { b } else { a });
        nearest.map(|texel| self.sample(texel))
    }

    /// The sample at a window pixel. `None` on the background and outside the region.
    pub fn at(&self, pixel: [impl Into<f64>; 2]) -> Option<IdSample> {
        let cell = (vec2(pixel) - self.region.rect().min).floor();
        let is_inside = cell.cmpge(DVec2::ZERO).all() && cell.cmplt(vec2(self.region.size())).all();
        let texel = is_inside.then(|| self.texel(cell.x as u32, cell.y as u32))??;
        Some(self.sample(texel))
    }

    /// Every sample that is not background, row by row from the top left.
    pub fn samples(&self) -> impl Iterator<Item = IdSample> {
        self.texels().map(|texel| self.sample(texel))
    }

    /// Each id that is seen, once, ascending.
    pub fn distinct(&self) -> Vec<u32> {
        self.distinct_by(|texel| texel.id)
    }

    pub(super) fn distinct_by<K: Ord>(&self, key: impl Fn(Texel) -> K) -> Vec<K> {
        let mut keys = Vec::new();
        for key in self.texels().map(key) {
            if keys.last() != Some(&key) {
                keys.push(key);
            }
        }
        keys.sort_unstable();
        keys.dedup();
        keys
    }

    fn texels(&self) -> impl Iterator<Item = Texel> {
        let [width, height] = self.region.size();
        (0..height)
            .flat_map(move |row| (0..width).filter_map(move |column| self.texel(column, row)))
    }

    fn texel(&self, column: u32, row: u32) -> Option<Texel> {
        let at = row as usize * self.region.size()[0] as usize + column as usize;
        let (words, _) = self.bytes[at * self.format.bytes_per_pixel()..].as_chunks::<4>();
        let (id, primitive, depth) = match self.format {
            IdFormat::Rgba8 => (IdColor::from_bytes(words[0]).id(), None, None),
            IdFormat::Wide => (
                u32::from_ne_bytes(words[0]),
                Some(u32::from_ne_bytes(words[1])).filter(|&primitive| primitive != u32::MAX),
                Some(f32::from_ne_bytes(words[2])),
            ),
        };
        let from_pointer = self.region.first + vec2([column, row]);
        let is_seen = id != 0 && from_pointer.length() <= self.region.radius;
        is_seen.then_some(Texel { id, primitive, depth, from_pointer })
    }

    fn sample(&self, texel: Texel) -> IdSample {
        let pixel = self.region.pointer + texel.from_pointer;
        IdSample {
            id: texel.id,
            pixel: pixel.into(),
            pixel_distance: texel.from_pointer.length(),
            primitive: texel.primitive,
            position: texel.depth.and_then(|depth| self.region.unproject(pixel, depth.into())),
        }
    }
}

impl fmt::Debug for Ids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ids = f.debug_struct("Ids");
        ids.field("size", &self.region.size()).field("format", &self.format);
        ids.finish_non_exhaustive()
    }
}
