//! The bytes behind buffers, buffer views and images, each fetched when first needed.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::schema::{Root, find};
use super::{meshopt, uri};
use crate::error::{Locate, Result, bail, fault, quote};
use crate::file;
use crate::limits::Budget;
use crate::source::Source;

pub(super) struct Buffers<'a> {
    pub root: &'a Root,
    pub budget: Budget,
    binary_chunk: Option<&'a [u8]>,
    folder: Option<&'a Path>,
    fetched: Vec<OnceCell<Vec<u8>>>,
    decompressed: Vec<OnceCell<Vec<u8>>>,
    files_read: RefCell<HashSet<PathBuf>>,
}

impl<'a> Buffers<'a> {
    pub fn new(root: &'a Root, binary_chunk: Option<&'a [u8]>, source: &Source<'a>) -> Self {
        Self {
            root,
            budget: Budget::new(source.size),
            binary_chunk,
            folder: source.folder,
            fetched: vec![OnceCell::new(); root.buffers.len()],
            decompressed: vec![OnceCell::new(); root.buffer_views.len()],
            files_read: RefCell::default(),
        }
    }

    pub fn view(&self, index: usize) -> Result<&[u8]> {
        let view = find(&self.root.buffer_views, index, "buffer view")?;
        let bytes =
            match view.extensions.khr_meshopt.as_ref().or(view.extensions.ext_meshopt.as_ref()) {
                None => self.range(view.buffer, view.byte_offset, view.byte_length),
                Some(packed) => once(&self.decompressed[index], || {
                    let bytes =
                        self.range(packed.buffer, packed.byte_offset, packed.byte_length)?;
                    self.budget.spend(packed.count, packed.byte_stride)?;
                    meshopt::decode(packed, bytes).at("meshopt")
                }),
            };
        bytes.at(format_args!("buffer view {index}"))
    }

    pub fn image(&self, index: usize) -> Result<Cow<'_, [u8]>> {
        let image = find(&self.root.images, index, "image")?;
        match (&image.uri, image.buffer_view) {
            (_, Some(view)) => self.view(view).map(Cow::from),
            (Some(uri), None) => self.fetch(uri, u64::MAX).map(Cow::from),
            (None, None) => bail!("it has no data"),
        }
    }

    fn range(&self, buffer: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let bytes = self.buffer(buffer).at(format_args!("buffer {buffer}"))?;
        let range = bytes.get(offset..).and_then(|rest| rest.get(..length));
        range.ok_or_else(|| fault!("it runs past the end of buffer {buffer}"))
    }

    fn buffer(&self, index: usize) -> Result<&[u8]> {
        let buffer = find(&self.root.buffers, index, "buffer")?;
        let bytes = match (&buffer.uri, self.binary_chunk) {
            (Some(uri), _) => once(&self.fetched[index], || self.fetch(uri, buffer.byte_length))?,
            (None, Some(chunk)) if index == 0 => chunk,
            (None, _) => bail!("it has no data"),
        };
        if (bytes.len() as u64) < buffer.byte_length {
            let file =
                buffer.uri.as_deref().filter(|uri| !uri.contains(':')).map_or("it".into(), quote);
            bail!("{file} should have {} bytes, but has {}", buffer.byte_length, bytes.len());
        }
        Ok(bytes)
    }

    fn fetch(&self, uri: &str, at_most: u64) -> Result<Vec<u8>> {
        uri::embedded(uri).unwrap_or_else(|| self.read_file(uri, at_most).at(quote(uri)))
    }

    fn read_file(&self, uri: &str, at_most: u64) -> Result<Vec<u8>> {
        let path = uri::path(uri, self.folder)?;
        let length = file::size(&path)?.min(at_most);
        // A file counts as input once, however often it is named.
        if self.files_read.borrow_mut().insert(path.canonicalize()?) {
            self.budget.add_input(length);
        }
        self.budget.spend(usize::try_from(length)?, 1)?;
        file::read(&path, length)
    }
}

fn once(cell: &OnceCell<Vec<u8>>, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<&[u8]> {
    match cell.get() {
        Some(bytes) => Ok(bytes),
        None => make().map(|bytes| &cell.get_or_init(|| bytes)[..]),
    }
}
