//! How much a file may ask for. docs/limits.md lists the same figures.

use std::cell::Cell;

use crate::error::{Result, bail, fault};

pub(crate) struct Limit {
    pub most: u64,
    of: &'static str,
}

pub(crate) const FILE_BYTES: Limit = Limit { most: 16 << 30, of: "bytes in a file" };
pub(crate) const VERTICES: Limit = Limit { most: 1_000_000_000, of: "vertices" };
pub(crate) const PRIMITIVES: Limit = Limit { most: 1_000_000_000, of: "primitives" };
pub(crate) const OBJECTS: Limit = Limit { most: 4_000_000, of: "objects" };
pub(crate) const CONCAVE_CORNERS: Limit = Limit { most: 50_000, of: "corners in a concave face" };
pub(crate) const LAZ_RECORD_BYTES: Limit = Limit { most: 1024, of: "bytes in a LAZ point" };
pub(crate) const IMAGE_SIDE: Limit = Limit { most: 16_384, of: "texels along an image's side" };
pub(crate) const MASK_TEXELS: Limit = Limit { most: 1 << 29, of: "texels in all alpha masks" };

impl Limit {
    pub fn check(&self, count: u64) -> Result<()> {
        if count > self.most {
            bail!("{count} {} are over the limit of {}", self.of, self.most);
        }
        Ok(())
    }
}

/// Bounds the data that decompression, posing and reuse can make out of a small file.
pub(crate) struct Budget {
    input: Cell<u64>,
    spent: Cell<u64>,
}

impl Budget {
    const FREE_BYTES: u64 = 1 << 30;
    const BYTES_PER_INPUT_BYTE: u64 = 16;

    pub fn new(input_bytes: usize) -> Self {
        Self { input: Cell::new(input_bytes as u64), spent: Cell::new(0) }
    }

    pub fn input_bytes(&self) -> u64 {
        self.input.get()
    }

    pub fn add_input(&self, bytes: u64) {
        self.input.update(|input| input + bytes);
    }

    fn total(&self) -> u64 {
        Self::FREE_BYTES + Self::BYTES_PER_INPUT_BYTE * self.input.get()
    }

    pub fn left(&self) -> u64 {
        self.total() - self.spent.get()
    }

    /// Whether there is room for this many bytes that will not be kept.
    pub fn check(&self, bytes: u64) -> Result<()> {
        if bytes > self.left() {
            bail!(
                "the data expands past {} MiB, the limit for a file of this size",
                self.total() >> 20
            );
        }
        Ok(())
    }

    /// To be called before `count` items of `size` bytes are made.
    pub fn spend(&self, count: usize, size: usize) -> Result<()> {
        let bytes = (count as u64).saturating_mul(size as u64);
        self.check(bytes)?;
        self.spent.update(|spent| spent + bytes);
        Ok(())
    }
}

/// Makes room for `count` more items; a shortage of memory is an error rather than an abort.
pub(crate) fn reserve<T>(items: &mut Vec<T>, count: usize) -> Result<()> {
    items.try_reserve(count).map_err(|_| fault!("there is not enough memory to load it"))
}
