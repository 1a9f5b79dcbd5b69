//! Chooses a reader for a file and runs it.

use std::fmt;
use std::path::Path;

use crate::error::{Error, Result, bail};
use crate::model::{Builder, Model};
use crate::progress::{Listener, Progress};
use crate::source::Source;
use crate::{file, gltf, las, obj, ply, stl};

/// Loads the model at `path`. Files that a glTF names are looked for relative to it.
pub fn load(path: impl AsRef<Path>) -> std::result::Result<Model, Error> {
    Loader::new().load(path)
}

/// Loads a model from memory, without touching the file system. The extension of `name` gives the
/// format. A glTF must hold its own buffers, as a GLB or in data URIs.
pub fn load_bytes(name: &str, bytes: &[u8]) -> std::result::Result<Model, Error> {
    Loader::new().load_bytes(name, bytes)
}

/// [`load`] and [`load_bytes`] with options.
#[derive(Clone, Copy, Default)]
pub struct Loader<'a> {
    listener: Option<Listener<'a>>,
}

impl<'a> Loader<'a> {
    /// A loader that reports no progress.
    pub fn new() -> Self {
        Self::default()
    }

    /// Calls `listener(done_bytes, total_bytes)` at the start, up to about 200 times on the way,
    /// and at the end of a load that succeeds.
    #[must_use]
    pub fn with_progress(mut self, listener: &'a dyn Fn(u64, u64)) -> Self {
        self.listener = Some(listener);
        self
    }

    /// See [`load`].
    pub fn load(&self, path: impl AsRef<Path>) -> std::result::Result<Model, Error> {
        let path = path.as_ref();
        let model = file::size(path).and_then(|size| {
            let progress = Progress::start(self.listener, size);
            let (file, size) = file::open(path, size)?;
            read(path, &Source::in_file(file, size, path.parent(), progress)?)
        });
        model.map_err(|fault| Error::new(&path.to_string_lossy(), fault))
    }

    /// See [`load_bytes`].
    pub fn load_bytes(&self, name: &str, bytes: &[u8]) -> std::result::Result<Model, Error> {
        let progress = Progress::start(self.listener, bytes.len() as u64);
        read(Path::new(name), &Source::in_memory(bytes, progress))
            .map_err(|fault| Error::new(name, fault))
    }
}

impl fmt::Debug for Loader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loader").finish_non_exhaustive()
    }
}

type Reader = fn(&Source, &mut Builder) -> Result<()>;

fn read(path: &Path, source: &Source) -> Result<Model> {
    if source.head.is_empty() {
        bail!("the file is empty");
    }
    if source.head.starts_with(b"version https://git-lfs") {
        bail!("this is a Git LFS pointer, not the model; fetch it with `git lfs pull`");
    }
    let mut builder = Builder::new(&path.file_name().unwrap_or_default().to_string_lossy());
    reader_for(path, &source.head)?(source, &mut builder)?;
    source.progress.finish();
    Ok(builder.finish())
}

fn reader_for(path: &Path, head: &[u8]) -> Result<Reader> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    Ok(match (extension.as_encoded_bytes(), head) {
        (b"obj", _) => obj::read,
        (b"stl", _) => stl::read,
        (b"gltf" | b"glb", _) | (_, [b'g', b'l', b'T', b'F', ..]) => gltf::read,
        (b"ply", _) | (_, [b'p', b'l', b'y', b'\r' | b'\n', ..]) => ply::read,
        (b"las" | b"laz", _) | (_, [b'L', b'A', b'S', b'F', ..]) => las::read,
        _ => bail!(
            "unknown format; the name should end in .gltf, .glb, .obj, .stl, .ply, .las or .laz"
        ),
    })
}
